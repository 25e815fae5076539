import type { Frame } from '../../assets/frame.js';
import type { Region } from '../../assets/texture.js';
import { Bounds, type Edges } from '../../scene/bounds.js';

/** The floats of one corner: device pixels, then fractions of the frame's stored pixels. */
export const enum Corner {
  X,
  Y,
  U,
  V,
  Floats,
}

export const TRIANGLE_FLOATS = 3 * Corner.Floats;

/** The grid that every rasterizer keeps. On it, the side of an edge that a pixel lies on is worked out exactly. */
const SUBPIXELS = 16;
/** A triangle that reaches farther past the clip is cut, which keeps its corners within the grid's range. */
const GUARD_BAND = 2048;
/** What rounding leaves of a corner outside the stored pixels is not worth a cut. */
const HAIR = 1e-5;

/** Each of eight cuts can add a corner to a triangle. */
const POLYGON_FLOATS = 11 * Corner.Floats;
let polygon = new Float64Array(POLYGON_FLOATS);
let spare = new Float64Array(POLYGON_FLOATS);

/**
 * Triangles as every renderer takes them: placed, cut to the pixels that their frame stores, and on one grid.
 * Each covers the pixels whose centres lie in it or on its left edge, so neighbours neither part nor overlap.
 */
export class Triangles {
  floats = new Float32Array(8 * TRIANGLE_FLOATS);
  /** The floats in use. */
  length = 0;
  readonly bounds = new Bounds();
  /** For the caller to fill before `add`, with u and v in fractions of the upright, untrimmed frame. */
  readonly next = new Float64Array(TRIANGLE_FLOATS);
  /** Goes up whenever they are written again. */
  version = 0;

  #frame!: Frame;
  readonly #least = Float64Array.of(0, 0, 0, 0);
  readonly #most = Float64Array.of(0, 0, 1, 1);

  begin(frame: Frame, clip: Edges): void {
    this.version++;
    this.length = 0;
    this.bounds.clear();
    this.#frame = frame;
    this.#least[Corner.X] = clip.left - GUARD_BAND;
    this.#least[Corner.Y] = clip.top - GUARD_BAND;
    this.#most[Corner.X] = clip.right + GUARD_BAND;
    this.#most[Corner.Y] = clip.bottom + GUARD_BAND;
  }

  /** Adds what shows of `next`. */
  add(): void {
    if (!this.#takeNext()) return;
    let end: number = TRIANGLE_FLOATS;
    let isCut = false;
    for (let axis = 0; axis < Corner.Floats; axis++) {
      const least = Math.min(polygon[axis], polygon[axis + 4], polygon[axis + 8]);
      const most = Math.max(polygon[axis], polygon[axis + 4], polygon[axis + 8]);
      isCut ||= least < this.#least[axis] - HAIR || most > this.#most[axis] + HAIR;
      if (isCut) end = cut(cut(end, axis, this.#least[axis], 1), axis, this.#most[axis], -1);
    }
    for (let at = 0; at < end; at += Corner.Floats) {
      const y = Math.round(polygon[at + Corner.Y] * SUBPIXELS) / SUBPIXELS;
      polygon[at + Corner.X] = Math.round(polygon[at + Corner.X] * SUBPIXELS) / SUBPIXELS;
      // Rasterizers disagree on which side owns a level edge through the centres of a row.
      polygon[at + Corner.Y] = y - Math.floor(y) === 0.5 ? y - 1 / SUBPIXELS : y;
    }
    for (let at = 2 * Corner.Floats; at < end; at += Corner.Floats) this.#push(at - Corner.Floats, at);
  }

  /** The copy of the frame that is nearest above the mean size at which the triangles show it. */
  level(nearest: boolean): Region {
    const { floats } = this;
    const frame = this.#frame;
    const region = frame.region as Region;
    if (region.texture.repaints || (nearest && !frame.scalable)) return region;
    let across = 0;
    let down = 0;
    let area = 0;
    for (let at = 0; at < this.length; at += TRIANGLE_FLOATS) {
      const x1 = floats[at + 4] - floats[at];
      const y1 = floats[at + 5] - floats[at + 1];
      const u1 = floats[at + 6] - floats[at + 2];
      const v1 = floats[at + 7] - floats[at + 3];
      const x2 = floats[at + 8] - floats[at];
      const y2 = floats[at + 9] - floats[at + 1];
      const u2 = floats[at + 10] - floats[at + 2];
      const v2 = floats[at + 11] - floats[at + 3];
      across += Math.sqrt((x1 * v2 - x2 * v1) ** 2 + (y1 * v2 - y2 * v1) ** 2);
      down += Math.sqrt((x1 * u2 - x2 * u1) ** 2 + (y1 * u2 - y2 * u1) ** 2);
      area += Math.abs(u1 * v2 - u2 * v1);
    }
    if (area === 0) return region;
    const least = frame.scalable ? -16 : 0;
    const halvingsAcross = halvings((area * region.width) / across, least);
    return frame.level(halvingsAcross, halvings((area * region.height) / down, least)) ?? region;
  }

  /** Copies `next` to the polygon, with u and v as the frame is stored. False if it is not finite. */
  #takeNext(): boolean {
    const { next } = this;
    const { trimX, trimY, trimWidth, trimHeight, turns } = this.#frame;
    let sum = 0;
    for (let at = 0; at < TRIANGLE_FLOATS; at += Corner.Floats) {
      let u = (next[at + Corner.U] - trimX) / trimWidth;
      let v = (next[at + Corner.V] - trimY) / trimHeight;
      for (let turn = 0; turn < turns; turn++) {
        const upright = u;
        u = 1 - v;
        v = upright;
      }
      polygon[at + Corner.X] = next[at + Corner.X];
      polygon[at + Corner.Y] = next[at + Corner.Y];
      polygon[at + Corner.U] = u;
      polygon[at + Corner.V] = v;
      sum += next[at + Corner.X] + next[at + Corner.Y] + u + v;
    }
    return Number.isFinite(sum);
  }

  /** Keeps the triangle of the polygon's first corner and these two, unless it is flat. */
  #push(second: number, third: number): void {
    const area =
      (polygon[second] - polygon[0]) * (polygon[third + 1] - polygon[1]) -
      (polygon[third] - polygon[0]) * (polygon[second + 1] - polygon[1]);
    if (!(Math.abs(area) > 0)) return;
    if (this.length === this.floats.length) {
      const floats = new Float32Array(this.length * 2);
      floats.set(this.floats);
      this.floats = floats;
    }
    this.#pushCorner(0);
    this.#pushCorner(second);
    this.#pushCorner(third);
  }

  #pushCorner(at: number): void {
    const { floats, bounds } = this;
    for (let axis = 0; axis < Corner.Floats; axis++) floats[this.length++] = polygon[at + axis];
    bounds.left = Math.min(bounds.left, Math.floor(polygon[at + Corner.X]));
    bounds.top = Math.min(bounds.top, Math.floor(polygon[at + Corner.Y]));
    bounds.right = Math.max(bounds.right, Math.ceil(polygon[at + Corner.X]));
    bounds.bottom = Math.max(bounds.bottom, Math.ceil(polygon[at + Corner.Y]));
  }
}

/** Snapping to the grid must not tip a scale of just a half to the other level. */
const halvings = (texelsPerPixel: number, least: number): number =>
  Math.min(16, Math.max(least, Math.floor(Math.log2(texelsPerPixel) + 0.01))) | 0;

/** Keeps the side of the polygon that `sign` points to from `limit`, and gives its new end. */
function cut(end: number, axis: Corner, limit: number, sign: number): number {
  let kept = 0;
  for (let at = 0, before = end - Corner.Floats; at < end; before = at, at += Corner.Floats) {
    const isIn = (polygon[at + axis] - limit) * sign >= -HAIR;
    if (isIn !== (polygon[before + axis] - limit) * sign >= -HAIR) {
      // Always from the inner end, so that both triangles along an edge find the very same point.
      const inner = isIn ? at : before;
      const outer = isIn ? before : at;
      const share = Math.max(
        0,
        (limit - polygon[inner + axis]) / (polygon[outer + axis] - polygon[inner + axis]),
      );
      for (let i = 0; i < Corner.Floats; i++)
        spare[kept++] = polygon[inner + i] + (polygon[outer + i] - polygon[inner + i]) * share;
    }
    if (isIn) for (let i = 0; i < Corner.Floats; i++) spare[kept++] = polygon[at + i];
  }
  const result = spare;
  spare = polygon;
  polygon = result;
  return kept;
}
