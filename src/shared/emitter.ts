import type { FrameHandle } from './assets.js';
import { type Color, isColor } from './color.js';
import { invalid, unknown } from './errors.js';

/** One value for all, or the two ends between which each particle draws its own. */
export type Range = number | readonly [number, number];

/** A source of particles. Times are milliseconds; rates and speeds are per second. */
export interface Emitter {
  /** Particles at the start. */
  readonly burst?: number;
  /** Repeats the burst at this interval. */
  readonly every?: number;
  /** Particles a second. */
  readonly rate?: number;
  /** How long `rate` and `every` go on; by default, for ever. */
  readonly duration?: number;
  /** Only the newest so many are kept; 10,000 by default. */
  readonly max?: number;
  /** The same seed gives the same particles. */
  readonly seed?: number;

  /** 1000 by default. */
  readonly life?: Range;
  /** The width and height of a rectangle around the emitter, in which particles are born. */
  readonly area?: readonly [number, number];
  /** How far along `angle` a particle starts. */
  readonly radius?: Range;
  /** 100 by default. */
  readonly speed?: Range;
  /** The direction of flight, clockwise from the right; by default, any. */
  readonly angle?: Range;
  /** Downwards, or as [x, y], in pixels a second squared. */
  readonly gravity?: number | readonly [number, number];
  /** Speed falls by a factor of e this many times a second. */
  readonly drag?: number;
  readonly rotation?: Range;
  readonly spin?: Range;
  readonly scale?: Range;
  /** Each particle draws one. */
  readonly colors?: readonly Color[];
  /** Each particle draws one. By default the sprite's `image`, or else a small rectangle. */
  readonly images?: readonly FrameHandle[];

  /** Factors, evenly spaced from birth to death. */
  readonly scaleOverLife?: readonly number[];
  readonly alphaOverLife?: readonly number[];
  readonly colorOverLife?: readonly Color[];

  /** Where particles stay when the emitter moves; `'parent'` by default. */
  readonly space?: 'local' | 'parent' | 'world';
  /** Destroys the sprite when its last particle is gone. */
  readonly autoDestroy?: boolean;
}

type Test = (value: unknown) => boolean;
type Rule = [expected: string, test: Test];

const between = (min: number, max: number): Rule => [
  `a number from ${min} to ${max}`,
  (value) => typeof value === 'number' && value >= min && value <= max,
];
const listOf = ([expected, test]: Rule, length?: number): Rule => [
  `an array of ${length ?? 'one or more'}, each ${expected}`,
  (value) =>
    Array.isArray(value) && value.length === (length ?? (value.length || 1)) && [...value].every(test),
];
const rangeOf = (rule: Rule): Rule => [
  `${rule[0]}, or a pair of them`,
  (value) => rule[1](value) || listOf(rule, 2)[1](value),
];

const amount = between(0, 1e9);
const number: Rule = ['a finite number', Number.isFinite];
const range = rangeOf(number);
const colors = listOf(['a colour', isColor]);

const rules: Record<keyof Emitter, Rule> = {
  burst: amount,
  every: between(1, 1e9),
  rate: amount,
  duration: amount,
  max: between(1, 1e6),
  seed: number,
  life: rangeOf(amount),
  area: listOf(amount, 2),
  radius: range,
  speed: range,
  angle: range,
  gravity: range,
  drag: amount,
  rotation: range,
  spin: range,
  scale: range,
  colors,
  images: listOf(['a frame', (value) => typeof (value as FrameHandle | null)?.$frame === 'number']),
  scaleOverLife: listOf(number),
  alphaOverLife: listOf(number),
  colorOverLife: colors,
  space: [
    '"local" or "parent" or "world"',
    (value) => ['local', 'parent', 'world'].includes(value as string),
  ],
  autoDestroy: ['true or false', (value) => typeof value === 'boolean'],
};

/** Throws unless `emitter` describes an emitter. */
export function checkEmitter(emitter: unknown): void {
  if (Object.prototype.toString.call(emitter) !== '[object Object]')
    invalid('particles', 'an emitter', emitter);
  for (const [name, value] of Object.entries(emitter as object)) {
    if (!Object.hasOwn(rules, name))
      unknown('invalid-value', 'An emitter', 'option', name, Object.keys(rules));
    const [expected, test] = rules[name as keyof Emitter];
    if (value !== undefined && !test(value)) invalid(`particles.${name}`, expected, value);
  }
}
