import type { CommandName } from '../../shared/commands.js';
import { asError, fail } from '../../shared/errors.js';
import { errorToWire, NoticeKind } from '../../shared/protocol.js';
import { features } from '../registry/registry.js';
import type { Node } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import type { Client } from './client.js';
import type { CommandContext, CommandHandlers } from './commands.js';
import type { Session } from './session.js';
import { spriteCommands } from './sprite-commands.js';
import { stageCommands } from './stage-commands.js';

interface Handler {
  (context: Context, ...args: unknown[]): unknown;
  /** It takes its arguments as they came, and looks up the sprites and assets in them itself. */
  keepsReferences?: boolean;
}

/** Those of every worker. Features declare the rest. */
const builtIn: Partial<CommandHandlers> = { ...stageCommands, ...spriteCommands };

/** Runs a command and gives what its handler does. `request` is 0 if the client wants no answer. */
export function runCommand(client: Client, node: Node, request: number, command: unknown[]): unknown {
  const name = command[0] as CommandName;
  const context = new Context(client, node, request);
  const run = (): unknown => {
    const handler = (builtIn[name] ?? features.commands[name]) as Handler;
    const args = command.slice(1);
    return handler(
      context,
      ...(handler.keepsReferences ? args : (client.handles.fromClient(args) as unknown[])),
    );
  };
  features.require('commands', name);
  const missing = features.missingFor('loads', name);
  if (!missing) return run();
  const { signal } = context;
  const result = features.load(missing).then(() => {
    if (signal.aborted) fail('aborted', `${name} was aborted.`);
    return run();
  });
  // The client has nothing else to await it by.
  if (!request) client.session.holdFlush(result);
  return result;
}

/** As `runCommand`, but it answers the client. A failure at once is thrown, and a later one is reported. */
export function answerCommand(
  client: Client,
  node: Node | undefined,
  request: number,
  command: unknown[],
): void {
  if (!node) {
    client.session.dropped++;
    if (request) fail('destroyed', 'The worker has destroyed this sprite. Listen for its "destroy" event.');
    return;
  }
  const answer = (value: unknown): void => {
    client.aborters.delete(request);
    if (request) client.report.post([NoticeKind.Result, request, client.handles.toClient(value)]);
  };
  const result = runCommand(client, node, request, command) as PromiseLike<unknown> | undefined;
  if (typeof result?.then !== 'function') answer(result);
  else {
    Promise.resolve(result)
      .then(answer)
      .catch((error) => refuseCommand(client, request, error, command[0] as string));
  }
}

export function refuseCommand(client: Client, request: number, error: unknown, name: string): void {
  client.aborters.delete(request);
  if (request) client.report.post([NoticeKind.Failure, request, errorToWire(error, name)]);
  else client.raise(asError(error, name));
}

class Context implements CommandContext<unknown> {
  readonly session: Session;
  readonly scene: Scene;
  readonly #request: number;

  constructor(
    readonly client: Client,
    readonly node: Node,
    request: number,
  ) {
    this.#request = request;
    this.session = client.session;
    this.scene = client.session.scene;
  }

  get signal(): AbortSignal {
    const { aborters } = this.client;
    const aborter = aborters.get(this.#request) ?? new AbortController();
    aborters.set(this.#request, aborter);
    return aborter.signal;
  }

  readonly progress = (value: unknown): void => {
    const { report, handles } = this.client;
    report.post([NoticeKind.Progress, this.#request, handles.toClient(value)], this.#request);
  };
}
