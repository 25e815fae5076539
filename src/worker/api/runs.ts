import { checkAction } from '../../shared/actions/check.js';
import type { Action } from '../../shared/actions/index.js';
import { type Driver, RunHandle } from '../../shared/actions/run.js';
import { Playback } from '../features/actions/playback.js';
import { sceneOf } from '../scene/ancestry.js';
import { services } from '../scene/services.js';

/** `run` and `glide` for users' worker code. A worker that has none need not carry them, nor the check. */
export function registerSpriteRuns(): void {
  services.run = (node, action, options) => {
    let playback: Playback;
    const driver: Driver = {
      start(paused) {
        playback = new Playback(node, action);
        return playback.startAwaited(paused);
      },
      steer: (verb, value) => playback[verb](value as number),
      raise: (error) => (node.home ?? sceneOf(node))?.host.raise(error),
    };
    return new RunHandle(driver, action, options);
  };
  services.glide = (node, to, ms) => {
    const action: Action = { type: 'tween', to, ms };
    checkAction(action);
    new Playback(node, action).start(false);
  };
}
