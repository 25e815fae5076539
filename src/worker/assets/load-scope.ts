import { fail } from '../../shared/errors.js';
import type { AssetHost } from './asset-host.js';
import type { Requests } from './requests.js';

interface SharedLoad {
  readonly scope: LoadScope;
  readonly value: Promise<unknown>;
  users: number;
}

/** Everything that is loaded or loading from a URL, for all the stages of this worker. */
const workerLoads = new Map<string, SharedLoad>();

const loadsOf = ({ host }: LoadScope) => (host.loads as typeof workerLoads | undefined) ?? workerLoads;

/**
 * Holds what a load has acquired: downloads, pixels, frames. Aborting, failing and unloading are all the
 * same act, letting go, and whatever other loads still hold stays.
 */
export class LoadScope {
  #undo: (() => void)[] | null = [];

  constructor(
    readonly host: AssetHost,
    readonly requests: Requests,
  ) {}

  /** Throws if the scope has let go already, which ends the work that nobody waits for any more. */
  onRelease(undo: () => void): void {
    if (this.#undo) this.#undo.push(undo);
    else {
      undo();
      fail('aborted', 'The load was aborted.');
    }
  }

  /** Does work whose scope lets go when it ends, if this one has not before. */
  async briefly<T>(work: (scope: LoadScope) => Promise<T>): Promise<T> {
    const scope = new LoadScope(this.host, this.requests);
    this.onRelease(scope.release.bind(scope));
    return work(scope).finally(() => scope.release());
  }

  release(): void {
    const steps = this.#undo ?? [];
    this.#undo = null;
    for (const undo of steps) undo();
  }

  /** Makes one `kind` of thing once for each URL and way of asking. Other sources can change, so they are never shared. */
  share<T>(kind: string, source: unknown, make: (scope: LoadScope) => Promise<T>): Promise<T> {
    if (typeof source !== 'string') return make(this);
    const key = `${kind} ${JSON.stringify(this.requests.identityFor(source))} ${source}`;
    const entry = loadsOf(this).get(key) ?? open(key, new LoadScope(this.host, this.requests), make);
    entry.users++;
    this.onRelease(() => --entry.users || close(key, entry));
    return entry.value as Promise<T>;
  }
}

function open(key: string, scope: LoadScope, make: (scope: LoadScope) => Promise<unknown>): SharedLoad {
  const entry = { scope, value: make(scope), users: 0 };
  loadsOf(scope).set(key, entry);
  // A failure is not remembered, so the next load tries again.
  entry.value.catch(() => close(key, entry));
  return entry;
}

function close(key: string, entry: SharedLoad): void {
  const loads = loadsOf(entry.scope);
  if (loads.get(key) === entry) loads.delete(key);
  entry.scope.release();
}
