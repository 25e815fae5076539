import { createScene } from '../../../src/worker/api/headless.js';
import { Frame } from '../../../src/worker/assets/frame.js';
import { keepFrames } from '../../../src/worker/features/images/keep-frames.js';

export function setUp(props = {}) {
  const stage = createScene();
  return { stage, ship: stage.add(props) };
}

/** A run's result, or 'running'. */
export function stateOf(run) {
  return Promise.race([run, new Promise((resolve) => setImmediate(resolve, 'running'))]);
}

export function log(sprite, type, describe = (event) => event.data) {
  const heard = [];
  sprite.on(type, (event) => heard.push(describe(event)));
  return heard;
}

/** Frames with no pixels, one named for each letter. */
export function framesNamed(letters) {
  const frames = [...letters].map((name) => new Frame(name, 1, 1));
  keepFrames({ onRelease() {} }, frames);
  return frames;
}
