// What a draw list should look like, worked out a pixel at a time in floating point.
import { regions } from '../../../src/worker/assets/texture.js';
import {
  Blend,
  DrawList,
  EntryKind,
  Item,
  SHAPE_MARGIN,
  ShapeWord,
  State,
} from '../../../src/worker/render/draw-list.js';

/** A centre this close to an edge, in pixels, may fall on either side of it. */
const DOUBT = 2e-3;

/** Premultiplied channels from 0 to 1. A pixel that rounding could decide either way is NaN. */
export function paintReference(list) {
  const pixels = Array.from({ length: list.width * list.height }, () => unpack(list.background));
  for (let slot = 0; slot < list.count; slot++) {
    const at = slot * Item.Words;
    const region = regions[list.words[at + Item.Region]];
    if (!region) continue;
    const [a, b, c, d, x, y] = list.floats.subarray(at, at + 6);
    const matrix = { a, b, c, d, x, y };
    const state = list.words[at + Item.State];
    const clip = list.clips[state >> State.ClipShift];
    const tint = unpack(list.words[at + Item.Color]);
    const isShape = (state & State.KindMask) === EntryKind.Shape;
    const texels = texelsOf(region.texture.source);
    for (let index = 0; index < pixels.length; index++) {
      const px = (index % list.width) + 0.5;
      const py = Math.floor(index / list.width) + 0.5;
      const depth = Math.min(isShape ? 1 : depthIn(matrix, px, py), depthInClip(clip, px, py));
      if (depth < -DOUBT) continue;
      const color = isShape
        ? shade(list, at, unitPosition(matrix, px, py))
        : sample(region, texels, matrix, px, py, state & State.Nearest).map((value, i) => value * tint[i]);
      const cover = coverOfClip(clip, px, py);
      const source = color.map((value) => (depth < DOUBT ? Number.NaN : value * cover));
      pixels[index] = blend(state & State.BlendMask, source, pixels[index]);
    }
  }
  return pixels;
}

function unpack(argb) {
  return premultiplied([(argb >> 16) & 255, (argb >> 8) & 255, argb & 255, argb >>> 24]);
}

export function premultiplied([r, g, b, a]) {
  return [(r * a) / 255 ** 2, (g * a) / 255 ** 2, (b * a) / 255 ** 2, a / 255];
}

function texelsOf(source) {
  if (source instanceof DrawList) return paintReference(source);
  return Array.from({ length: source.width * source.height }, (_, i) =>
    premultiplied(source.data.subarray(i * 4, i * 4 + 4)),
  );
}

function unitPosition({ a, b, c, d, x, y }, px, py) {
  const area = a * d - b * c;
  return [(d * (px - x) - c * (py - y)) / area, (a * (py - y) - b * (px - x)) / area];
}

/** The distance between each pair of opposite edges. */
function thickness({ a, b, c, d }) {
  const area = Math.abs(a * d - b * c);
  return [area / Math.hypot(c, d), area / Math.hypot(a, b)];
}

/** How far inside the quad a point is, in pixels. */
function depthIn(matrix, px, py) {
  if (matrix.a * matrix.d === matrix.b * matrix.c) return -1;
  const [u, v] = unitPosition(matrix, px, py);
  const [across, down] = thickness(matrix);
  return Math.min(Math.min(u, 1 - u) * across, Math.min(v, 1 - v) * down);
}

function depthInClip(clip, px, py) {
  if (!clip) return 1;
  let depth = Math.min(px - clip.left, clip.right - px, py - clip.top, clip.bottom - py);
  for (let turn = clip.turned; turn; turn = turn.parent) depth = Math.min(depth, depthIn(turn, px, py));
  return depth;
}

function coverOfClip(clip, px, py) {
  let cover = 1;
  for (let turn = clip?.turned; turn; turn = turn.parent) {
    if (!turn.rounding) continue;
    const { halfWidth, halfHeight, radiusX, radiusY } = turn.rounding;
    const half = [halfWidth, halfHeight];
    cover *= coverOf(fromCentre(unitPosition(turn, px, py), half), half, [radiusX, radiusY]);
  }
  return cover;
}

const fromCentre = (unit, half) =>
  unit.map((value, axis) => Math.abs(2 * value - 1) * (half[axis] + SHAPE_MARGIN));

function sample(region, texels, matrix, px, py, nearest) {
  const clamp = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
  const texel = (u, v) =>
    texels[
      (region.y + clamp(v, region.height)) * region.texture.source.width + region.x + clamp(u, region.width)
    ];
  const [unitU, unitV] = unitPosition(matrix, px, py);
  const u = unitU * region.width;
  const v = unitV * region.height;
  if (nearest) {
    const onTie = [u, v].some((value) => Math.abs(value - Math.round(value)) < 2e-4);
    return texel(u, v).map((value) => (onTie ? Number.NaN : value));
  }
  const fractionU = u - 0.5 - Math.floor(u - 0.5);
  const fractionV = v - 0.5 - Math.floor(v - 0.5);
  const mix = (from, to, amount) => from.map((value, channel) => value + (to[channel] - value) * amount);
  const along = (row) => mix(texel(u - 0.5, row), texel(u + 0.5, row), fractionU);
  return mix(along(v - 0.5), along(v + 0.5), fractionV);
}

/** The colour of the shape whose words start at `at`, at a place in its quad. */
function shade({ floats, words }, at, unit) {
  const next = at + Item.Words;
  const pair = (word) => [floats[next + word], floats[next + word + 1]];
  const [half, radii, line] = [ShapeWord.HalfWidth, ShapeWord.RadiusX, ShapeWord.LineX].map(pair);
  const point = fromCentre(unit, half);
  const [outer, middle, inner] = [0, 0.5, 1].map((share) => {
    const inset = (length, axis) => Math.max(0, length - share * line[axis]);
    return coverOf(point, half.map(inset), radii.map(inset));
  });
  const [stroke, overlap, fill] = [next + ShapeWord.Stroke, next + ShapeWord.Overlap, at + Item.Color].map(
    (word) => unpack(words[word]),
  );
  const within = Math.max(middle, inner);
  return fill.map(
    (value, i) => stroke[i] * Math.max(0, outer - within) + overlap[i] * (within - inner) + value * inner,
  );
}

function coverOf(point, half, radii) {
  const [x, y] = point.map((p, axis) => Math.max(0, Math.min(half[axis] - p + 0.5, 1, 2 * half[axis])));
  if (radii.includes(0)) return x * y;
  const k = point.map((p, axis) => Math.max(p - half[axis] + radii[axis], 0) / radii[axis]);
  const length = Math.hypot(...k);
  if (length === 0) return x * y;
  const outside = ((length - 1) * length) / Math.hypot(k[0] / radii[0], k[1] / radii[1]);
  return Math.max(0, Math.min(x * y, 0.5 - outside));
}

function blend(mode, source, backdrop) {
  return source.map((s, channel) => {
    const d = backdrop[channel];
    if (mode === Blend.Add) return Math.min(1, s + d);
    if (mode === Blend.Screen) return s + d - s * d;
    if (mode === Blend.Multiply) return s * d + s * (1 - backdrop[3]) + d * (1 - source[3]);
    return s + d * (1 - source[3]);
  });
}
