import type { ListenerProps } from './props.js';

type Listener = (event: never) => void;

interface Source {
  on(type: string, listener: (event: unknown) => void): () => void;
}

export const isListenerProp = (name: string): boolean => /^on([A-Z]|$)/.test(name);

/** Keeps one subscription for each type of event, so a new function in each render tells the worker nothing. */
export class ListenerSet {
  #latest = new Map<string, Listener>();
  readonly #stoppers = new Map<string, () => void>();
  readonly #source: Source;

  constructor(source: Source) {
    this.#source = source;
  }

  /** Takes the listeners among these props. */
  update(props: ListenerProps): void {
    const latest = new Map<string, Listener>();
    for (const name in props) {
      const listener = props[name as 'onClick'];
      if (!listener || name === 'on' || !isListenerProp(name)) continue;
      latest.set(name === 'onDoubleClick' ? 'dblclick' : name.slice(2).toLowerCase(), listener);
    }
    for (const [type, listener] of Object.entries(props.on ?? {})) if (listener) latest.set(type, listener);
    this.#latest = latest;

    for (const [type, stop] of this.#stoppers) {
      if (latest.has(type)) continue;
      this.#stoppers.delete(type);
      stop();
    }
    for (const type of latest.keys()) {
      if (this.#stoppers.has(type)) continue;
      const forward = (event: unknown): void => this.#latest.get(type)?.(event as never);
      this.#stoppers.set(type, this.#source.on(type, forward));
    }
  }
}
