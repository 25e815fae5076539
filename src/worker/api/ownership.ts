// What a sprite subscribes to elsewhere ends with its stay on the stage.

import type { Signal } from '../../shared/assets.js';
import { checkType } from '../../shared/checks.js';
import { fail, invalid } from '../../shared/errors.js';
import { warnOfUnknownOptions } from '../../shared/warnings.js';
import { sceneOf } from '../scene/ancestry.js';
import type { Node } from '../scene/node.js';
import { nodeBehind, nodeOf } from '../scene/script.js';
import { timersOf } from '../scene/timers.js';
import type { Sprite } from './sprite.js';

export interface SubscribeOptions {
  /** Ends the subscription when this sprite leaves the stage or is destroyed. */
  owner?: Sprite | undefined;
}

/** In a project that is compiled with the types of the DOM, a worker or Node, their `AbortSignal`. */
type PlatformSignal = typeof globalThis extends { AbortSignal: { prototype: infer Own } } ? Own : Signal;

/** How to end each thing that a node owns. */
const owned = new WeakMap<Node, Set<() => void>>();
const signals = new WeakMap<Node, AbortSignal>();

/** A load that outlasts its sprite must not go on to subscribe. A sprite that has yet to enter may. */
const hasLeft = (node: Node): boolean => node.destroyed || (node.home !== null && !sceneOf(node));

/** @internal */
export function ownerIn(verb: string, options: SubscribeOptions | undefined): Node | undefined {
  if (!options) return undefined;
  if (nodeBehind(options)) fail('invalid-value', `${verb} takes its owner as { owner: sprite }.`);
  warnOfUnknownOptions(verb, options, ['owner']);
  const { owner } = options;
  return owner === undefined ? owner : (nodeBehind(owner) ?? invalid('owner', 'a Sprite', owner));
}

/** @internal Calls `stop` at the end of the owner's stay, if there is an owner. Returns how to stop sooner. */
export function ownedBy(owner: Node | undefined, stop: () => void): () => void {
  if (!owner) return stop;
  const endings = owned.get(owner) ?? new Set();
  const end = (): void => {
    if (endings.delete(end)) stop();
  };
  if (hasLeft(owner)) stop();
  else owned.set(owner, endings.add(end));
  return end;
}

/** @internal */
export function endStay(node: Node): void {
  const endings = owned.get(node);
  if (!endings) return;
  owned.delete(node);
  signals.delete(node);
  for (const end of endings) end();
}

/** Fires when the sprite leaves the stage or is destroyed. For runs, loads, `fetch` and `addEventListener`. */
export function signalOf(sprite: Sprite): PlatformSignal {
  const node = nodeOf(sprite);
  const known = signals.get(node);
  if (known) return known;
  const ending = new AbortController();
  ownedBy(node, () => ending.abort());
  if (!ending.signal.aborted) signals.set(node, ending.signal);
  return ending.signal;
}

/** @internal Sets a timer on the node's clock. */
export function setTimer(
  node: Node,
  verb: 'after' | 'every',
  ms: number,
  callback: () => void,
  options: SubscribeOptions | undefined,
): () => void {
  const owner = ownerIn(verb, options);
  const repeats = verb === 'every';
  if (!owner || repeats) return ownedBy(owner, timersOf(node).add(ms, repeats, callback));
  checkType('A timer callback', callback, 'function');
  // Its owner lets go of one that has fired, or would gather them for as long as it lives.
  const fire = (): void => {
    end();
    callback();
  };
  const end = ownedBy(owner, timersOf(node).add(ms, false, fire));
  return end;
}
