export type ErrorCode =
  | 'invalid-value'
  | 'invalid-action'
  | 'unknown-prop'
  | 'unknown-class'
  | 'unknown-method'
  | 'unknown-frame'
  | 'unknown-animation'
  | 'unknown-layer'
  | 'unknown-level'
  | 'unknown-tile'
  | 'foreign-handle'
  | 'destroyed'
  | 'cycle'
  | 'not-stopped'
  | 'not-on-stage'
  | 'load-failed'
  | 'bad-image'
  | 'bad-atlas'
  | 'bad-font'
  | 'bad-map'
  | 'unloaded'
  | 'aborted'
  | 'canvas-spent'
  | 'canvas-in-use'
  | 'unsupported'
  | 'worker-blocked'
  | 'worker-failed'
  | 'worker-unresponsive'
  | 'overloaded'
  | 'limit-exceeded'
  | 'script-error';

export class SpriteThreadError extends Error {
  override readonly name = 'SpriteThreadError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    cause?: unknown,
  ) {
    super(message, cause === undefined ? undefined : { cause });
  }
}

export function fail(code: ErrorCode, message: string, cause?: unknown): never {
  throw new SpriteThreadError(code, message, cause);
}

/** A value as a message shows it: short, and without running any of its code. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'an array';
  if (value instanceof Promise) return 'a promise (await it first)';
  return value && typeof value === 'object' ? 'an object' : String(value);
}

/** Throws "`what` must be `expected`, not `value`." */
export function invalid(what: string, expected: string, value: unknown, code?: ErrorCode): never {
  fail(code ?? 'invalid-value', `${what} must be ${expected}, not ${show(value)}.`);
}

/** Throws "`owner` has no `kind` `name`." with the nearest known name, or else the first few. */
export function unknown(
  code: ErrorCode,
  owner: string,
  kind: string,
  name: unknown,
  known: Iterable<string>,
): never {
  fail(code, `${owner} has no ${kind} ${show(name)}. ${suggest(name, [...known])}`);
}

/** A sentence that offers the nearest of `names`, or else the first few. */
export function suggest(name: unknown, names: readonly string[]): string {
  const wanted = String(name).toLowerCase();
  let nearest: string | undefined;
  let best = 0.5;
  for (const candidate of names) {
    const score = likeness(wanted, candidate.toLowerCase());
    if (score > best) [nearest, best] = [candidate, score];
  }
  const some = `${names.slice(0, 8).map(show).join(', ') || 'none'}${names.length > 8 ? ' and more' : ''}`;
  return nearest ? `Did you mean ${show(nearest)}?` : `It has ${some}.`;
}

/** How much of two names their common start and end cover, from 0 to 1. */
function likeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return (2 * (start + end)) / (a.length + b.length);
}

/** Wraps whatever users' code threw; our own errors pass through. */
export function asError(thrown: unknown, where: string): SpriteThreadError {
  // By name, since a chunk that is fetched on demand has a copy of the class.
  if (thrown instanceof Error && thrown.name === 'SpriteThreadError') return thrown as SpriteThreadError;
  const reason = thrown instanceof Error ? thrown.message : show(thrown);
  return new SpriteThreadError('script-error', `${where} threw: ${reason}`, thrown);
}
