import '../../../src/worker/entries/viewport';
import '../../../src/worker/entries/billboards';
import '../../../src/worker/entries/lines';
import '../../../src/worker/entries/masks';
import '../../../src/worker/entries/timelines';
import { expect } from 'vitest';
import { inputOf } from '../../../src/worker/features/input/queries';
import { createScene } from '../../../src/worker/index';

/** A running 400×200 stage whose camera has these props, and a way to send it input as the page does. */
export function viewWith(props = {}) {
  const stage = createScene({ width: 400, height: 200 });
  const input = inputOf(stage.scene);
  input.loop = { running: true, ticking: true };
  stage.camera.set(props);
  const send = (type, fields, notes = {}) => {
    const usual = { pointerId: 1, pointerType: 'mouse', button: 0, deltaX: 0, deltaMode: 0 };
    input.receive({ type, fields: { ...usual, ...fields }, ...notes });
    stage.scene.idle();
  };
  /** Each point is [x, y, time]. */
  const drag = (points, fields = {}) => {
    points.forEach(([x, y, time = 0], i) => {
      send(i ? 'pointermove' : 'pointerdown', { x, y, ...fields }, { time, pulled: i > 0 });
      if (i === points.length - 1) send('pointerup', { x, y, ...fields }, { time, pulled: i > 0 });
    });
  };
  return { stage, camera: stage.camera, send, drag };
}

export function expectNear(actual, expected) {
  for (const name in expected) expect(actual[name], name).toBeCloseTo(expected[name], 6);
}

export const cornersInView = (stage) =>
  [0, 1, 2, 3].map((corner) => stage.toWorld((corner & 1) * stage.width, (corner >> 1) * stage.height));
