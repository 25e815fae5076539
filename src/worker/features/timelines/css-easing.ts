// https://www.w3.org/TR/css-easing-2/
import { invalid } from '../../../shared/errors.js';
import type { Ease } from '../actions/easing.js';

/** How many jumps each position has at the very start, and how many it has in all beyond its count of steps. */
const POSITIONS: Record<string, readonly [first: number, extra: number]> = {
  start: [1, 0],
  end: [0, 0],
  'jump-start': [1, 0],
  'jump-end': [0, 0],
  'jump-none': [0, -1],
  'jump-both': [1, 1],
};

/** A time that is meant to be on a jump may be a rounding error short of it. */
const SLACK = 1e-9;

/** One action is often run on many sprites in a row. */
let latest: { text: string; ease: Ease } | undefined;

export function cssEase(text: string): Ease {
  if (latest?.text !== text) latest = { text, ease: Object.assign(parse(text), { movesEnds: true }) };
  return latest.ease;
}

function parse(text: string): Ease {
  if (text.startsWith('step-')) return stepped(text, 1, text.slice('step-'.length));
  const list = text
    .slice(text.indexOf('(') + 1, -1)
    .split(',')
    .map((item) => item.trim());
  return text.startsWith('steps') ? stepped(text, +list[0], list[1] ?? 'end') : piecewise(text, list);
}

function refuse(expected: string, text: string): never {
  invalid('An easing', expected, text, 'invalid-action');
}

function stepped(text: string, steps: number, position: string): Ease {
  if (!Object.hasOwn(POSITIONS, position))
    refuse(`steps() with one of ${Object.keys(POSITIONS).join(', ')}`, text);
  const [first, extra] = POSITIONS[position];
  const jumps = steps + extra;
  if (jumps < 1) refuse('at least 2 steps with jump-none', text);
  return (state) => {
    state.progress = Math.min(1, (Math.floor(state.progress * steps + SLACK) + first) / jumps);
  };
}

function piecewise(text: string, stops: readonly string[]): Ease {
  const { inputs, outputs } = pointsOf(text, stops);
  return (state) => {
    let low = 0;
    for (let high = inputs.length - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (inputs[middle] <= state.progress + SLACK) low = middle;
      else high = middle;
    }
    const width = inputs[low + 1] - inputs[low];
    const share = width > 0 ? (state.progress - inputs[low]) / width : 1;
    state.progress = outputs[low] * (1 - share) + outputs[low + 1] * share;
  };
}

function pointsOf(text: string, stops: readonly string[]): { inputs: number[]; outputs: number[] } {
  const inputs: number[] = [];
  const outputs: number[] = [];
  /** The last point whose input is known. Those after it are spread evenly up to the next such point. */
  let known = 0;
  stops.forEach((stop, index) => {
    const words = stop.split(/\s+/);
    const numbers = words.filter((word) => !word.endsWith('%')).map(numberOf);
    const places = words
      .filter((word) => word.endsWith('%'))
      .map((word) => numberOf(word.slice(0, -1)) / 100);
    if (numbers.length !== 1 || places.length > 2 || ![...numbers, ...places].every(Number.isFinite)) {
      refuse('linear() with a number and up to two percentages in each stop', text);
    }
    if (places.length === 0 && (index === 0 || index === stops.length - 1)) places.push(index === 0 ? 0 : 1);
    if (places.length === 0) outputs.push(numbers[0]);
    for (const place of places) {
      const last = outputs.push(numbers[0]) - 1;
      const start = inputs[known] ?? place;
      const end = Math.max(start, place);
      for (let i = known + 1; i < last; i++)
        inputs[i] = start + ((end - start) * (i - known)) / (last - known);
      inputs[last] = end;
      known = last;
    }
  });
  return { inputs, outputs };
}

const numberOf = (word: string): number => (word === '' ? NaN : +word);
