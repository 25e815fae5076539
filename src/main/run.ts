import type { Action, Run, RunOptions } from '../shared/actions/index.js';
import type { Sender } from './requester.js';

export function startRun(sender: Sender, target: number, action: Action, options?: RunOptions): Run {
  return sender.begin('run', [action, options?.paused], { target });
}

export function sendGlide(sender: Sender, target: number, to: object, ms: number): void {
  sender.send('glide', [to, ms], { target });
}
