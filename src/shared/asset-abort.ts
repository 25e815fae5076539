import type { Signal } from './assets.js';
import { SpriteThreadError } from './errors.js';
import { onAbort } from './on-abort.js';

/** Settles as `work` does, unless a signal fires first. The stage's own signal has our error as its reason. */
export function abortable<T>(work: () => Promise<T>, ...signals: (Signal | undefined)[]): Promise<T> {
  let stops: (() => void)[] = [];
  return new Promise<T>((resolve, reject) => {
    const fired = () => signals.find((signal) => signal?.aborted);
    const abort = () => {
      const reason = fired()?.reason;
      const ours = reason instanceof SpriteThreadError;
      reject(ours ? reason : new SpriteThreadError('aborted', 'The load was aborted.', reason));
    };
    stops = signals.flatMap((signal) => (signal ? onAbort(signal, abort) : []));
    if (fired()) abort();
    else work().then(resolve, reject);
  }).finally(() => {
    for (const stop of stops) stop();
  });
}
