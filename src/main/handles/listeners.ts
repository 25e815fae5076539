import { checkType } from '../../shared/checks.js';

/** The page's listeners on one sprite or stage. */
export class Listeners {
  readonly #byType = new Map<string, Set<(event: never) => void>>();
  readonly #onChange: (type: string, wanted: boolean) => void;

  /** `onChange` hears when a type gains its first listener or loses its last. */
  constructor(onChange: (type: string, wanted: boolean) => void) {
    this.#onChange = onChange;
  }

  get empty(): boolean {
    return this.#byType.size === 0;
  }

  add(type: string, listener: (event: never) => void): () => void {
    checkType('An event name', type, 'string');
    checkType('A listener', listener, 'function');
    // A wrapper of its own lets one function be subscribed twice and unsubscribed once.
    const entry = (event: never): void => listener(event);
    const entries = this.#byType.get(type) ?? new Set();
    this.#byType.set(type, entries.add(entry));
    if (entries.size === 1) this.#onChange(type, true);
    return () => {
      if (!entries.delete(entry) || entries.size > 0) return;
      this.#byType.delete(type);
      this.#onChange(type, false);
    };
  }

  /** Drops them all, and tells nobody. */
  clear(): void {
    for (const entries of this.#byType.values()) entries.clear();
    this.#byType.clear();
  }

  /** Returns whether anyone listened. */
  call(type: string, event: unknown): boolean {
    const entries = this.#byType.get(type);
    for (const entry of [...(entries ?? [])]) if (entries?.has(entry)) callSafely(entry, event);
    return entries !== undefined;
  }
}

/** As with the DOM's listeners, one that throws is reported and stops no other. */
export function callSafely(listener: (value: never) => void, value: unknown): void {
  try {
    listener(value as never);
  } catch (error) {
    reportError(error);
  }
}
