import { checkAction } from '../../shared/actions/check.js';
import type { Action, Run, RunOptions, RunResult } from '../../shared/actions/index.js';
import { type Driver, RunHandle } from '../../shared/actions/run.js';
import type { SpriteThreadError } from '../../shared/errors.js';
import type { Sender } from '../transport/requester.js';

let lastId = 0;

export function startRun(sender: Sender, target: number, action: Action, options?: RunOptions): Run {
  const id = ++lastId;
  const driver: Driver = {
    start: (paused) =>
      sender.begin<RunResult>('run', [action, paused, id], { target }).catch(cancelIfDestroyed),
    steer: (verb, value) => sender.send('steer', [id, verb, value], { target }),
    // A command that fails raises `error` on the stage. One whose worker is dead has raised it already.
    raise: ({ code, message }) => sender.send('fail', [code, message]),
  };
  return new RunHandle(driver, action, options);
}

function cancelIfDestroyed(error: SpriteThreadError): RunResult {
  if (error.code === 'destroyed') return 'cancelled';
  throw error;
}

export function sendGlide(sender: Sender, target: number, to: object, ms: number): void {
  const action: Action = { type: 'tween', to, ms };
  checkAction(action);
  sender.send('glide', [action], { target });
}
