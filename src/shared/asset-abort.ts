import type { Signal } from './assets.js';
import { SpriteThreadError } from './errors.js';

/** Settles as `work` does, or with `aborted` as soon as the signal fires. */
export function abortable<T>(work: Promise<T>, signal: Signal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new SpriteThreadError('aborted', 'The load was aborted.', signal?.reason));
    work.then(resolve, reject).then(() => signal?.removeEventListener('abort', abort));
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
  });
}
