import { checkAction } from '../../shared/actions/check.js';
import type { Action } from '../../shared/actions/index.js';
import { type Driver, RunHandle } from '../../shared/actions/run.js';
import type { Run, RunOptions } from '../../shared/actions/types.js';
import { Playback } from '../features/actions/playback.js';
import { sceneOf } from '../scene/ancestry.js';
import type { Node } from '../scene/node.js';

export function startRun(node: Node, action: Action, options?: RunOptions): Run {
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
}

export function startGlide(node: Node, to: object, ms: number): void {
  const action: Action = { type: 'tween', to, ms };
  checkAction(action);
  new Playback(node, action).start(false);
}
