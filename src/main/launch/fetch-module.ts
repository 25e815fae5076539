import { fail } from '../../shared/errors.js';

/** A server that never answers must not hold a promise for ever. */
const FETCH_TIMEOUT = 60_000;

/** Runs an `import()` of one of the engine's own files. `what` names it in the error. */
export function fetchModule<Module>(what: string, load: () => Promise<Module>): Promise<Module> {
  let timer: number;
  return new Promise<Module>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`No answer came in ${FETCH_TIMEOUT} ms.`)), FETCH_TIMEOUT);
    load().then(resolve, reject);
  })
    .catch((error) =>
      fail(
        'load-failed',
        `${what} could not be fetched. Check the network, and that every file of the build is served.`,
        error,
      ),
    )
    .finally(() => clearTimeout(timer));
}
