import { SpriteThreadError } from './errors.js';

/** The build fills this in. */
declare const BUILD_VERSION: string;

/** The package's version, and a hash of its sources. A page and its worker must have the same. */
export const buildVersion = (): string => BUILD_VERSION;

/** For a page and a worker of different builds. One that is too old to state its version has none. */
export function versionMismatch(page: string | undefined, worker: string | undefined): SpriteThreadError {
  const name = (version?: string): string => version ?? '0.1.0 or older, and states no version';
  return new SpriteThreadError(
    'worker-failed',
    `The page's spritethread is ${name(page)}, but its worker's is ${name(worker)}. Copy spritethread.worker.js again, or rebuild your own worker, from the package that the page uses.`,
  );
}
