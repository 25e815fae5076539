/** Keeps the page's thread busy, as a heavy render or a long parse would. */
export function hog(ms: number): void {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

/** Waits `ms` between calls, however long each takes, until the signal aborts. */
export function every(ms: number, signal: AbortSignal, callback: () => unknown): void {
  setTimeout(async () => {
    try {
      if (signal.aborted) return;
      await callback();
      every(ms, signal, callback);
    } catch (error) {
      // A question that was on its way when its stage ended is rejected.
      if (!signal.aborted) throw error;
    }
  }, ms);
}
