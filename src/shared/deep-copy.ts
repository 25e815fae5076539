import { fail, SpriteThreadError, show } from './errors.js';
import { checkLimit, Limit } from './limits.js';

declare function structuredClone<Value>(value: Value): Value;

/**
 * Copies a value for the other thread, or from it. `swap` may give a stand-in for any object in it, however
 * deep in arrays, maps, sets and the fields of objects. The platform's other objects are cloned if `clone` is set, so that what cannot cross
 * fails here, alone, and not later with everything else in its message.
 */
export function deepCopy(value: unknown, swap: (object: object) => unknown, clone: boolean): unknown {
  if (isPlainValue(value)) return value;
  const copies = new Map<unknown, unknown>();
  const copy = (part: unknown, depth: number): unknown => {
    if (isPlainValue(part)) return part;
    const known = copies.get(part) ?? (typeof part === 'object' ? swap(part as object) : undefined);
    if (known !== undefined) return known;
    // Far deeper, and `postMessage` would overflow its stack.
    checkLimit('The nesting of a value', depth, Limit.ValueDepth, 'Flatten it.');
    const isArray = Array.isArray(part);
    if (part instanceof Map) {
      const map = new Map();
      copies.set(part, map);
      for (const [key, item] of part) map.set(copy(key, depth + 1), copy(item, depth + 1));
      return map;
    }
    if (part instanceof Set) {
      const set = new Set();
      copies.set(part, set);
      for (const item of part) set.add(copy(item, depth + 1));
      return set;
    }
    if (!isArray && !isOrdinary(part as object)) return clone ? structuredClone(part) : part;
    // Spreading makes a key such as `__proto__` an own one, so that assigning to it stays harmless.
    const result = (isArray ? [...part] : { ...(part as object) }) as Record<string, unknown>;
    copies.set(part, result);
    if (isArray) for (let i = 0; i < part.length; i++) result[i] = copy(result[i], depth + 1);
    else for (const key of Object.keys(result)) result[key] = copy(result[key], depth + 1);
    return result;
  };
  try {
    return copy(value, 0);
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    const reason = (error as Error).message;
    fail(
      'invalid-value',
      `Only data, frames and sprites can cross threads; ${show(value)} cannot: ${reason}`,
      error,
    );
  }
}

function isPlainValue(value: unknown): boolean {
  return Object(value) !== value && typeof value !== 'symbol';
}

/** A plain object of any realm, or an instance of users' class, whose methods stay behind as in a structured clone. */
function isOrdinary(object: object): boolean {
  return Object.getPrototypeOf(object) === Object.prototype || {}.toString.call(object) === '[object Object]';
}
