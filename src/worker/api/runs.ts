import { checkGlide } from '../../shared/actions/glide.js';
import type { Action } from '../../shared/actions/index.js';
import { type Driver, RunHandle } from '../../shared/actions/run.js';
import type { GlideOptions, Run, RunOptions } from '../../shared/actions/types.js';
import { glide } from '../features/actions/glide.js';
import { Playback } from '../features/actions/playback.js';
import { sceneOf } from '../scene/ancestry.js';
import type { Node } from '../scene/node.js';

export function startRun(node: Node, action: Action, options?: RunOptions): Run {
  let playback: Playback;
  const driver: Driver = {
    start(paused, settings) {
      playback = new Playback(node, action, 0, settings);
      return playback.startAwaited(paused);
    },
    nextEnd: () => playback.nextEnd(),
    time: async () => playback.readTime(),
    steer: (verb, value) => playback[verb](value as number),
    raise: (error) => (node.home ?? sceneOf(node))?.host.raise(error),
  };
  return new RunHandle(driver, action, options);
}

export function startGlide(node: Node, to: object, ms: number, options?: GlideOptions): void {
  glide(node, ...checkGlide(to, ms, options));
}
