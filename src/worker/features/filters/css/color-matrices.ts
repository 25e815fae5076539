// The colour functions as the Filter Effects standard defines them: four rows of five, on straight sRGB from 0 to 1.
import { clamp, type FilterFunction, IDENTITIES } from './functions.js';

export const MATRIX_SIZE = 20;

/** Three rows of three. */
type Mixer = readonly number[];

const UNMIXED = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const GRAY = [0.2126, 0.7152, 0.0722, 0.2126, 0.7152, 0.0722, 0.2126, 0.7152, 0.0722];
const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];
const DESATURATED = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const HUE_SINE = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

const toward = (end: Mixer, share: number): Mixer =>
  UNMIXED.map((start, at) => start + (end[at] - start) * share);

function mixing(mixer: Mixer, offset = 0, opacity = 1): number[] {
  return [...[0, 3, 6].flatMap((row) => [...mixer.slice(row, row + 3), 0, offset]), 0, 0, 0, opacity, 0];
}

function linear(slope: number, offset: number): number[] {
  const scaled = UNMIXED.map((entry) => entry * slope);
  return mixing(scaled, offset);
}

/** For any function that only changes colours. */
export function matrixOf({ name, values }: FilterFunction): readonly number[] {
  const [amount] = values;
  switch (name) {
    case 'brightness':
      return linear(amount, 0);
    case 'contrast':
      return linear(amount, (1 - amount) / 2);
    case 'invert':
      return linear(1 - 2 * amount, amount);
    case 'opacity':
      return mixing(UNMIXED, 0, amount);
    case 'grayscale':
      return mixing(toward(GRAY, amount));
    case 'sepia':
      return mixing(toward(SEPIA, amount));
    case 'saturate':
      return mixing(toward(DESATURATED, 1 - amount));
    case 'hue-rotate': {
      const angle = (amount * Math.PI) / 180;
      const turned = toward(DESATURATED, 1 - Math.cos(angle));
      return mixing(turned.map((entry, at) => entry + HUE_SINE[at] * Math.sin(angle)));
    }
    default:
      return values;
  }
}

export const isIdentity = (matrix: readonly number[]): boolean =>
  matrix.every((entry, at) => entry === IDENTITIES['color-matrix'][at]);

/** Puts a straight colour through matrices, in place, clamping after each. */
export function transformColor(matrices: Float32Array, color: Float32Array): void {
  for (let start = 0; start < matrices.length; start += MATRIX_SIZE) {
    const red = color[0];
    const green = color[1];
    const blue = color[2];
    const alpha = color[3];
    for (let row = 0, at = start; row < 4; row++, at += 5) {
      const mixed = matrices[at] * red + matrices[at + 1] * green + matrices[at + 2] * blue;
      color[row] = clamp(mixed + matrices[at + 3] * alpha + matrices[at + 4], 0, 1);
    }
  }
}
