import { cssColor } from '../../../../shared/color.js';

export const enum FilterLimit {
  /** Of a radius, a width or an offset, in the sprite's units. */
  Length = 1000,
  /** Of any other number. */
  Amount = 1e6,
  Functions = 16,
  Characters = 8192,
}

/** The values with which each function changes nothing. A colour is four of them, premultiplied, from 0 to 1. */
export const IDENTITIES = {
  blur: [0, 0],
  brightness: [1],
  contrast: [1],
  'drop-shadow': [0, 0, 0, 0, 0, 0, 0],
  grayscale: [0],
  'hue-rotate': [0],
  invert: [0],
  opacity: [1],
  saturate: [1],
  sepia: [0],
  outline: [0, 0, 0, 0, 0],
  'color-matrix': [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0],
} as const;

export type FunctionName = keyof typeof IDENTITIES;

export interface FilterFunction {
  readonly name: FunctionName;
  /** Laid out as in `IDENTITIES`. Angles are in degrees. */
  readonly values: readonly number[];
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** With its values brought into their ranges, as CSS does with `invert(2)` and with an easing that overshoots. */
export function clamped(name: FunctionName, values: readonly number[]): FilterFunction {
  const hasColor = name === 'drop-shadow' || name === 'outline';
  const alpha = clamp(values[values.length - 1], 0, 1);
  const inRange = (value: number, index: number): number => {
    if (hasColor && index >= values.length - 4) return clamp(value, 0, alpha);
    if (name === 'drop-shadow' && index < 2) return clamp(value, -FilterLimit.Length, FilterLimit.Length);
    if (hasColor || name === 'blur') return clamp(value, 0, FilterLimit.Length);
    if (name === 'hue-rotate' || name === 'color-matrix')
      return clamp(value, -FilterLimit.Amount, FilterLimit.Amount);
    return clamp(value, 0, /^(brightness|contrast|saturate)$/.test(name) ? FilterLimit.Amount : 1);
  };
  return { name, values: values.map(inRange) };
}

/** Text that parses back to these functions. */
export function serialize(functions: readonly FilterFunction[]): string {
  return functions.map((each) => `${each.name}(${argumentsOf(each).join(' ')})`).join(' ') || 'none';
}

function argumentsOf({ name, values }: FilterFunction): readonly (string | number)[] {
  if (name === 'hue-rotate') return [`${values[0]}deg`];
  if (name === 'blur') return [...new Set(values)].map(inPixels);
  if (name !== 'drop-shadow' && name !== 'outline') return values;
  return [...values.slice(0, -4).map(inPixels), serializeColor(values.slice(-4))];
}

export function serializeColor([red, green, blue, alpha]: readonly number[]): string {
  const levels = [1 - alpha, red / alpha, green / alpha, blue / alpha];
  return cssColor(levels.reduce((packed, level) => packed * 256 + Math.round(level * 255 || 0), 0));
}

const inPixels = (length: number): string => `${length}px`;
