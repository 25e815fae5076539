// The passes in plain script, for where there is no WebAssembly. A pixel is an integer, and one multiplication serves two
// of its channels: red with blue, and green with alpha.
import { transformColor } from '../css/color-matrices.js';
import {
  firstSampleX,
  firstSampleY,
  type Pass,
  type Plan,
  type Plane,
  type Resample,
  Store,
} from '../plan.js';
import { FULL_WEIGHT, type Taps } from '../taps.js';
import { FIXED_ONE, packRgba } from './fixed-point.js';

const PAIR = 0x00ff00ff;
const HALVES = 0x00800080;

/** Takes and gives premultiplied pixels. */
export function runInScript({ passes }: Plan, input: Int32Array): Int32Array<ArrayBuffer> {
  const stores: Int32Array[] = [];
  stores[Store.Input] = input;
  for (const pass of passes) {
    const { operation, to } = pass;
    const source = cropped(stores[pass.from.store], pass.from, pass.reads);
    const target = new Int32Array(to.width * to.height);
    if (operation.kind === 'resample') resample(pass, operation, source, target);
    else if (operation.kind === 'color') recolor(operation.matrices, source, target);
    else if (operation.kind === 'underlay') {
      const front = cropped(stores[operation.front.store], operation.front, to);
      underlay(front, packRgba(operation.color), source, target);
    } else (operation.kind === 'sum' ? gatherSum : gatherMax)(pass, operation.taps, source, target);
    stores[to.store] = target;
  }
  return stores[Store.Output] as Int32Array<ArrayBuffer>;
}

function cropped(pixels: Int32Array, plane: Plane, area: Plane): Int32Array {
  if (plane.contains(area) && area.contains(plane)) return pixels;
  const copy = new Int32Array(area.width * area.height);
  const left = Math.max(plane.left, area.left);
  const length = Math.min(plane.right, area.right) - left;
  for (let y = Math.max(plane.top, area.top); length > 0 && y < Math.min(plane.bottom, area.bottom); y++) {
    const start = (y - plane.top) * plane.width + left - plane.left;
    copy.set(pixels.subarray(start, start + length), (y - area.top) * area.width + left - area.left);
  }
  return copy;
}

const even = (pixel: number, weight: number): number => Math.imul(pixel & PAIR, weight);
const odd = (pixel: number, weight: number): number => Math.imul((pixel >> 8) & PAIR, weight);
const join = (evens: number, odds: number): number =>
  (((evens + HALVES) >> 8) & PAIR) | ((odds + HALVES) & ~PAIR);

function resample(pass: Pass, operation: Resample, source: Int32Array, target: Int32Array): void {
  const { width, height } = pass.to;
  const stride = pass.reads.width;
  const startX = Math.floor(firstSampleX(pass, operation) * FIXED_ONE);
  const stepX = operation.scaleX * FIXED_ONE;
  let v = Math.floor(firstSampleY(pass, operation) * FIXED_ONE);
  for (let y = 0, to = 0; y < height; y++, v += operation.scaleY * FIXED_ONE) {
    const down = (v >> 8) & 255;
    for (let x = 0, u = startX; x < width; x++, u += stepX) {
      const at = (v >> 16) * stride + (u >> 16);
      const right = (u >> 8) & 255;
      const ofC = ((FULL_WEIGHT - right) * down + 128) >> 8;
      const ofD = (right * down + 128) >> 8;
      const ofA = FULL_WEIGHT - right - ofC;
      const ofB = right - ofD;
      const a = source[at];
      const b = source[at + 1];
      const c = source[at + stride];
      const d = source[at + stride + 1];
      target[to++] = join(
        even(a, ofA) + even(b, ofB) + even(c, ofC) + even(d, ofD),
        odd(a, ofA) + odd(b, ofB) + odd(c, ofC) + odd(d, ofD),
      );
    }
  }
}

/** For each tap, how far into the source it lies from the target's own place there. */
function offsetsOf({ to, reads }: Pass, taps: Taps): Int32Array {
  return new Int32Array(taps.length / 3).map(
    (_, tap) => (taps[tap * 3 + 1] + to.top - reads.top) * reads.width + taps[tap * 3] + to.left - reads.left,
  );
}

function gatherSum(pass: Pass, taps: Taps, source: Int32Array, target: Int32Array): void {
  const { width, height } = pass.to;
  const offsets = offsetsOf(pass, taps);
  for (let y = 0, to = 0; y < height; y++) {
    for (let at = y * pass.reads.width, end = at + width; at < end; at++) {
      let evens = 0;
      let odds = 0;
      for (let tap = 0; tap < offsets.length; tap++) {
        const pixel = source[at + offsets[tap]];
        evens = (evens + even(pixel, taps[tap * 3 + 2])) | 0;
        odds = (odds + odd(pixel, taps[tap * 3 + 2])) | 0;
      }
      target[to++] = join(evens, odds);
    }
  }
}

/** Only its alpha is ever used. */
function gatherMax(pass: Pass, taps: Taps, source: Int32Array, target: Int32Array): void {
  const { width, height } = pass.to;
  const offsets = offsetsOf(pass, taps);
  for (let y = 0, to = 0; y < height; y++) {
    for (let at = y * pass.reads.width, end = at + width; at < end; at++) {
      let most = 0;
      for (let tap = 0; tap < offsets.length; tap++)
        most = Math.max(most, (source[at + offsets[tap]] >>> 24) * taps[tap * 3 + 2]);
      target[to++] = ((most + 128) >> 8) << 24;
    }
  }
}

function recolor(matrices: Float32Array, source: Int32Array, target: Int32Array): void {
  const color = new Float32Array(4);
  for (let at = 0; at < target.length; at++) {
    const pixel = source[at];
    const opacity = pixel >>> 24;
    if (opacity === 0) continue;
    if (at > 0 && pixel === source[at - 1]) {
      target[at] = target[at - 1];
      continue;
    }
    for (let channel = 0; channel < 3; channel++) color[channel] = ((pixel >> (8 * channel)) & 255) / opacity;
    color[3] = opacity / 255;
    transformColor(matrices, color);
    const alpha = color[3] * 255;
    target[at] =
      (color[0] * alpha + 0.5) |
      ((color[1] * alpha + 0.5) << 8) |
      ((color[2] * alpha + 0.5) << 16) |
      ((alpha + 0.5) << 24);
  }
}

function underlay(front: Int32Array, color: number, source: Int32Array, target: Int32Array): void {
  for (let at = 0; at < target.length; at++) {
    // From 255² parts to 256.
    const share = ((source[at] >>> 24) * (~front[at] >>> 24) * 258 + 32768) >> 16;
    target[at] = front[at] + join(even(color, share), odd(color, share));
  }
}
