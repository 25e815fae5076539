import type { Endpoint } from 'comlink';

/** Put before the type of each message. comlink ignores a type that it does not know. */
const MARK = 'spritethread:';

interface Message {
  readonly type: string;
}

type Listener = (event: { data: Message }) => void;

interface PortEvent {
  readonly data?: Partial<Message>;
  stopImmediatePropagation(): void;
}

/** A Worker, or a worker's own scope. */
interface Port {
  postMessage(message: unknown, transfer: never): void;
  addEventListener(type: 'message', listener: (event: PortEvent) => void): void;
  removeEventListener(type: 'message', listener: (event: PortEvent) => void): void;
}

/**
 * The engine's share of a port on which users' code may send messages too, or run a comlink of its own. A channel
 * apart would lose the order between their messages and the commands.
 */
export class MarkedEndpoint implements Endpoint {
  #port: Port | null;
  readonly #listeners = new Set<Listener>();

  constructor(port: Port) {
    this.#port = port;
    port.addEventListener('message', this.#receive);
  }

  postMessage(message: Message, transfer?: unknown): void {
    this.#port?.postMessage({ ...message, type: MARK + message.type }, transfer as never);
  }

  addEventListener(_type: string, listener: unknown): void {
    this.#listeners.add(listener as Listener);
  }

  removeEventListener(_type: string, listener: unknown): void {
    this.#listeners.delete(listener as Listener);
  }

  /** comlink keeps an endpoint for as long as its proxies live, and its listeners would keep those alive. */
  close(): void {
    this.#port?.removeEventListener('message', this.#receive);
    this.#port = null;
    this.#listeners.clear();
  }

  readonly #receive = (event: PortEvent): void => {
    const { data } = event;
    if (typeof data?.type !== 'string' || !data.type.startsWith(MARK)) return;
    event.stopImmediatePropagation();
    const unmarked = { data: { ...data, type: data.type.slice(MARK.length) } };
    for (const listener of this.#listeners) listener(unmarked);
  };
}
