import type { Action } from '../../../shared/actions/index.js';
import type { Verb } from '../../../shared/actions/run.js';
import { type ErrorCode, fail } from '../../../shared/errors.js';
import { commands } from '../../host/commands.js';
import { Playback } from './playback.js';
import { runnerOf } from './runner.js';

/** The page has checked the actions that it sends. */
export function registerActions(): void {
  commands.run = ({ node }, action: Action, paused: boolean, id: number) =>
    new Playback(node, action, id).startAwaited(paused);
  commands.steer = ({ node }, id: number, verb: Verb, value: number) =>
    runnerOf(node)
      .playbacks.find((playback) => playback.id === id)
      ?.[verb](value);
  commands.glide = ({ node }, action: Action) => new Playback(node, action).start(false);
  commands.fail = (_context, code: ErrorCode, message: string) => fail(code, message);
}
