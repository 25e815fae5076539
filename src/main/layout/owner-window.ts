/** A window, with the constructors that come with it. */
export type Realm = Window & typeof globalThis;

/** Sets up what depends on a window. `signal` fires when that is to be undone. */
type Follower = (window: Realm, signal: AbortSignal) => void;

/** The window that shows an element. It need not be the script's, and changes as the element is moved. */
export class OwnerWindow {
  current: Realm = window;
  /** The element's. A window that has loaded another looks the same, and a closed one's elements take no listeners. */
  #document = document;
  readonly #element: Element;
  readonly #followers = new Map<Follower, AbortController>();
  /** No event tells of a move, but one of the element's ancestors loses a child. */
  readonly #removals = new MutationObserver(() => this.check());
  #ancestors: Node[] = [];
  #destroyed = false;

  constructor(element: Element) {
    this.#element = element;
    this.check();
  }

  /** Calls `follower` now, and again after each move to another window. Returns how to stop. */
  follow(follower: Follower): () => void {
    this.#start(follower);
    return () => {
      this.#followers.get(follower)?.abort();
      this.#followers.delete(follower);
    };
  }

  /** For any sign that the element has moved. */
  check(): void {
    if (this.#destroyed) return;
    const element = this.#element;
    const ancestors = ancestorsOf(element);
    if (
      ancestors.length !== this.#ancestors.length ||
      ancestors.some((node, i) => node !== this.#ancestors[i])
    ) {
      this.#ancestors = ancestors;
      this.#removals.disconnect();
      for (const node of ancestors) this.#removals.observe(node, { childList: true });
    }
    // The script's window outlives any other, so its observers are the ones to wait for an element that is in none.
    const owner = (element.isConnected && element.ownerDocument.defaultView) || window;
    if (owner === this.current && element.ownerDocument === this.#document) return;
    this.current = owner;
    this.#document = element.ownerDocument;
    for (const controller of this.#followers.values()) controller.abort();
    for (const follower of this.#followers.keys()) this.#start(follower);
  }

  destroy(): void {
    this.#destroyed = true;
    this.#removals.disconnect();
    for (const controller of this.#followers.values()) controller.abort();
    this.#followers.clear();
  }

  #start(follower: Follower): void {
    const controller = new AbortController();
    this.#followers.set(follower, controller);
    follower(this.current, controller.signal);
  }
}

function ancestorsOf(node: Node): Node[] {
  const parent =
    node.parentNode ?? (node.nodeType === Node.DOCUMENT_FRAGMENT_NODE && (node as ShadowRoot).host);
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}
