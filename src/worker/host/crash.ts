/** What the engine's own code has thrown. */
const crashes = new WeakSet<object>();

/** Ends the worker, whose scenes may be halfway through a change, whatever it does about users' uncaught errors. */
export function crash(error: unknown): void {
  crashes.add(Object(error));
  reportError(error);
}

export const isCrash = (error: unknown): boolean => crashes.has(error as object);
