import { checkAction } from '../../shared/actions/check.js';
import type { Action, Run, RunOptions, RunResult } from '../../shared/actions/index.js';
import { type Driver, RunHandle } from '../../shared/actions/run.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import type { Link } from '../transport/link.js';

export function startRun(link: Link, target: number, action: Action, options?: RunOptions): Run {
  const id = link.uniqueId();
  const driver: Driver = {
    start: (paused) => link.begin('run', [action, paused, id], { target }).catch(cancelIfDestroyed),
    steer: (verb, value) => link.send('steer', [id, verb, value], { target, essential: true }),
    // A command that fails raises `error` on the stage. One whose worker is dead has raised it already.
    raise: ({ code, message }) => link.send('fail', [code, message]),
  };
  return new RunHandle(driver, action, options);
}

function cancelIfDestroyed(error: SpriteThreadError): RunResult {
  if (error.code === 'destroyed') return 'cancelled';
  throw error;
}

export function sendGlide(link: Link, target: number, to: object, ms: number): void {
  const action: Action = { type: 'tween', to, ms };
  checkAction(action);
  link.send('glide', [action], { target });
}
