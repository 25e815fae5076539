import { transfer } from 'comlink';
import type { SpriteThreadError } from '../../shared/errors.js';
import { type Applied, errorToWire, Id, type Notice, NoticeKind } from '../../shared/protocol.js';
import type { Node } from '../scene/node.js';
import { destroy, move } from '../scene/tree.js';
import { CommandQueue } from './command-queue.js';
import { crash } from './crash.js';
import { Handles, type SpriteIds } from './handles.js';
import { Report } from './report.js';
import type { Session } from './session.js';

/** A thread that commands a stage: its page, or one that the page has connected. None waits for another. */
export class Client {
  readonly commands: CommandQueue = new CommandQueue(this);
  readonly report: Report;
  readonly handles: Handles;
  /** Of the requests under way, those that can be aborted. */
  readonly aborters = new Map<number, AbortController>();
  /** How to stop forwarding each type of event that it listens for on a node. */
  readonly forwarding = new WeakMap<Node, Map<string, () => void>>();
  closed = false;

  constructor(
    readonly session: Session,
    /** 0 for the page. */
    readonly id: number,
    ids: SpriteIds,
    deliver: (notices: Notice[]) => Promise<void>,
  ) {
    this.report = new Report(deliver);
    this.handles = new Handles(this, ids);
    this.handles.add(session.scene.root, Id.Root);
    this.handles.add(session.scene.camera, Id.Camera);
  }

  /** Takes a packet of commands. */
  apply(words: Float64Array, values: unknown[]): Applied {
    try {
      const waiting = this.commands.receive(words, values);
      if (waiting) return waiting.catch(crash);
    } catch (error) {
      crash(error);
    }
    const spent = this.session.spentBuffers.splice(0);
    return spent.length ? transfer(spent, spent) : undefined;
  }

  /** Makes the node behind a new handle. */
  create(id: number, parentId: number, make: (parent: Node) => Node): void {
    const parent = this.handles.get(parentId);
    if (!parent) {
      this.session.dropped++;
      this.report.post([NoticeKind.Destroyed, id]);
      return;
    }
    const node = make(parent);
    try {
      this.handles.add(node, id);
      if (node.destroyed) this.handles.destroyed(node);
      else move(node, parent);
    } finally {
      if (!node.parent && !node.nextParent) destroy(node);
    }
  }

  /** Raises `error` on this client's stage alone. */
  raise(error: SpriteThreadError): void {
    this.session.raise(error, this);
  }

  tellOf(error: SpriteThreadError, isCopy: boolean): void {
    if (this.report.hasRoom()) this.report.post([NoticeKind.Error, +isCopy, errorToWire(error, '')]);
  }

  /** Ends a connected thread's connection, and tells it why. */
  dismiss?(reason: SpriteThreadError): void;

  close(): void {
    this.closed = true;
    for (const aborter of this.aborters.values()) aborter.abort();
  }
}
