import type { BodyMotion } from '../../../shared/bodies.js';
import { checkNumber, checkType } from '../../../shared/checks.js';
import { invalid } from '../../../shared/errors.js';

/** Beyond this, a tick's sums could overflow. */
export const LARGEST = 1e15;
const STEEPEST = (89 * Math.PI) / 180;

type Range = readonly [least: number, most: number];
const ANY: Range = [-LARGEST, LARGEST];
const AMOUNT: Range = [0, LARGEST];

const RANGES: Record<keyof BodyMotion, Range | null> = {
  vx: ANY,
  vy: ANY,
  ax: ANY,
  ay: ANY,
  gravity: ANY,
  drag: AMOUNT,
  friction: AMOUNT,
  bounce: [0, 1],
  maxFall: AMOUNT,
  maxSlope: [0, STEEPEST],
  stepHeight: AMOUNT,
  dropThrough: null,
};

export const MOTION_FIELDS = Object.keys(RANGES) as (keyof BodyMotion)[];

export function checkField(field: keyof BodyMotion, value: unknown): void {
  const range = RANGES[field];
  if (range === null) {
    if (typeof value !== 'boolean') checkType(`body.${field}`, value, 'boolean');
    return;
  }
  if (typeof value === 'number' && value >= range[0] && value <= range[1]) return;
  if (field === 'maxFall' && value === Infinity) return;
  checkNumber(`body.${field}`, value);
  invalid(
    `body.${field}`,
    `from ${range.map((end) => end.toPrecision(3).replace(/\.0+/, '')).join(' to ')}`,
    value,
  );
}

export function checkDistance(what: string, value: number): void {
  if (!(Number.isFinite(value) && Math.abs(value) <= LARGEST))
    invalid(what, 'a number from -1e15 to 1e15', value);
}
