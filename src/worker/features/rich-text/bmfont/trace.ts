// A glyph's outline, from its pixels. A distance field is sharp at any zoom that way on every renderer, with no shader,
// and any bitmap font can be stroked or take a gradient.

import { median } from './encoding.js';
import type { Pixels } from './png.js';

type Point = readonly [x: number, y: number];
/** In texels of the cell. Those around ink all turn one way, and those around holes the other. */
export type Polygon = Point[];

const EDGE = 127.5;
/** Steps for each texel that an edge passes through. */
const FINE = 4;
/** In texels: how far a polygon may stray from the points that were found. */
const TOLERANCE = 0.01;

/** Each row's stretches of solid texels. */
export function traceSquares({ data, width, height }: Pixels): Polygon[] {
  const polygons: Polygon[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const start = x;
      while (x < width && data[(y * width + x) * 4 + 3] > EDGE) x++;
      if (x > start)
        polygons.push([
          [start, y],
          [x, y],
          [x, y + 1],
          [start, y + 1],
        ]);
    }
  }
  return polygons;
}

/** Where the median of three channels, each filtered linearly, crosses the middle. By marching squares. */
export function traceEdges({ data, width, height }: Pixels, channels: readonly number[]): Polygon[] {
  // Only small glyphs need the fine steps.
  const fine = Math.max(width, height) > 256 ? 1 : FINE;
  // With a clear border, so that every outline closes.
  const stride = width + 3;
  const planes = channels.map((channel) => {
    const plane = new Uint8Array(stride * (height + 3));
    for (let y = 0; y < height; y++)
      for (let x = 0; x < width; x++) plane[(y + 1) * stride + x + 1] = data[(y * width + x) * 4 + channel];
    return plane;
  });
  const filtered = (plane: Uint8Array, at: number, u: number, v: number): number =>
    (plane[at] * (1 - u) + plane[at + 1] * u) * (1 - v) +
    (plane[at + stride] * (1 - u) + plane[at + stride + 1] * u) * v;
  const levels = new Float32Array((fine + 1) ** 2);
  const links = new Links(stride * fine, fine);

  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      const at = y * stride + x;
      let inside = 0;
      let outside = 0;
      for (const plane of planes) {
        if (Math.min(plane[at], plane[at + 1], plane[at + stride], plane[at + stride + 1]) > EDGE) inside++;
        if (Math.max(plane[at], plane[at + 1], plane[at + stride], plane[at + stride + 1]) < EDGE) outside++;
      }
      if (inside > 1 || outside > 1) continue;
      for (let i = 0; i < levels.length; i++) {
        const u = (i % (fine + 1)) / fine;
        const v = Math.floor(i / (fine + 1)) / fine;
        levels[i] = median(
          filtered(planes[0], at, u, v),
          filtered(planes[1], at, u, v),
          filtered(planes[2], at, u, v),
        );
      }
      links.march(levels, x * fine, y * fine);
    }
  }
  return links.loops().map((loop) => sharpen(simplify(loop), 2 / fine));
}

/** Clockwise. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** The pieces of outline, each from one side of a small square to another. */
class Links {
  /** By the side that it starts on. */
  readonly #pieces = new Map<number, { point: Point; next: number }>();
  readonly #columns: number;
  readonly #fine: number;

  constructor(columns: number, fine: number) {
    this.#columns = columns;
    this.#fine = fine;
  }

  /** Takes the levels at the corners of one texel's squares. */
  march(levels: Float32Array, left: number, top: number): void {
    const fine = this.#fine;
    for (let y = 0; y < fine; y++) {
      for (let x = 0; x < fine; x++) {
        const at = y * (fine + 1) + x;
        const a = levels[at];
        const b = levels[at + 1];
        const c = levels[at + fine + 2];
        const d = levels[at + fine + 1];
        if (Math.max(a, b, c, d) > EDGE && Math.min(a, b, c, d) <= EDGE)
          this.#cross([a, b, c, d], left + x, top + y);
      }
    }
  }

  loops(): Polygon[] {
    const pieces = this.#pieces;
    const loops: Polygon[] = [];
    for (const start of pieces.keys()) {
      const loop: Polygon = [];
      for (let side = start, piece = pieces.get(side); piece; side = piece.next, piece = pieces.get(side)) {
        pieces.delete(side);
        loop.push(piece.point);
      }
      loops.push(loop);
    }
    return loops;
  }

  /** Links each side on which a walk around the square enters the ink to the next on which it leaves. */
  #cross(corners: number[], x: number, y: number): void {
    const isInside = (corner: number) => corners[corner % 4] > EDGE;
    const sideOf = (side: number) =>
      ((y + +(side % 4 === 2)) * this.#columns + x + +(side % 4 === 1)) * 2 + (side % 2);
    for (let side = 0; side < 4; side++) {
      if (isInside(side) || !isInside(side + 1)) continue;
      let exit = side + 1;
      while (isInside(exit + 1)) exit++;
      const share = (EDGE - corners[side]) / (corners[(side + 1) % 4] - corners[side]);
      const [from, to] = [CORNERS[side], CORNERS[(side + 1) % 4]];
      // The first level is that of the border's centre, half a texel before the cell.
      const along = (axis: number, start: number) =>
        (start + from[axis] + (to[axis] - from[axis]) * share) / this.#fine - 0.5;
      this.#pieces.set(sideOf(side), { point: [along(0, x), along(1, y)], next: sideOf(exit) });
    }
  }
}

const distance = ([ax, ay]: Point, [bx, by]: Point): number => Math.hypot(bx - ax, by - ay);
/** Twice the area of the triangle, with a sign. */
const turn = ([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): number =>
  (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);

/** Douglas and Peucker's way, starting from two opposite points. */
function simplify(loop: Polygon): Polygon {
  const half = loop.length >> 1;
  const kept = new Set([0, half]);
  const stretches = [
    [0, half],
    [half, loop.length],
  ];
  for (const [first, last] of stretches) {
    const [from, to] = [loop[first], loop[last % loop.length]];
    let farthest = -1;
    let most = TOLERANCE * distance(from, to);
    for (let at = first + 1; at < last; at++) {
      const away = Math.abs(turn(from, to, loop[at]));
      if (away > most) [farthest, most] = [at, away];
    }
    if (farthest < 0) continue;
    kept.add(farthest);
    stretches.push([first, farthest], [farthest, last]);
  }
  return loop.filter((_, at) => kept.has(at));
}

/** Marching cuts corners. Where only a stub lies between two long sides, this extends them until they meet. */
function sharpen(loop: Polygon, stub: number): Polygon {
  const pointAt = (at: number) => loop[at % loop.length];
  const longSides = [...loop.keys()].filter((at) => distance(loop[at], pointAt(at + 1)) > stub);
  if (longSides.length < 3) return loop;
  return longSides.flatMap((side, index) => {
    const next = longSides[index + 1] ?? longSides[0] + loop.length;
    const between = Array.from({ length: next - side }, (_, i) => pointAt(side + 1 + i));
    const [a, b, c, d] = [side, side + 1, next, next + 1].map(pointAt);
    const share = turn(c, d, a) / (turn(c, d, a) - turn(c, d, b));
    const corner: Point = [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
    return between.every((point) => distance(point, corner) < stub) ? [corner] : between;
  });
}
