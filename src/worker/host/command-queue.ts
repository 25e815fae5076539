import type { PartName } from '../../shared/features.js';
import { features, MissingFeature } from '../registry/registry.js';
import type { Client } from './client.js';
import { CommandReader } from './command-reader.js';

/** The client is kept from sending more once this much waits. Until then, its input still gets through. */
const MOST_WAITING_BYTES = 2 ** 24;
/** The buffer of a packet this large goes back to its sender, which fills a used one far sooner than a new one. */
const SMALLEST_SPENT = 2 ** 16;

/** A fetch that has failed, and whether the client has been told. */
interface Failure {
  readonly error: unknown;
  told: boolean;
}

/**
 * Step 1 of a tick. Packets are applied as they arrive, unless a command needs a feature that the worker lacks: then
 * that one and all after it wait, while the scene and its other clients go on. A command that fails is reported and
 * skipped, alone.
 */
export class CommandQueue {
  readonly #packets = new Set<CommandReader>();
  #waiting: Promise<void> | undefined;
  #waitingBytes = 0;
  /** Commands that waited together fail together, with one error. Any that come later try again. */
  readonly #failures = new Map<PartName, Failure>();
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  /** Set while commands wait. It resolves when none is left. */
  get waiting(): Promise<void> | undefined {
    return this.#waiting;
  }

  /** Gives a promise if the client should count the packet as unread until then. */
  receive(words: Float64Array, values: unknown[]): Promise<void> | undefined {
    const client = this.#client;
    const { session } = client;
    const packet = new CommandReader(client, words, values);
    this.#packets.add(packet);
    if (!this.#waiting) {
      const missing = session.applying(client, () => this.#drain());
      if (missing) this.#waiting = this.#fetchAndResume(missing);
    }
    if (!this.#waiting) {
      if (words.byteLength >= SMALLEST_SPENT) session.spentBuffers.push(words.buffer as ArrayBuffer);
      return undefined;
    }
    session.applying(client, () => this.#applyUrgent(packet.fork()));
    this.#waitingBytes += words.byteLength + bytesIn(values, 4);
    return this.#waitingBytes > MOST_WAITING_BYTES ? this.#waiting : undefined;
  }

  async #fetchAndResume(first: PartName): Promise<void> {
    for (let missing: PartName | undefined = first; missing; ) {
      try {
        await features.load(missing);
      } catch (error) {
        this.#failures.set(missing, { error, told: false });
      }
      missing = this.#client.session.applying(this.#client, () => this.#drain());
    }
    this.#failures.clear();
    this.#waiting = undefined;
    this.#waitingBytes = 0;
  }

  /** Applies commands until there are none, or one must wait. Gives the feature that it waits for. */
  #drain(): PartName | undefined {
    for (const packet of this.#packets) {
      for (; !packet.done; packet.next()) {
        const missing = this.#attempt(packet);
        if (missing) return missing;
      }
      this.#packets.delete(packet);
    }
    return undefined;
  }

  #applyUrgent(packet: CommandReader): void {
    for (; !packet.done; packet.next()) if (packet.isUrgent) this.#attempt(packet);
  }

  #attempt(packet: CommandReader): PartName | undefined {
    try {
      packet.apply();
    } catch (error) {
      const missing = error instanceof MissingFeature && features.fetch ? error.part : undefined;
      const failure = missing && this.#failures.get(missing);
      if (missing && !failure) return missing;
      packet.refuse(failure?.error ?? error, failure?.told ?? false);
      if (failure && !packet.isRequest) failure.told = true;
    }
    return undefined;
  }
}

/** Roughly. What is large, such as a batch's column, lies near the top. */
function bytesIn(value: unknown, depth: number): number {
  const { byteLength, length } = Object(value);
  if (typeof value === 'string' || byteLength !== undefined) return byteLength ?? length;
  if (depth === 0 || typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((sum, each) => sum + bytesIn(each, depth - 1), 64);
}
