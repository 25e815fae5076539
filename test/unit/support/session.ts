import { CommandWriter } from '../../../src/main/transport/command-writer';
import { addScriptFeatures } from '../../../src/worker/api/script-features';
import { spriteOf } from '../../../src/worker/api/sprite';
import { Stage } from '../../../src/worker/api/stage';
import { Frame, loadedFrames } from '../../../src/worker/assets/frame';
import { Region, Texture } from '../../../src/worker/assets/texture';
import { addAwaitedFeatures } from '../../../src/worker/features/awaited';
import { Session } from '../../../src/worker/host/session';

addScriptFeatures();
addAwaitedFeatures();

/** A real session and the page's real encoder, with a renderer that draws nothing and no clock. */
export function openSession({ draw = (list) => list.markDrawn(), size = 200 } = {}) {
  const view = {
    width: size,
    height: size,
    pixelWidth: size,
    pixelHeight: size,
    hidden: false,
    reducedMotion: false,
  };
  const setup = { id: 1, view, baseUrl: 'about:blank', background: 0, sampling: 'linear', autoStart: false };
  const errors = [];
  class Quiet extends Session {
    wake() {}
    raise(error) {
      errors.push(error);
    }
  }
  const scripting = { spriteOf, createStage: ({ scene }) => new Stage(scene) };
  const session = new Quiet(
    setup,
    { renderer: { draw, destroy() {} } },
    { deliver: async () => {}, scripting },
  );
  session.loop.wake = () => {};
  const writer = new CommandWriter(
    async (words, values) => session.page.commands.receive(words, values),
    (_prop, value) => value,
  );
  return { session, writer, errors, stage: session.scene.stage };
}

/** A frame with no pixels behind it. */
export function blankFrame(width, height) {
  const frame = new Frame('blank', width, height);
  frame.region = new Region(new Texture({ width, height }));
  frame.level = () => frame.region;
  loadedFrames.set(frame.$frame, frame);
  return frame;
}
