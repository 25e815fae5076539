import { SpriteThreadError } from '../shared/errors.js';

/** The default worker's script, which the build fills in. */
declare const WORKER_SOURCE: string;

let inlineUrl: string | undefined;

/** Starts the page's own worker, or else the inline one. */
export function startWorker(factory: (() => Worker) | undefined): Worker {
  if (factory) return factory();
  inlineUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
  return new Worker(inlineUrl, { name: 'spritethread' });
}

/** Says why a worker did not start. `cause` is what starting it threw, or its error event. */
export async function startFailure(cause: unknown): Promise<SpriteThreadError> {
  const reason = (cause as ErrorEvent).message ?? 'its script could not be fetched or parsed';
  return new SpriteThreadError(
    'worker-failed',
    `The worker did not start: ${reason}. Check its URL and code.`,
    cause,
  );
}
