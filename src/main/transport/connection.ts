import { expose, type Remote, wrap } from 'comlink';
import type { PageRequests } from '../../shared/commands.js';
import { MarkedEndpoint } from '../../shared/endpoint.js';
import { SpriteThreadError } from '../../shared/errors.js';
import type { PartName } from '../../shared/features.js';
import { errorFromWire, type HostApi, outcomeOf, type PageApi } from '../../shared/protocol.js';
import { buildVersion, versionMismatch } from '../../shared/version.js';
import { decodeGif } from '../assets/gif-fallback.js';
import { rasterizeSvg } from '../assets/svg.js';
import { ALL_PARTS, fetchPart, partsFor } from '../launch/parts.js';
import { fetchDefaultWorker, startFailure, startOwnWorker } from '../launch/start-worker.js';
import type { StageOptions } from '../stage/options.js';
import type { Line, Receiver } from './line.js';

/** How long a worker may take to load and call `serve`, unless the `timeout` option is longer. */
const START_TIMEOUT = 20_000;
const BEATS_PER_TIMEOUT = 4;

type WorkerFactory = (() => Worker) | undefined;

const pageAnswers: PageRequests = { rasterizeSvg, decodeGif, fetchPart, ping: async () => {} };

const shared = new Map<WorkerFactory, Connection>();

/** Set once a default worker has found that the page's policy keeps it from taking parts later. */
let policySeals = false;

export function connect(options: StageOptions): Connection {
  const { worker: factory, share, timeout } = options;
  const connection = (share && shared.get(factory)) || new Connection(factory, partsFor(options), timeout);
  if (share) shared.set(factory, connection);
  if (timeout) connection.watchFor(timeout);
  return connection;
}

/** One worker, and the stages that live in it. comlink's calls hang if it dies, so this notices for them. */
export class Connection implements Line {
  /** Resolves when the worker can take a canvas. If it never can, the receivers are told. */
  readonly ready: Promise<void>;
  host!: Remote<HostApi<OffscreenCanvas>>;
  token = 0;
  classNames: string[] = [];
  constructorNames: string[] = [];
  readonly #receivers = new Map<number, Receiver>();
  /** Ends the worker and lets go of it. */
  #detach: (() => void) | undefined;
  #onReady!: () => void;
  #startTimer: number | undefined;
  #heartbeat: number | undefined;
  #closed = false;
  readonly #factory: WorkerFactory;

  constructor(
    factory: WorkerFactory,
    parts: PartName[],
    private readonly timeout = 0,
  ) {
    this.#factory = factory;
    this.ready = new Promise((resolve) => {
      this.#onReady = resolve;
    });
    this.#start(parts);
  }

  get baseUrl(): string {
    return document.baseURI;
  }

  join(id: number, receiver: Receiver): void {
    this.#receivers.set(id, receiver);
  }

  /** The last stage to leave ends the worker. */
  leave(id: number): void {
    this.#receivers.delete(id);
    if (this.#receivers.size === 0) this.#close();
    else if (!this.#closed) this.ready.then(() => this.host.close(id));
  }

  /** Gives up on a worker that answers nothing for `timeout` ms. */
  async watchFor(timeout: number): Promise<void> {
    await this.ready;
    if (this.#closed || this.#heartbeat) return;
    // Counting beats, not time, means that a page which was itself blocked does not blame the worker.
    let missed = 0;
    this.#heartbeat = setInterval(() => {
      if (missed++ === 0) this.host.ping().then(() => (missed = 0));
      if (missed <= BEATS_PER_TIMEOUT) return;
      this.fail(
        'worker-unresponsive',
        `The worker answered nothing for ${timeout} ms and was ended. Look for an endless loop.`,
      );
    }, timeout / BEATS_PER_TIMEOUT);
  }

  async #start(parts: PartName[]): Promise<void> {
    try {
      if (this.#factory) this.#attach(startOwnWorker(this.#factory));
      else {
        const startWorker = await fetchDefaultWorker(policySeals ? ALL_PARTS : parts);
        if (!this.#closed) this.#attach(startWorker());
      }
    } catch (error) {
      this.#lose(await (error instanceof SpriteThreadError ? error : startFailure(error)));
    }
  }

  #attach(worker: Worker): void {
    this.#startTimer = setTimeout(
      () =>
        this.fail(
          'worker-failed',
          'The worker never answered. Its script must call serve() from spritethread/worker.',
        ),
      Math.max(START_TIMEOUT, this.timeout),
    );
    const endpoint = new MarkedEndpoint(worker);
    const listening = new AbortController();
    const { terminate } = worker;
    this.#detach = () => {
      this.#detach = undefined;
      endpoint.close();
      listening.abort();
      worker.terminate = terminate;
      worker.terminate();
    };
    // No event tells of this either.
    worker.terminate = () =>
      this.fail('worker-failed', 'The worker was terminated. Use stage.destroy() instead.');
    const listen = <Type extends keyof WorkerEventMap>(
      type: Type,
      listener: (event: WorkerEventMap[Type]) => unknown,
    ): void => worker.addEventListener(type, listener, { signal: listening.signal });
    listen('error', async (event) => {
      event.preventDefault();
      this.#lose(await startFailure(event));
    });
    listen('messageerror', () => this.fail('worker-failed', 'A message from the worker was unreadable.'));
    listen('message', ({ data }) => {
      if (isUnmarkedGreeting(data)) this.#lose(versionMismatch(buildVersion(), data.argumentList[3]?.value));
    });

    const api: PageApi = {
      ready: (...greeting) => this.#greeted(...greeting),
      report: (stage, notices) => this.#receivers.get(stage)?.receive(notices),
      stopped: (error) => this.#lose(errorFromWire(error)),
      answer: (name, args) => outcomeOf(Reflect.apply(pageAnswers[name], undefined, args), name),
    };
    expose(api, endpoint);
    this.host = wrap(endpoint);
  }

  #greeted(...greeting: Parameters<PageApi['ready']>): void {
    const [token, classNames, canDraw, version, sealed, constructorNames = []] = greeting;
    clearTimeout(this.#startTimer);
    if (version !== buildVersion()) this.#lose(versionMismatch(buildVersion(), version));
    else if (!canDraw)
      this.fail('unsupported', 'This browser cannot draw in a worker. Show a still picture instead.');
    else if (sealed) {
      policySeals = true;
      this.#detach?.();
      this.#start(ALL_PARTS);
    } else {
      this.token = token;
      this.classNames = classNames;
      this.constructorNames = constructorNames;
      this.#onReady();
    }
  }

  fail(...reason: ConstructorParameters<typeof SpriteThreadError>): void {
    this.#lose(new SpriteThreadError(...reason));
  }

  #lose(error: SpriteThreadError): void {
    if (this.#closed) return;
    this.#close();
    for (const receiver of [...this.#receivers.values()]) receiver.lost(error);
  }

  #close(): void {
    this.#closed = true;
    if (shared.get(this.#factory) === this) shared.delete(this.#factory);
    clearTimeout(this.#startTimer);
    clearInterval(this.#heartbeat);
    this.#detach?.();
  }
}

/** How a worker of 0.1.0 calls `ready`. Users' own comlink may have a function of that name too. */
function isUnmarkedGreeting(data?: { path?: string[]; argumentList?: { value: unknown }[] }): boolean {
  if (data?.path?.[0] !== 'ready') return false;
  const [token, classNames] = data.argumentList ?? [];
  return typeof token?.value === 'number' && Array.isArray(classNames?.value);
}
