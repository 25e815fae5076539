import type { CommandName } from '../../shared/commands.js';
import { fail } from '../../shared/errors.js';
import { errorToWire, NoticeKind } from '../../shared/protocol.js';
import { features } from '../registry/registry.js';
import type { Node } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { CommandContext, CommandHandlers } from './commands.js';
import type { Session } from './session.js';
import { spriteCommands } from './sprite-commands.js';
import { stageCommands } from './stage-commands.js';

/** Those of every worker. Features declare the rest. */
const builtIn: Partial<CommandHandlers> = { ...stageCommands, ...spriteCommands };

/** Runs a command and gives what its handler does. `request` is 0 if the page wants no answer. */
export function runCommand(session: Session, node: Node, request: number, command: unknown[]): unknown {
  const name = command[0] as CommandName;
  const context = new Context(session, node, request);
  const run = (): unknown => {
    const handler = (builtIn[name] ?? features.commands[name]) as (
      context: Context,
      ...args: unknown[]
    ) => unknown;
    return handler(context, ...(session.handles.fromPage(command.slice(1)) as unknown[]));
  };
  features.require('commands', name);
  const missing = features.missingFor('loads', name);
  if (!missing) return run();
  const { signal } = context;
  const result = features.load(missing).then(() => {
    if (signal.aborted) fail('aborted', `${name} was aborted.`);
    return run();
  });
  // The page has nothing else to await it by.
  if (!request) session.holdFlush(result);
  return result;
}

/** As `runCommand`, but it answers the page. A failure at once is thrown, and a later one is reported. */
export function answerCommand(
  session: Session,
  node: Node | undefined,
  request: number,
  command: unknown[],
): void {
  if (!node) {
    session.dropped++;
    if (request) fail('destroyed', 'The worker has destroyed this sprite. Listen for its "destroy" event.');
    return;
  }
  const answer = (value: unknown): void => {
    session.aborters.delete(request);
    if (request) session.report.post([NoticeKind.Result, request, session.handles.toPage(value)]);
  };
  const result = runCommand(session, node, request, command) as PromiseLike<unknown> | undefined;
  if (typeof result?.then !== 'function') answer(result);
  else {
    Promise.resolve(result)
      .then(answer)
      .catch((error) => refuseCommand(session, request, error, command[0] as string));
  }
}

export function refuseCommand(session: Session, request: number, error: unknown, name: string): void {
  session.aborters.delete(request);
  if (request) session.report.post([NoticeKind.Failure, request, errorToWire(error, name)]);
  else session.scene.raise(error, name);
}

class Context implements CommandContext<unknown> {
  readonly scene: Scene;
  readonly #request: number;

  constructor(
    readonly session: Session,
    readonly node: Node,
    request: number,
  ) {
    this.#request = request;
    this.scene = session.scene;
  }

  get signal(): AbortSignal {
    const { aborters } = this.session;
    const aborter = aborters.get(this.#request) ?? new AbortController();
    aborters.set(this.#request, aborter);
    return aborter.signal;
  }

  readonly progress = (value: unknown): void => {
    const { report, handles } = this.session;
    report.post([NoticeKind.Progress, this.#request, handles.toPage(value)], this.#request);
  };
}
