import { fail } from '../../shared/errors.js';

/** A server that never answers must not hold a promise for ever. */
const FETCH_TIMEOUT = 60_000;

/** How often each module has failed. */
const failures = new Map<string, number>();

/** Older browsers remember that a URL failed and never ask for it again, but their error tells what to vary. */
function retry<Module>(what: string, error: Error): Promise<Module> {
  const count = failures.get(what) ?? 0;
  failures.set(what, count + 1);
  const url = /imported module: ([^\s?]+)/.exec(error.message)?.[1];
  if (count === 0 || !url) throw error;
  return import(/* @vite-ignore */ /* webpackIgnore: true */ `${url}?retry=${count}`);
}

/** Runs an `import()` of one of the engine's own files. `what` names it in the error. */
export function fetchModule<Module>(what: string, load: () => Promise<Module>): Promise<Module> {
  let timer: number;
  return new Promise<Module>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`No answer came in ${FETCH_TIMEOUT} ms.`)), FETCH_TIMEOUT);
    load()
      .catch((error) => retry<Module>(what, error))
      .then(resolve, reject);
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
