import { checkAction } from '../../shared/actions/check.js';
import type { Action, Run, RunOptions, RunResult } from '../../shared/actions/index.js';
import { type Driver, RunHandle, type Verb } from '../../shared/actions/run.js';
import { type ErrorCode, fail } from '../../shared/errors.js';
import { commands } from '../host/commands.js';
import type { Node } from '../scene/node.js';
import { services } from '../scene/services.js';
import { Playback } from './playback.js';
import { runnerOf, sceneOf } from './runner.js';

export function registerActions(): void {
  services.run = run;
  services.glide = glide;
  commands.run = ({ node }, action: Action, paused: boolean, id: number) =>
    outcomeOf(new Playback(node, action, id), paused);
  commands.steer = ({ node }, id: number, verb: Verb, value: number) =>
    runnerOf(node)
      .playbacks.find((playback) => playback.id === id)
      ?.[verb](value);
  commands.glide = ({ node }, to: object, ms: number) => glide(node, to, ms);
  commands.fail = (_context, code: ErrorCode, message: string) => fail(code, message);
}

function run(node: Node, action: Action, options?: RunOptions): Run {
  let playback: Playback;
  const driver: Driver = {
    start(paused) {
      playback = new Playback(node, action);
      return outcomeOf(playback, paused);
    },
    steer: (verb, value) => playback[verb](value as number),
    raise: (error) => (node.home ?? sceneOf(node))?.host.raise(error),
  };
  return new RunHandle(driver, action, options);
}

function glide(node: Node, to: object, ms: number): void {
  const action: Action = { type: 'tween', to, ms };
  checkAction(action);
  new Playback(node, action).start(false);
}

function outcomeOf(playback: Playback, paused: boolean): Promise<RunResult> {
  return new Promise((resolve, reject) => {
    playback.resolve = resolve;
    playback.reject = reject;
    playback.start(paused);
  });
}
