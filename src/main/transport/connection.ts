import { expose, type Remote, wrap } from 'comlink';
import { invalid, SpriteThreadError } from '../../shared/errors.js';
import {
  errorFromWire,
  errorToWire,
  type HostApi,
  type Notice,
  type PageApi,
} from '../../shared/protocol.js';
import { pageAnswers } from '../assets/index.js';
import { startFailure, startWorker } from '../launch/start-worker.js';

/** How long a worker may take to load and call `serve`, unless the `timeout` option is longer. */
const START_TIMEOUT = 20_000;
const BEATS_PER_TIMEOUT = 4;

type WorkerFactory = (() => Worker) | undefined;

/** A stage, to its connection. */
export interface Client {
  receive(notices: Notice[]): void;
  /** The worker is gone for good. */
  lost(error: SpriteThreadError): void;
}

const shared = new Map<WorkerFactory, Connection>();

export function connect(factory: WorkerFactory, share: boolean, timeout: number | undefined): Connection {
  const connection = (share && shared.get(factory)) || new Connection(factory, timeout);
  if (share) shared.set(factory, connection);
  if (timeout) connection.watchFor(timeout);
  return connection;
}

/** One worker, and the stages that live in it. comlink's calls hang if it dies, so this notices for them. */
export class Connection {
  /** Resolves when the worker can take a canvas. If it never can, the clients are told. */
  readonly ready: Promise<void>;
  host!: Remote<HostApi<OffscreenCanvas>>;
  /** Marks the worker's frames. */
  token = 0;
  classNames: string[] = [];
  private readonly clients = new Map<number, Client>();
  private terminate: (() => void) | undefined;
  private startTimer: number;
  private heartbeat: number | undefined;
  private closed = false;

  constructor(
    private readonly factory: WorkerFactory,
    timeout = 0,
  ) {
    this.startTimer = setTimeout(
      () =>
        this.fail(
          'worker-failed',
          'The worker never answered. Its script must call serve() from spritethread/worker.',
        ),
      Math.max(START_TIMEOUT, timeout),
    );
    this.ready = new Promise((resolve) => {
      try {
        this.start(resolve);
      } catch (error) {
        this.failToStart(error);
      }
    });
  }

  join(id: number, client: Client): void {
    this.clients.set(id, client);
  }

  /** The last stage to leave ends the worker. */
  leave(id: number): void {
    this.clients.delete(id);
    if (this.clients.size === 0) this.close();
    else if (!this.closed) this.ready.then(() => this.host.close(id));
  }

  /** Gives up on a worker that answers nothing for `timeout` ms. */
  async watchFor(timeout: number): Promise<void> {
    await this.ready;
    if (this.closed || this.heartbeat) return;
    // Counting beats, not time, means that a page which was itself blocked does not blame the worker.
    let missed = 0;
    this.heartbeat = setInterval(() => {
      if (missed++ === 0) this.host.ping().then(() => (missed = 0));
      if (missed <= BEATS_PER_TIMEOUT) return;
      this.fail(
        'worker-unresponsive',
        `The worker answered nothing for ${timeout} ms and was ended. Look for an endless loop.`,
      );
    }, timeout / BEATS_PER_TIMEOUT);
  }

  private start(onReady: () => void): void {
    const worker = startWorker(this.factory);
    if (typeof worker?.terminate !== 'function')
      invalid('What the worker option returns', 'a Worker', worker);
    const terminate = worker.terminate.bind(worker);
    this.terminate = terminate;
    // No event tells of this either.
    worker.terminate = () =>
      this.fail('worker-failed', 'The worker was terminated. Use stage.destroy() instead.');
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.failToStart(event);
    });
    worker.addEventListener('messageerror', () =>
      this.fail('worker-failed', 'A message from the worker was unreadable.'),
    );

    const api: PageApi = {
      ready: (token, classNames, canDraw) => {
        clearTimeout(this.startTimer);
        this.token = token;
        this.classNames = classNames;
        if (canDraw) onReady();
        else this.fail('unsupported', 'This browser cannot draw in a worker. Show a still picture instead.');
      },
      report: (stage, notices) => this.clients.get(stage)?.receive(notices),
      stopped: (error) => this.lose(errorFromWire(error)),
      async answer(name, args) {
        try {
          return { value: await pageAnswers[name](...(args as never[])) };
        } catch (error) {
          return { error: errorToWire(error, name) };
        }
      },
    };
    expose(api, worker);
    this.host = wrap(worker);
  }

  private async failToStart(cause: unknown): Promise<void> {
    this.lose(await (cause instanceof SpriteThreadError ? cause : startFailure(cause)));
  }

  fail(...reason: ConstructorParameters<typeof SpriteThreadError>): void {
    this.lose(new SpriteThreadError(...reason));
  }

  private lose(error: SpriteThreadError): void {
    if (this.closed) return;
    this.close();
    for (const client of [...this.clients.values()]) client.lost(error);
  }

  private close(): void {
    this.closed = true;
    if (shared.get(this.factory) === this) shared.delete(this.factory);
    clearTimeout(this.startTimer);
    clearInterval(this.heartbeat);
    this.terminate?.();
  }
}
