import { checkGlide } from '../../shared/actions/glide.js';
import type { Action, GlideOptions, Run, RunEnd, RunOptions, RunResult } from '../../shared/actions/index.js';
import { type Driver, RunHandle } from '../../shared/actions/run.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import type { Link } from '../transport/link.js';

/** The run holds on to `sprite`, without which the worker would forget the id that a kept run is steered by. */
export function startRun(sprite: { link: Link; id: number }, action: Action, options?: RunOptions): Run {
  const { link } = sprite;
  const id = link.uniqueId();
  let started: Promise<RunResult>;
  let lastTime = 0;
  const noteEnd = ([result, time]: RunEnd): RunResult => {
    lastTime = time;
    return result;
  };
  const driver: Driver = {
    start(paused, settings) {
      started = link
        .begin('run', [action, paused, id, settings], { target: sprite.id })
        .then(noteEnd, cancelIfDestroyed);
      return started;
    },
    nextEnd: () =>
      link
        .request('runEnd', [id], { target: sprite.id })
        .then((end) => (end ? noteEnd(end) : 'cancelled'), cancelIfDestroyed),
    async time() {
      const time = await link.request('runTime', [id], { target: sprite.id }).catch(cancelIfDestroyed);
      // The worker forgets a run that has ended, having told where it did.
      if (typeof time === 'number') lastTime = time;
      else await Promise.allSettled([started]);
      return lastTime;
    },
    steer: (verb, value) => link.send('steer', [id, verb, value], { target: sprite.id, essential: true }),
    // A command that fails raises `error` on the stage. One whose worker is dead has raised it already.
    raise: ({ code, message }) => link.send('fail', [code, message]),
  };
  return new RunHandle(driver, action, options);
}

function cancelIfDestroyed(error: SpriteThreadError): RunResult {
  if (error.code === 'destroyed') return 'cancelled';
  throw error;
}

export function sendGlide(link: Link, target: number, to: object, ms: number, options?: GlideOptions): void {
  link.send('glide', checkGlide(to, ms, options), { target });
}
