import type { Action, GlideOptions, Run, RunOptions } from '../../shared/actions/index.js';
import type { BatchProps } from '../../shared/batch.js';
import { checkIsObject, checkNumber, checkType } from '../../shared/checks.js';
import type { CommandName } from '../../shared/commands.js';
import type { DeclaredBy, EventName } from '../../shared/declared-events.js';
import { fail, invalid, SpriteThreadError, show, unknown } from '../../shared/errors.js';
import type { Point, SpriteEvent } from '../../shared/events.js';
import type { EventMap } from '../../shared/input.js';
import { checkProp, propNamed } from '../../shared/prop-checks.js';
import { type NumericProp, PROPS_BY_NAME, type Props, type SpriteState } from '../../shared/props.js';
import { Id, Op } from '../../shared/protocol.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import type { Answer, Arguments, Link } from '../transport/link.js';
import type { BatchHandle } from './batch-handle.js';
import { Listeners } from './listeners.js';
import type {
  ClassNamed,
  EventOnPage,
  FieldName,
  InstanceOf,
  MethodArguments,
  MethodName,
  MethodResult,
  ServedClasses,
  SpawnArguments,
  UntypedClasses,
} from './remote-types.js';
import { sendGlide, startRun } from './run.js';

/** @internal */
export const enum Status {
  Alive,
  /** The page cannot have known in time, so its commands are dropped without complaint. */
  DestroyedByWorker,
  DestroyedByPage,
}

/** What `watch` can report: any prop, and where the sprite's anchor is on the stage. */
export type Watchable = SpriteState & { stageX: number; stageY: number };

const spawned = new WeakSet<object>();

/** @internal Not `instanceof`, since `spritethread/remote` has its own copy of the class. */
export const isHandle = (value: unknown): value is SpriteHandle => 'assertUsable' in Object(value);

/** The page's hold on a sprite in the worker. Writes are batched and need no waiting. */
export class SpriteHandle<Instance = unknown, Classes extends ServedClasses = UntypedClasses> {
  /** @internal */
  readonly link: Link;
  /** @internal */
  readonly id: number;
  /** @internal */
  status: Status = Status.Alive;
  /** @internal */
  listeners: Listeners | null = null;

  /** @internal */
  constructor(link: Link, id: number) {
    this.link = link;
    this.id = id;
  }

  /** True at once after `destroy()`; for what the worker destroyed, from the report that tells of it. */
  get destroyed(): boolean {
    return this.status !== Status.Alive || this.link.closed !== null;
  }

  set(props: Props): this {
    this.assertUsable();
    this.link.writer.set(this.id, props);
    return this;
  }

  /** Every prop, after all earlier writes. */
  get(): Promise<SpriteState> {
    return this.ask('get');
  }

  /** Adds a sprite with these props, or moves one here. */
  add<Child extends AnyHandle>(child: Child): Child;
  add(props?: Props): SpriteHandle<unknown, Classes>;
  add(child?: AnyHandle | Props): unknown {
    return addTo(this, child);
  }

  addBatch(count: number, props?: BatchProps): BatchHandle {
    return this.link.addBatch(this, count, props);
  }

  /** Adds an instance of a class that the worker serves. Its constructor gets `props` and `args`. */
  spawn<Name extends string & keyof Classes>(
    name: Name,
    ...[props, ...args]: SpawnArguments<ClassNamed<Classes, Name>>
  ): SpriteHandle<InstanceOf<ClassNamed<Classes, Name>>, Classes> {
    return spawnUnder(this, name, props, args) as never;
  }

  /** Calls a method of the sprite's class in the worker. */
  call<Name extends MethodName<Instance>>(
    name: Name,
    ...args: MethodArguments<Instance[Name & keyof Instance]>
  ): Promise<MethodResult<Instance[Name & keyof Instance], Classes>> {
    if (this.link.connection.classNames.length === 0) {
      const message = `No sprite has a method ${show(name)}, since the worker serves no classes. Pass the worker option.`;
      return Promise.reject(new SpriteThreadError('unknown-method', message));
    }
    this.link.observer?.runningScript();
    return this.ask('call', String(name), args) as never;
  }

  /** Takes the sprite off the stage, to add again later. Its runs are cancelled. */
  remove(): void {
    this.assertUsable();
    this.link.writer.write(Op.Move, this.id, 0);
    // Where nothing but this handle can bring the sprite back, its listeners need not keep it.
    const { connection, isShared, pinned } = this.link;
    if (connection.classNames.length === 0 && !isShared) pinned.delete(this.loose);
  }

  /** Ends the sprite and its descendants for good. */
  destroy(): void {
    if (this.id === Id.Camera)
      fail('invalid-value', 'The camera cannot be destroyed. Destroy the stage instead.');
    if (!this.destroyed) this.link.writer.write(Op.Destroy, this.id);
    this.status = Status.DestroyedByPage;
  }

  run(action: Action, options?: RunOptions): Run {
    this.assertUsable();
    return startRun(this, action, options);
  }

  /** Moves to these values at an even pace over `ms`. For positions that arrive now and then. */
  glide(to: Partial<Record<NumericProp, number>>, ms: number, options?: GlideOptions): void {
    this.assertUsable();
    sendGlide(this.link, this.id, to, ms, options);
  }

  /** Listens for input that hits the sprite or a descendant, or for what they emit. */
  on<Type extends keyof EventMap<SpriteHandle>>(
    type: Type,
    listener: (event: EventMap<SpriteHandle>[Type]) => void,
  ): () => void;
  on<Type extends EventName<DeclaredBy<Instance>>>(
    type: Type,
    listener: (event: EventOnPage<DeclaredBy<Instance>, Type, Classes>) => void,
  ): () => void;
  on<Data = unknown>(type: string, listener: (event: SpriteEvent<SpriteHandle, Data>) => void): () => void;
  on(type: string, listener: (event: never) => void): () => void {
    this.assertUsable();
    const { link } = this;
    this.listeners ??= new Listeners((changed, wanted) => {
      // The page hears of every end anyway.
      if (changed !== 'destroy') link.listen(this.id, changed, wanted);
      if (this.listeners?.empty) link.pinned.delete(this.loose);
    });
    const stop = this.listeners.add(type, listener);
    if (!this.destroyed) link.pinned.add(this.loose);
    return stop;
  }

  /** Reports these props, or numbers that its class declares, now and whenever they change, at most once in each `interval` ms. */
  watch<Name extends keyof Watchable | FieldName<Instance>>(
    names: readonly Name[],
    listener: (values: { [Key in Name]: Key extends keyof Watchable ? Watchable[Key] : number }) => void,
    options: { interval?: number } = {},
  ): () => void {
    this.assertUsable();
    warnOfUnknownOptions('watch', options, ['interval']);
    const { interval = 0 } = options;
    if (!Array.isArray(names)) invalid('What to watch', 'an array of prop names', names);
    // The worker's own sprites have negative ids. Only it knows the fields of a class.
    const mayHaveFields = this.id < 0 || spawned.has(this);
    for (const name of names) {
      if (mayHaveFields) checkType('What to watch', name, 'string');
      else if (name !== 'stageX' && name !== 'stageY') propNamed(name);
    }
    checkType('A listener', listener, 'function');
    checkNumber('interval', interval, 0);
    return this.link.subscribe('watch', [names, interval], {
      target: this.id,
      onProgress: listener as (values: object) => void,
    });
  }

  toStage(x = 0, y = 0): Promise<Point> {
    return this.ask('convert', x, y, false);
  }

  toLocal(x: number, y: number): Promise<Point> {
    return this.ask('convert', x, y, true);
  }

  overlaps(other: AnyHandle): Promise<boolean> {
    return this.ask('overlaps', other);
  }

  /** The sprites with this tag that overlap this one. */
  overlapping(tag: string): Promise<SpriteHandle[]> {
    return this.ask('overlapping', tag);
  }

  /** How an action names this sprite as JSON. */
  toJSON(): unknown {
    return this.link.referenceTo(this.id);
  }

  /** @internal */
  assertUsable(): void {
    this.link.assertOpen();
    if (this.status === Status.DestroyedByPage) {
      fail('destroyed', 'This sprite has been destroyed. Use remove() to keep a sprite for later.');
    }
  }

  /** @internal */
  get loose(): SpriteHandle {
    return this as unknown as SpriteHandle;
  }

  /** @internal */
  async ask<Name extends CommandName>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
    this.assertUsable();
    return this.link.begin(name, args, { target: this.id });
  }
}

/** A handle of any class. */
export type AnyHandle = Pick<SpriteHandle, 'destroyed' | 'toJSON' | 'remove' | 'get'>;

/** @internal The stage's root or a sprite. */
export type Parent = Pick<SpriteHandle, 'link' | 'id' | 'assertUsable'>;

/** @internal */
export function addTo(parent: Parent, child: AnyHandle | Props = {}): SpriteHandle {
  const { link } = parent;
  parent.assertUsable();
  if (isHandle(child)) {
    link.assertOwns(child);
    link.writer.write(Op.Move, child.id, parent.id);
    if (child.listeners?.empty === false) link.pinned.add(child);
    return child;
  }
  const id = ++link.lastSpriteId;
  link.writer.create(id, parent.id, child);
  return link.track(new SpriteHandle(link, id));
}

/** @internal */
export function spawnUnder(
  parent: Parent,
  name: string,
  props: Props = {},
  args: unknown[] = [],
): SpriteHandle {
  const { link } = parent;
  const { classNames, constructorNames } = link.connection;
  parent.assertUsable();
  if (!classNames.includes(name))
    unknown('unknown-class', 'What the worker passed to serve()', 'class', name, classNames);
  checkIsObject('props', props);
  const takesOwnProps = constructorNames.includes(name);
  const boxed = Object.entries(props).flatMap(([key, value]) => {
    // Only the constructor can tell a prop of its own from a mistake.
    const prop = takesOwnProps ? PROPS_BY_NAME.get(key) : propNamed(key);
    if (value === undefined) return [];
    if (prop) checkProp(prop, value);
    return [[key, prop ? link.box(prop, value) : value]];
  });
  link.observer?.runningScript();
  const id = link.construct('spawn', [name, Object.fromEntries(boxed), args], parent.id);
  const handle = link.track(new SpriteHandle(link, id));
  spawned.add(handle);
  return handle;
}
