// No event tells of a thread that was terminated, but the Web Locks that it held go to whoever waits for them.

interface Locks {
  request(name: string, options: { signal: unknown }, granted: () => unknown): Promise<unknown>;
  query(): Promise<{ held: { name: string }[] }>;
}

/** Insecure contexts have no locks, and opaque origins are refused them. */
declare const navigator: { locks?: Locks };

type Ending = { addEventListener(type: 'abort', listener: () => void): void; readonly aborted: boolean };

/** Holds a lock until `signal` fires or this thread dies. Gives its name, if it could be had. */
export function holdLock(signal: Ending): Promise<string | undefined> {
  const name = `spritethread ${Math.random()} ${Math.random()}`;
  return new Promise((resolve) => {
    const hold = (): Promise<void> =>
      new Promise((release) => {
        resolve(name);
        if (signal.aborted) release();
        else signal.addEventListener('abort', () => release());
      });
    if (navigator.locks) navigator.locks.request(name, { signal }, hold).catch(() => resolve(undefined));
    else resolve(undefined);
  });
}

/** False too if its holder is of another origin, whose locks are apart. */
export async function isLockHeld(name: string): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held.some((lock) => lock.name === name) ?? false;
}

/** Calls `listener` when the lock's holder has let go, unless `signal` fires first. */
export function onLockFreed(name: string, signal: Ending, listener: () => void): void {
  navigator.locks?.request(name, { signal }, listener).catch(() => {});
}
