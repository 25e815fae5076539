import { checkFits, isList } from './batch.js';
import { checkIsObject } from './checks.js';
import type { Color } from './color.js';
import { packColor } from './color.js';
import { invalid } from './errors.js';
import { checkLimit, Limit } from './limits.js';
import { accepts, checkProp, expectedOf, propNamed } from './prop-checks.js';
import { Column, Effect, isFrame } from './props.js';

export function checkCount(what: string, count: unknown): asserts count is number {
  if (!Number.isInteger(count) || (count as number) < 0) invalid(what, 'a whole number, 0 or more', count);
  checkLimit(what, count as number, Limit.Sprites, 'Use fewer items.');
}

/**
 * Checks props for a batch of `count` items. Gives them with lists other than images as typed arrays, which are
 * copies if there is `room` to make them in. Without it they may be the caller's own.
 */
export function checkBatchProps(
  props: unknown,
  start: number,
  count: number,
  room?: (bytes: number) => ArrayBuffer,
): Record<string, unknown> {
  checkIsObject('props', props);
  checkCount('start', start);
  const copy: Record<string, unknown> = {};
  for (const name in props) {
    const prop = propNamed(name);
    const list = props[name];
    if (list === undefined) continue;
    if (prop.index >= Column.FirstExtra || !isList(list)) {
      checkProp(prop, list);
      copy[name] = list;
      continue;
    }
    checkFits(name, list, start, count);
    const refuse = (at: number): never =>
      invalid(`${name}[${at}]`, name === 'image' ? 'a frame' : expectedOf(prop), list[at]);
    if (name === 'image') {
      copy[name] = Array.from(list, (item, at) => (item === null || isFrame(item) ? item : refuse(at)));
    } else if (prop.min < Infinity && ArrayBuffer.isView(list) && typeof list[0] !== 'bigint') {
      const Type = list instanceof Float32Array ? Float32Array : Float64Array;
      let numbers = list as never as Float32Array | Float64Array;
      if (room || !(list instanceof Type)) {
        numbers = new Type((room ?? newBuffer)(list.length * Type.BYTES_PER_ELEMENT));
        numbers.set(list as ArrayLike<number>);
      }
      const bad = looksFinite(numbers) ? -1 : numbers.findIndex((number) => !Number.isFinite(number));
      copy[name] = bad < 0 ? numbers : refuse(bad);
    } else {
      const numbers = new Float64Array((room ?? newBuffer)(list.length * 8));
      for (let at = 0; at < list.length; at++) {
        const item = list[at];
        if (prop.effect & Effect.Color)
          numbers[at] = accepts(prop, item) ? packColor(item as Color) : refuse(at);
        else
          numbers[at] =
            Number.isFinite(item) || (item !== null && accepts(prop, item)) ? Number(item) : refuse(at);
      }
      copy[name] = numbers;
    }
  }
  return copy;
}

const newBuffer = (bytes: number): ArrayBuffer => new ArrayBuffer(bytes);

/** False if a number is not finite, or if a sum of them overflows. */
function looksFinite(numbers: Float32Array | Float64Array): boolean {
  // Anything finite times 0 is 0, and anything else is NaN. Four at a time, since this runs in every frame. The odd
  // ones go first: V8 compiles the long loop while it runs, and gives up at code after it that it has never seen.
  let at = 0;
  for (; at < numbers.length % 4; at++) if (numbers[at] * 0 !== 0) return false;
  for (; at < numbers.length; at += 4)
    if ((numbers[at] + numbers[at + 1] + numbers[at + 2] + numbers[at + 3]) * 0 !== 0) return false;
  return true;
}
