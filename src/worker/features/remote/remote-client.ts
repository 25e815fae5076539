import { expose, type Remote, wrap } from 'comlink';
import { SpriteThreadError } from '../../../shared/errors.js';
import { holdLock, isLockHeld, onLockFreed } from '../../../shared/life-lock.js';
import { type Applied, errorToWire, type HostApi, IDS_PER_CLIENT } from '../../../shared/protocol.js';
import type { RemoteApi, Welcome } from '../../../shared/remote.js';
import { Client } from '../../host/client.js';
import type { Session } from '../../host/session.js';
import type { Node } from '../../scene/node.js';
import { RunList } from '../actions/run-list.js';

/** A dead thread's last packets may arrive after its lock, so it is let go once none has come for this many ms. */
const QUIET = 200;

/** A thread that the page has connected to its stage. */
export class RemoteClient extends Client {
  readonly #port: MessagePort;
  readonly #thread: Remote<RemoteApi>;
  readonly #ending = new AbortController();
  /** What the page has shared, until the thread comes for it. */
  #shared: unknown;
  #packets = 0;

  constructor(session: Session, id: number, port: MessagePort, shared: unknown) {
    const thread = wrap<RemoteApi>(port);
    super(session, id, new WeakMap(), (notices) => thread.report(notices));
    this.#port = port;
    this.#thread = thread;
    this.#shared = shared;
    const api: Pick<HostApi<never>, 'apply'> = {
      apply: (_stage, words, values) => this.apply(words, values),
    };
    expose(api, port);
    port.onmessageerror = () =>
      this.dismiss(new SpriteThreadError('worker-failed', 'A message to the scene was unreadable.'));
    session.clients.push(this);
  }

  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  /** `lock` is the one that the thread holds while it lives. */
  async welcome(lock: string | undefined): Promise<Welcome> {
    const shared = this.#shared;
    this.#shared = undefined;
    if (!lock || !(await isLockHeld(lock))) return { shared, lock: undefined };
    onLockFreed(lock, this.ended, () => void this.#closeWhenDrained());
    return { shared, lock: await holdLock(this.ended) };
  }

  override apply(words: Float64Array, values: unknown[]): Applied {
    this.#packets++;
    return super.apply(words, values);
  }

  override dismiss(reason: SpriteThreadError): void {
    this.#thread.stopped(errorToWire(reason, ''));
    this.close();
  }

  /** Its sprites stay as they are. All that was done only to tell it something ends. */
  override close(): void {
    if (this.closed) return;
    super.close();
    const { handles, session } = this;
    session.clients.splice(session.clients.indexOf(this), 1);
    for (const node of handles.all()) {
      for (const stop of this.forwarding.get(node)?.values() ?? []) stop();
      this.#cancelIdleRuns(node);
      handles.release(handles.idOf(node));
    }
    this.#shared = undefined;
    this.#port.close();
    this.#ending.abort();
  }

  /** Nobody is left to resume those that it has paused or kept. */
  #cancelIdleRuns({ runs }: Node): void {
    if (!(runs instanceof RunList)) return;
    for (const run of runs.all())
      if (!run.playing && Math.floor(run.id / IDS_PER_CLIENT) === this.id) run.cancel();
  }

  async #closeWhenDrained(): Promise<void> {
    for (let seen = -1; seen !== this.#packets; ) {
      seen = this.#packets;
      await this.commands.waiting;
      await new Promise((resolve) => setTimeout(resolve, QUIET));
    }
    this.close();
  }
}
