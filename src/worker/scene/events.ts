import type { SpriteEvent } from '../../shared/events.js';
import { futureParent, sceneOf } from './ancestry.js';
import { Flag, type Node } from './node.js';
import type { Script } from './script.js';

export type Listener = (event: SceneEvent) => void;
/** An object of its own lets one function be subscribed twice and unsubscribed once. */
interface Subscription {
  readonly listener: Listener;
  readonly serial: number;
}
export type Listeners = Map<string, Set<Subscription>>;

let lastSubscription = 0;
let lastSerial = 0;

export class SceneEvent implements SpriteEvent<Node | Script> {
  /** A node only until users' code in the worker is to see it. */
  target: Node | Script | null;
  readonly data: unknown;
  readonly #serial = ++lastSerial;
  #stopped = false;

  /** `fields` become the event's own: `data`, or the details of an input event. */
  constructor(
    readonly type: string,
    node: Node,
    fields?: object,
  ) {
    this.target = node === node.home?.root ? null : (node.sprite ?? node);
    Object.assign(this, fields);
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  /** Lets the page tell which of its listeners' calls are one event on its way up. */
  get serial(): number {
    return this.#serial;
  }

  stopPropagation(): void {
    this.#stopped = true;
  }
}

export function listen(node: Node, type: string, listener: Listener): () => void {
  node.listeners ??= new Map();
  const listeners = node.listeners;
  const subscriptions = listeners.get(type) ?? new Set();
  const subscription = { listener, serial: ++lastSubscription };
  listeners.set(type, subscriptions.add(subscription));
  markInteractive(node);
  return () => {
    if (subscriptions.delete(subscription) && subscriptions.size === 0) listeners.delete(type);
    markInteractive(node);
  };
}

const presentParent = (node: Node): Node | null => node.parent;

/** Tells the node's listeners, then, if `bubbles`, each ancestor's. The page's listeners are among them. */
export function dispatch(node: Node, type: string, fields?: object, bubbles = true): void {
  let event: SceneEvent | undefined;
  let parentOf = presentParent;
  for (let at: Node | null = node; at && !event?.stopped; at = bubbles ? parentOf(at) : null) {
    // From a sprite that is on its way into the tree, it goes where that sprite is going.
    if (!at.parent) parentOf = futureParent;
    if (!at.listeners?.has(type)) continue;
    event ??= new SceneEvent(type, node, fields);
    notify(at, event);
  }
}

/** Calls one node's listeners. */
export function notify(node: Node, event: SceneEvent): void {
  const newest = lastSubscription;
  for (const { listener, serial } of node.listeners?.get(event.type) ?? []) {
    // One that a listener has just subscribed waits for the next event.
    if (serial > newest) break;
    try {
      listener(event);
    } catch (error) {
      const scene = node.home ?? sceneOf(node);
      if (!scene) throw error;
      scene.raise(error, `A listener for "${event.type}"`);
    }
  }
}

/** The node's listeners, or its props that input and collisions care about, have changed. */
export function markInteractive(node: Node): void {
  node.flags |= Flag.Interactive;
  node.scene?.setInteractive(node, true);
}
