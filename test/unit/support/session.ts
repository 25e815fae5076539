import { CommandWriter } from '../../../src/main/transport/command-writer';
import { Frame } from '../../../src/worker/assets/frame';
import { Region, Texture } from '../../../src/worker/assets/texture';
import { registerFeatures } from '../../../src/worker/features';
import { commands } from '../../../src/worker/host/commands';
import { Session } from '../../../src/worker/host/session';
import { spriteCommands } from '../../../src/worker/host/sprite-commands';
import { stageCommands } from '../../../src/worker/host/stage-commands';

registerFeatures();
Object.assign(commands, stageCommands, spriteCommands);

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
  const session = new Quiet(setup, { renderer: { draw, destroy() {} } }, async () => {});
  session.loop.wake = () => {};
  const writer = new CommandWriter(
    async (words, values) => session.apply(words, values),
    (_prop, value) => value,
  );
  return { session, writer, errors, stage: session.stage };
}

/** A frame with no pixels behind it. */
export function blankFrame(width, height) {
  const frame = new Frame('blank', width, height);
  frame.region = new Region(new Texture({ width, height }));
  frame.level = () => frame.region;
  return frame;
}
