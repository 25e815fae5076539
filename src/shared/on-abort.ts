import type { Signal } from './assets.js';

interface Waiting {
  readonly listeners: Set<() => void>;
  readonly fire: () => void;
}

const waiting = new WeakMap<Signal, Waiting>();

/**
 * Calls `listener` when the signal fires, and returns how to stop waiting. Thousands may wait for one signal, and
 * a browser searches all of a signal's listeners to add or remove one, so they share a single one.
 */
export function onAbort(signal: Signal, listener: () => void): () => void {
  const { listeners, fire } = waiting.get(signal) ?? startWaiting(signal);
  if (listeners.size === 0) signal.addEventListener('abort', fire);
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) signal.removeEventListener('abort', fire);
  };
}

function startWaiting(signal: Signal): Waiting {
  const listeners = new Set<() => void>();
  const fire = (): void => {
    for (const listener of listeners) listener();
  };
  const entry = { listeners, fire };
  waiting.set(signal, entry);
  return entry;
}
