import { type BatchNumbers, type BatchProps, isColumn } from '../../shared/batch.js';
import { asError, SpriteThreadError, unknown } from '../../shared/errors.js';
import { nextTask } from '../../shared/next-task.js';
import type { Props } from '../../shared/props.js';
import { Tell } from '../../shared/protocol.js';
import { Batch } from '../scene/batch.js';
import type { BatchItems } from '../scene/batch-items.js';
import { listen } from '../scene/events.js';
import type { Node } from '../scene/node.js';
import { readProps, setProps } from '../scene/props.js';
import { adopt, classNameOf, constructions, convert, nodeOf, Sprite, spriteOf } from '../scene/sprite.js';
import { withChangesQueued } from '../scene/tree.js';
import type { Command, CommandContext } from './commands.js';

export type SpriteClass = new (props: never, ...args: never[]) => Sprite;

/** The classes that `serve` was given. */
export const servedClasses = new Map<string, SpriteClass>();

/** How to stop forwarding each type of event that the page listens for on a node. */
const forwarding = new WeakMap<Node, Map<string, () => void>>();

/** Only the latest of these matters, so a page that is behind gets just that one. */
const CONTINUOUS = ['pointermove', 'drag'];

function construct(Class: SpriteClass, props: Props, args: never[]): Node {
  const passedOn = new Map<Sprite, Props | undefined>();
  constructions.onConstruct = (sprite, given) => passedOn.set(sprite, given);
  try {
    const sprite = new Class({ ...props } as never, ...args);
    const node = nodeOf(sprite);
    // The page's props apply even if the constructor did not pass them on.
    const unmet = Object.entries(props).filter(([name]) => passedOn.get(sprite)?.[name as 'x'] === undefined);
    adopt(node);
    setProps(node, Object.fromEntries(unmet));
    return node;
  } catch (error) {
    throw asError(error, `new ${Class.name}()`);
  } finally {
    constructions.onConstruct = null;
  }
}

function isBuiltIn(name: string): boolean {
  return (
    name in Object.prototype || Object.getOwnPropertyDescriptor(Sprite.prototype, name)?.value !== undefined
  );
}

/** What a method awaits, such as a timer, may never come once its sprite is destroyed. */
function whileAlive(node: Node, result: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const error = (): Error =>
      new SpriteThreadError('destroyed', 'The sprite was destroyed before its method finished.');
    // A task's grace lets a method finish that was only waiting for the end.
    const giveUp = (): unknown => nextTask().then(() => reject(error()));
    if (node.destroyed) giveUp();
    result.then(resolve, reject).finally(listen(node, 'destroy', giveUp));
  });
}

/** The methods that users' classes add to `Sprite`. */
function methodsOf(sprite: Sprite): string[] {
  const names: string[] = [];
  for (let at = sprite; at !== Sprite.prototype; at = Object.getPrototypeOf(at)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (typeof value === 'function' && !isBuiltIn(name)) names.push(name);
    }
  }
  return names;
}

function forward({ session, node }: CommandContext, type: string): () => void {
  const { report, handles } = session;
  return listen(node, type, (event) => {
    if (!node.id || !report.hasRoom()) return;
    const fields = handles.toPage({ ...event }) as { type: string; pointerId?: number };
    const key = CONTINUOUS.includes(type) ? `${node.id} ${type} ${fields.pointerId}` : undefined;
    report.post([Tell.Event, node.id, fields, event.serial], key);
  });
}

/** The buffers of columns that have been copied into their batches, to go back to the page. */
export const spentBuffers: ArrayBuffer[] = [];
/** A smaller buffer is quicker to make than to send back. */
const SMALLEST_SPENT = 1 << 14;

function spend<Columns extends object>(props: Columns): Columns {
  for (const [name, value] of Object.entries(props))
    if (isColumn(name, value) && value.byteLength >= SMALLEST_SPENT) spentBuffers.push(value.buffer);
  return props;
}

export const spriteCommands: Record<string, Command> = {
  get: ({ node }) => readProps(node),
  convert: ({ node }, x: number, y: number, toLocal: boolean) => convert(node, x, y, toLocal),
  overlaps: ({ node }, other: Sprite) => spriteOf(node).overlaps(other),
  overlapping: ({ node }, tag: string) => spriteOf(node).overlapping(tag),

  listen(context, type: string, wanted: boolean) {
    const stoppers = forwarding.get(context.node) ?? new Map<string, () => void>();
    forwarding.set(context.node, stoppers);
    stoppers.get(type)?.();
    if (wanted) stoppers.set(type, forward(context, type));
    else stoppers.delete(type);
  },

  spawn({ session }, id: number, parent: number, name: string, props: Props, args: never[]) {
    const Class = servedClasses.get(name) as SpriteClass;
    withChangesQueued(() => session.create(id, parent, () => construct(Class, props, args)));
  },

  call({ node }, name: string, args: unknown[]) {
    const sprite = spriteOf(node);
    const owner = classNameOf(node);
    const method = isBuiltIn(name) ? null : Reflect.get(sprite, name);
    if (typeof method !== 'function') unknown('unknown-method', owner, 'method', name, methodsOf(sprite));
    const rethrow = (error: unknown): never => {
      throw asError(error, `${owner}.${name}()`);
    };
    try {
      const result = withChangesQueued(() => Reflect.apply(method, sprite, args));
      return result instanceof Promise ? whileAlive(node, result).catch(rethrow) : result;
    } catch (error) {
      return rethrow(error);
    }
  },

  addBatch({ session }, id: number, parent: number, count: number) {
    session.create(id, parent, () => nodeOf(new Batch(count)));
  },
  // The page has checked and copied these.
  setItems: ({ node }, props: BatchProps, start: number) =>
    (node.look as BatchItems).set(spend(props), start),
  glideItems: ({ node }, to: BatchNumbers, ms: number, start: number) =>
    (node.look as BatchItems).glide(spend(to), ms, start),
  resize: ({ node }, count: number) => (node.look as BatchItems).resize(count),
};
