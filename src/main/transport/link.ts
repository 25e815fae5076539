import { transfer } from 'comlink';
import type { Signal } from '../../shared/assets.js';
import { KeyedRows } from '../../shared/collections/keyed-rows.js';
import type { AnswerOf, ArgumentsOf, CommandName, ProgressOf } from '../../shared/commands.js';
import { deepCopy } from '../../shared/deep-copy.js';
import { fail, SpriteThreadError } from '../../shared/errors.js';
import { isTilemap } from '../../shared/maps/is-tilemap.js';
import type { PartData } from '../../shared/maps/map-part.js';
import { onAbort } from '../../shared/on-abort.js';
import { isFrame, type Prop } from '../../shared/props.js';
import {
  errorFromWire,
  IDS_PER_CLIENT,
  Id,
  isSpriteRef,
  type Notice,
  NoticeKind,
  Op,
  type SpriteRef,
} from '../../shared/protocol.js';
import { addBatchTo, BatchHandle } from '../handles/batch-handle.js';
import { callSafely, Listeners } from '../handles/listeners.js';
import type { AnyHandle } from '../handles/sprite-handle.js';
import { isHandle, SpriteHandle, Status } from '../handles/sprite-handle.js';
import { Tilemap } from '../maps/tilemap.js';
import { type Attachments, CommandWriter } from './command-writer.js';
import type { Line, Receiver } from './line.js';

/** A command's arguments and its answer, as the page passes and receives them. */
export type Arguments<Name extends CommandName> = ArgumentsOf<Name, AnyHandle>;
export type Answer<Name extends CommandName> = AnswerOf<Name, SpriteHandle>;

export interface SendOptions extends Attachments {
  /** The id of the sprite that it concerns; by default the stage's root. */
  target?: number;
  /** It tells of the page and is no step of the user's program, so it need not wait for a feature. */
  urgent?: boolean;
}

export interface RequestOptions<Name extends CommandName> extends Pick<SendOptions, 'target' | 'transfer'> {
  /** Rejects the request with `aborted`, and tells the worker to stop. */
  signal?: Signal | undefined;
  onProgress?: ((value: ProgressOf<Name>) => void) | undefined;
}

/** Told of what the page is about to send. */
export interface LinkObserver {
  beforeCommand(): void;
  /** The page now listens for events of this type. */
  listening(type: string): void;
  /** Users' code will run in the worker, and may listen for anything. */
  runningScript(): void;
}

interface Pending {
  resolve(value: never): void;
  reject(error: unknown): void;
  readonly onProgress: ((value: never) => void) | undefined;
  /** Held so that the worker does not forget the target's id. */
  readonly handle: SpriteHandle | undefined;
}

let lastStageId = 0;

/**
 * One stage's line to its worker: commands out, in order, reports in, and the handles that both speak of. Arguments
 * are copied at the call. Frames and sprites, however deep in arguments or answers, cross as handles.
 */
export class Link implements Receiver {
  readonly writer: CommandWriter;
  /** The stage's own, `error` among them. */
  readonly listeners = new Listeners(
    (type, wanted) => type !== 'error' && this.listen(Id.Root, type, wanted),
  );
  /** Handles that must live for their listeners' sake. */
  readonly pinned = new Set<SpriteHandle>();
  /** Why nothing more can be sent. */
  closed: SpriteThreadError | null = null;
  #ending: AbortController | null = new AbortController();
  /** For `SpriteHandle`, which cannot import its own subclass. */
  readonly addBatch = addBatchTo;
  lastSpriteId: number = Id.Camera;
  observer: LinkObserver | undefined;
  /** Set once a sprite has `access`. Settles when the page's accessibility tree has it, which a flush waits for. */
  mirrored: Promise<unknown> | undefined;
  /** Other threads may hold its sprites. */
  isShared: boolean;

  readonly #handles = new Map<number, WeakRef<SpriteHandle>>();
  readonly #finalizer = new FinalizationRegistry<number>((id) => this.#release(id));
  readonly #pending = new Map<number, Pending>();
  #lastRequest = 0;
  #lastUniqueId = 0;
  #reportsSeen = 0;
  #stoppedEvent = 0;

  constructor(
    readonly connection: Line,
    /** The stage's. */
    readonly id = ++lastStageId,
    /** 0 on the page. */
    readonly client = 0,
  ) {
    this.isShared = client !== 0;
    connection.join(this.id, this);
    this.writer = new CommandWriter(
      async (words, values, transferred) => {
        if (this.closed) return;
        // comlink heeds a transfer mark only on a top-level argument.
        return connection.host.apply(this.id, transfer(words, transferred), values).catch((error) => {
          connection.fail('worker-failed', `Commands could not be sent: ${error.message}`, error);
        });
      },
      (prop, value) => this.box(prop, value),
    );
  }

  /** Fires when the stage is destroyed or its worker lost. Its reason is the error to reject with. */
  get ended(): AbortSignal {
    return this.#ending?.signal ?? AbortSignal.abort(this.closed);
  }

  assertOpen(): void {
    if (this.closed) throw this.closed;
  }

  /** A number that no other call gives, on any of the stage's threads. */
  uniqueId(): number {
    return this.client * IDS_PER_CLIENT + ++this.#lastUniqueId;
  }

  referenceTo(id: number): SpriteRef {
    return { $sprite: id, $stage: this.id, ...(this.client && { $client: this.client }) };
  }

  track<Handle extends SpriteHandle>(handle: Handle): Handle {
    this.#handles.set(handle.id, new WeakRef(handle));
    this.#finalizer.register(handle, handle.id);
    return handle;
  }

  /** A command with no answer. It is dropped if its target is gone; if it fails, the stage raises `error`. */
  send<Name extends CommandName>(name: Name, args: Arguments<Name>, options: SendOptions = {}): void {
    if (this.closed) return;
    this.#write(
      options.urgent ? Op.Urgent : Op.Named,
      options.target ?? Id.Root,
      0,
      [name, ...args],
      options,
    );
  }

  /** Sends a command that makes a sprite, and gives that sprite's id. If it fails, the sprite is destroyed. */
  construct<Name extends CommandName>(name: Name, args: Arguments<Name>, parent: number): number {
    this.#write(Op.Construct, ++this.lastSpriteId, parent, [name, ...args], {});
    return this.lastSpriteId;
  }

  listen(target: number, type: string, wanted: boolean): void {
    if (wanted) this.observer?.listening(type);
    this.send('listen', [type, wanted], { target, essential: true });
  }

  /** Never throws. Rejects with `destroyed` if the target or the stage is gone. */
  async request<Name extends CommandName>(
    name: Name,
    args: Arguments<Name>,
    options?: RequestOptions<Name>,
  ): Promise<Answer<Name>> {
    return this.begin(name, args, options);
  }

  /** As `request`, but what the page can tell is wrong (a foreign handle, a full queue) throws at the call. */
  begin<Name extends CommandName>(
    name: Name,
    args: Arguments<Name>,
    options: RequestOptions<Name> = {},
  ): Promise<Answer<Name>> {
    const { signal, onProgress, target = Id.Root } = options;
    const aborted = (): Error => new SpriteThreadError('aborted', `${name} was aborted.`, signal?.reason);
    if (this.closed || signal?.aborted) return Promise.reject(this.closed ?? aborted());
    const request = ++this.#lastRequest;
    this.#write(Op.Named, target, request, [name, ...args], { transfer: options.transfer });
    const result = new Promise<Answer<Name>>((resolve, reject) => {
      this.#pending.set(request, { resolve, reject, onProgress, handle: this.#handles.get(target)?.deref() });
    });
    if (!signal) return result;
    const abort = (): void => {
      this.#take(request)?.reject(aborted());
      this.send('abort', [request], { essential: true });
    };
    return result.finally(onAbort(signal, abort));
  }

  /** A request that lasts until the function returned is called, or its target is gone. */
  subscribe<Name extends CommandName>(
    name: Name,
    args: Arguments<Name>,
    options: RequestOptions<Name>,
  ): () => void {
    const aborter = new AbortController();
    this.begin(name, args, { ...options, signal: aborter.signal }).catch((error) =>
      this.raiseUnlessGone(error),
    );
    return () => aborter.abort();
  }

  receive(notices: Notice[]): void {
    this.#reportsSeen++;
    const dead: number[] = [];
    for (const notice of notices) {
      if (this.closed) return;
      const [kind, id, value] = notice;
      if (kind === NoticeKind.Result) this.#take(id)?.resolve(this.#fromWorker(value) as never);
      else if (kind === NoticeKind.Failure) this.#take(id)?.reject(errorFromWire(notice[2]));
      else if (kind === NoticeKind.Error) this.raise(errorFromWire(notice[2]), id !== 0);
      else if (kind === NoticeKind.Event) this.#deliver(id, notice[2], notice[3]);
      else if (kind === NoticeKind.Resized) this.#noteCount(id, notice[2]);
      else if (kind === NoticeKind.Destroyed) {
        const handle = this.#handles.get(id)?.deref();
        if (handle) handle.status ||= Status.DestroyedByWorker;
        dead.push(id);
      } else {
        const onProgress = this.#pending.get(id)?.onProgress;
        if (onProgress) callSafely(onProgress, this.#fromWorker(value));
      }
    }
    // Only now, since a sprite's last events come after the news of its end.
    for (const id of dead) this.#forget(id);
  }

  /** A copy of what the page has been told is not logged again. */
  raise(error: SpriteThreadError, isCopy = false): void {
    if (!this.listeners.call('error', error) && !isCopy) console.error(error);
  }

  /** For the failure of a request that nobody awaits. */
  raiseUnlessGone(error: SpriteThreadError): void {
    if (!this.closed && error.code !== 'aborted' && error.code !== 'destroyed') this.raise(error);
  }

  lost(error: SpriteThreadError): void {
    // Until it has handed a stage over, `createStage` rejects instead.
    const opened = this.#handles.has(Id.Camera);
    // A connected thread hears here of an end that is no fault, too.
    this.close(error, opened && error.code !== 'destroyed');
  }

  /** Lets go of all that users' code gave it, so a stage or a handle that they keep holds nothing else alive. */
  close(reason: SpriteThreadError, raised = false): void {
    if (this.closed) return;
    this.closed = reason;
    // Until its stack is read, an error holds the receiver of every call on that stack.
    void reason.stack;
    this.connection.leave(this.id);
    for (const pending of this.#pending.values()) pending.reject(reason);
    this.#pending.clear();
    this.pinned.clear();
    for (const handle of this.#handles.values()) handle.deref()?.listeners?.clear();
    this.#handles.clear();
    this.observer = undefined;
    this.#ending?.abort(reason);
    this.#ending = null;
    if (raised) this.raise(reason);
    this.listeners.clear();
  }

  /** A checked prop's value, as the worker should get it. */
  box(prop: Prop, value: unknown): unknown {
    if (prop.name === 'image' && typeof value === 'string') {
      const { baseUrl } = this.connection;
      return URL.canParse?.(value, baseUrl) === false ? value : new URL(value, baseUrl).href;
    }
    return this.copy(value);
  }

  /** The value as it would cross now. Throws if it cannot. */
  copy(value: unknown): unknown {
    return deepCopy(value, this.#swapOut, true);
  }

  assertOwns(handle: SpriteHandle): void {
    if (handle.link !== this)
      fail('foreign-handle', 'That sprite belongs to another stage. Add a new one to this stage.');
    handle.assertUsable();
  }

  #write(op: Op, id: number, operand: number, command: unknown[], attachments: Attachments): void {
    this.observer?.beforeCommand();
    // Whoever transfers has made the copies already.
    const copy = deepCopy(command, this.#swapOut, !attachments.transfer) as unknown[];
    this.writer.named(op, id, operand, copy, attachments);
  }

  #take(request: number): Pending | undefined {
    const pending = this.#pending.get(request);
    this.#pending.delete(request);
    return pending;
  }

  #deliver(id: number, fields: { type: string }, serial: number): void {
    if (serial === this.#stoppedEvent) return;
    const stopPropagation = (): void => {
      this.#stoppedEvent = serial;
    };
    const listeners = id === Id.Root ? this.listeners : this.#handles.get(id)?.deref()?.listeners;
    listeners?.call(fields.type, { ...(this.#fromWorker(fields) as object), stopPropagation });
  }

  #forget(id: number): void {
    const handle = this.#handles.get(id)?.deref();
    // A later event may still name the sprite, so a handle stays known for as long as the page holds it.
    if (!handle) {
      this.#handles.delete(id);
      return;
    }
    handle.listeners?.call('destroy', { type: 'destroy', target: handle, stopPropagation() {} });
    handle.listeners = null;
    this.pinned.delete(handle);
  }

  #noteCount(id: number, count: number): void {
    const handle = this.#handles.get(id)?.deref();
    if (handle instanceof BatchHandle) handle.reportedCount = count;
  }

  #release(id: number): void {
    // An event may have given the sprite a new handle since the old one was collected.
    if (this.closed || this.#handles.get(id)?.deref() || !this.#handles.delete(id)) return;
    this.writer.write(Op.Release, id, this.#reportsSeen);
  }

  #fromWorker(value: unknown): unknown {
    return deepCopy(value, this.#swapIn, false);
  }

  readonly #swapIn = (object: object): unknown => {
    if (isTilemap(object)) return new Tilemap(this, object as PartData<never>);
    return isSpriteRef(object) ? this.#handleFor(object) : undefined;
  };

  #handleFor({ $sprite: id, count, destroyed }: SpriteRef): SpriteHandle {
    const known = this.#handles.get(id)?.deref();
    const handle =
      known ?? (count === undefined ? new SpriteHandle(this, id) : new BatchHandle(this, id, count));
    if (count !== undefined) this.#noteCount(id, count);
    if (destroyed) handle.status ||= Status.DestroyedByWorker;
    return known || destroyed ? handle : this.track(handle);
  }

  readonly #swapOut = (object: object): unknown => {
    if (isHandle(object)) {
      this.assertOwns(object);
      return object.toJSON();
    }
    if (object instanceof KeyedRows)
      fail('invalid-value', 'A collection is no sprite. Give it a parent, and name that.');
    if (isTilemap(object)) return { $tilemap: object.$tilemap };
    const frame = isFrame(object);
    if (frame ? object.$worker !== this.connection.token : isSpriteRef(object) && object.$stage !== this.id) {
      fail(
        'foreign-handle',
        `That ${frame ? 'frame' : 'sprite'} belongs to another stage. Make one on this stage.`,
      );
    }
    return frame ? object : undefined;
  };
}
