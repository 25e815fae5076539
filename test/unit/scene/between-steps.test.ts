import { expect, test } from 'vitest';
import '../../../src/worker/entries/viewport';
import { fit } from '../../../src/shared/actions/fit';
import { Interpolation } from '../../../src/worker/features/interpolation/interpolation';
import { Item } from '../../../src/worker/render/draw-list';
import { blankFrame, openSession } from '../support/session';

const image = blankFrame(4, 4);

/** A 200×200 stage with steps of 40 ms. `at` refreshes it, and gives the left edge of each quad that shows. */
function fixedStage() {
  let lefts = [];
  const draw = (list) => {
    const starts = Array.from({ length: list.count }, (_, slot) => slot * Item.Words);
    lefts = starts
      .filter((at) => list.words[at + Item.Region])
      .map((at) => +list.floats[at + Item.X].toFixed(2));
    list.markDrawn();
  };
  const { session, stage } = openSession({ draw });
  session.loop.start(40, new Interpolation());
  const at = (now) => {
    session.loop.refresh(now);
    return lefts;
  };
  return { stage, at, loop: session.loop };
}

test('items are drawn between steps, collide where the step left them, and come to rest there', () => {
  const { stage, at, loop } = fixedStage();
  const batch = stage.addBatch(2, { image, x: [0, 100] });
  const wall = stage.add({ x: 41, width: 1, height: 1 });
  batch.glide({ x: [80, 20] }, 80);
  expect([0, 40, 50].map(at)).toEqual([
    [0, 100],
    [0, 100],
    [10, 90],
  ]);
  expect(wall.overlaps(batch)).toBe(true);
  expect([100, 120].map(at)).toEqual([
    [60, 40],
    [80, 20],
  ]);
  expect(loop.ticking).toBe(false);
});

test('items that jump, are new or are shown again do not travel', () => {
  const { stage, at } = fixedStage();
  const batch = stage.addBatch(4, { image, x: [0, 0, 0, 0], visible: [true, true, false, true] });
  stage.after(40, () => {
    batch.resize(3);
    batch.resize(5);
    batch.set({ x: [40, 150, 60, 70, 80], visible: true });
  });
  at(0);
  expect(at(60)).toEqual([20, 150, 60, 70, 80]);
});

test('a write from outside a step shows at once, for the items that it changes', () => {
  const { stage, at, loop } = fixedStage();
  const batch = stage.addBatch(3, { image, x: [0, 0, 0] });
  stage.after(40, () => batch.set({ x: Float32Array.of(40, 40, 40) }));
  expect([0, 50].map(at)[1]).toEqual([10, 10, 10]);
  batch.set({ x: [40, 90] });
  batch.resize(2);
  expect(at(60)).toEqual([20, 90]);
  loop.stop();
  expect(at(61)).toEqual([40, 90]);
});

test('a number that all items share is blended, until it is written from outside', () => {
  const { stage, at } = fixedStage();
  const batch = stage.addBatch(2, { image });
  stage.after(40, () => batch.set({ x: 40 }));
  expect([0, 50].map(at)[1]).toEqual([10, 10]);
  batch.set({ x: 7 });
  expect(at(60)).toEqual([7, 7]);
});

test('an item whose angle wraps turns the short way', () => {
  const { stage, at } = fixedStage();
  const batch = stage.addBatch(1, { image, x: 50, y: 50, anchorX: 5, rotation: [2 * Math.PI - 0.5] });
  stage.after(40, () => batch.set({ rotation: [0.5] }));
  expect([0, 60].map(at)[1]).toEqual([30]);
});

test('particles between steps are where they would be with a tick in each refresh, one step earlier', () => {
  const props = {
    image,
    x: 20,
    y: 50,
    particles: { rate: 70, life: 95, speed: 500, angle: 0, duration: 170 },
  };
  const [fixed, free] = [fixedStage(), fixedStage()];
  free.loop.start();
  for (const { stage, at } of [fixed, free]) {
    stage.add(props);
    at(0);
  }
  let most = 0;
  for (let now = 10; now <= 300; now += 10) {
    const expected = free.at(now);
    expect(fixed.at(now + 40), `${now} ms`).toEqual(expected);
    most = Math.max(most, expected.length);
  }
  expect(most).toBe(7);
});

test('an emitter that begins to move is drawn between steps too', () => {
  const { stage, at } = fixedStage();
  const emitter = stage.add({
    image,
    x: 20,
    y: 50,
    particles: { burst: 1, life: 900, speed: 0, space: 'local' },
  });
  stage.after(120, () => emitter.set({ x: 60 }));
  expect([0, 40, 80, 130].map(at)[3]).toEqual([28]);
});

test('between the steps of a zoom, the point that it is about stays still', () => {
  const { stage, at } = fixedStage();
  stage.add({ image, x: 40, y: 40 });
  stage.add({ image, x: 50, y: 40 });
  // A zoom from 1 to 4 about 40, 40, which doubles in each step.
  stage.camera.run(fit({ x: 30, y: 30, width: 50, height: 50 }, 80, { easing: 'linear' }));
  // Halfway through a step, the view's width is halfway too: 150 of 200, and then 75.
  expect([0, 40, 60, 80, 100, 120].map(at)).toEqual(
    [10, 10, 13.33, 20, 26.67, 40].map((gap) => [40, 40 + gap]),
  );
  expect(stage.camera.zoom).toBe(4);
});
