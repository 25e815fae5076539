// A network has links by the ten thousand, nearly all of them one solid bar from a sprite to a sprite. Through their
// nodes and looks each would cost dozens of cache misses a frame. So once such a link has been drawn, what it needs lies
// in a row of one array, until anything but its sprites changes. Its look is then stale, and reads the row if it is asked.

import type { Region } from '../../assets/texture.js';
import { newStamp } from '../../render/compose.js';
import { EntryKind, Item, SHAPE_MARGIN, ShapeWord } from '../../render/draw-list.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import { Dependence, type Pen } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import { type End, fromWorldToParentOf, ROUNDING } from './ends.js';
import { type Cap, FARTHEST } from './line-data.js';
import { LONGEST_BAR } from './stroke-shapes.js';

export interface BarLink {
  readonly node: Node;
  readonly ends: readonly (End | null)[];
  readonly points: number[];
  row: number;
  leaveTable(): void;
}

export interface BarStyle {
  width: number;
  cap: Cap;
  /** Packed, and tinted already. */
  color: number;
  /** Above 0, the width is in units of the stage, and the look's margin holds down to this scale. */
  leastScale: number;
}

const enum Cell {
  /** In the parent's space. */
  StartX,
  StartY,
  EndX,
  EndY,
  HalfWidth,
  /** An index into `CAPS`. */
  Cap,
  Rgb,
  /** Up to 255. */
  Opacity,
  LeastScale,
  Count,
}

const CAPS: readonly Cap[] = ['butt', 'square', 'round'];
const ROUND = 2;
const LONGEST_RUN = 64;
/** A matrix that stretches one way by less than this share more than another counts as keeping angles. */
const EVEN = 0.004;

const onStage = new Matrix();
/** Keeps the compiler from dropping the reads. */
const sink = new Int32Array(1);

export class BarTable {
  #cells = new Float64Array(64 * Cell.Count);
  readonly #links: BarLink[] = [];
  readonly #nodes: Node[] = [];
  /** Two for each row. */
  readonly #ends: End[] = [];

  put(link: BarLink, { width, cap, color, leastScale }: BarStyle): void {
    const { node } = link;
    if (link.row < 0) {
      link.row = this.#links.push(link) - 1;
      this.#nodes.push(node);
      this.#ends.push(...(link.ends as End[]));
    }
    const at = link.row * Cell.Count;
    if (at === this.#cells.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.#cells);
      this.#cells = grown;
    }
    const cells = this.#cells;
    cells.set(link.points, at);
    cells[at + Cell.HalfWidth] = width / 2;
    cells[at + Cell.Cap] = CAPS.indexOf(cap);
    cells[at + Cell.Rgb] = color & 0xffffff;
    cells[at + Cell.Opacity] = (255 - (color >>> 24)) * Math.min(1, node.alpha);
    cells[at + Cell.LeastScale] = leastScale;
    node.flags |= Flag.InRuns;
  }

  /** Brings the link's own points up to date. */
  read({ row, points }: BarLink): void {
    for (let cell = Cell.StartX; cell <= Cell.EndY; cell++)
      points[cell] = this.#cells[row * Cell.Count + cell];
  }

  delete(link: BarLink): void {
    const { row } = link;
    const last = this.#links.length - 1;
    this.#cells.copyWithin(row * Cell.Count, last * Cell.Count, (last + 1) * Cell.Count);
    this.#links[row] = this.#links[last];
    this.#links[row].row = row;
    this.#nodes[row] = this.#nodes[last];
    this.#ends.copyWithin(2 * row, 2 * last);
    this.#links.length = this.#nodes.length = last;
    this.#ends.length = 2 * last;
    link.row = -1;
    link.node.flags &= ~Flag.InRuns;
  }

  /** Takes in where the sprites are now, and lets go of the links that have changed otherwise. */
  follow(): void {
    const cells = this.#cells;
    const nodes = this.#nodes;
    const ends = this.#ends;
    for (let row = 0; row < nodes.length; row++) {
      if (row % LONGEST_RUN === 0) prefetch(nodes, row, Math.min(nodes.length, row + LONGEST_RUN));
      const node = nodes[row];
      const start = ends[2 * row];
      const end = ends[2 * row + 1];
      start.locate();
      end.locate();
      const { a, b, c, d, x, y } = fromWorldToParentOf(node);
      const startX = a * start.x + c * start.y + x;
      const startY = b * start.x + d * start.y + y;
      const endX = a * end.x + c * end.y + x;
      const endY = b * end.x + d * end.y + y;
      const size = Math.abs(startX) + Math.abs(startY) + Math.abs(endX) + Math.abs(endY);
      if (!(node.flags & Flag.InRuns && size < FARTHEST)) {
        this.#links[row--].leaveTable();
        continue;
      }
      const at = row * Cell.Count;
      const shift =
        Math.abs(startX - cells[at + Cell.StartX]) +
        Math.abs(startY - cells[at + Cell.StartY]) +
        Math.abs(endX - cells[at + Cell.EndX]) +
        Math.abs(endY - cells[at + Cell.EndY]);
      if (shift <= ROUNDING * (1 + size)) continue;
      node.touch(Flag.LookStale);
      node.flags |= Flag.InRuns;
      cells[at + Cell.StartX] = startX;
      cells[at + Cell.StartY] = startY;
      cells[at + Cell.EndX] = endX;
      cells[at + Cell.EndY] = endY;
    }
  }

  /** As `DrawnLook.drawRun`, for the link in this row and the siblings that are in the rows after it. */
  draw(
    pen: Pen,
    siblings: readonly Node[],
    from: number,
    limit: number,
    inherited: number,
    row: number,
  ): number {
    const { matrix, clip, state, alpha } = pen.space;
    const { a, b, c, d, x, y } = matrix;
    const { left, top, right, bottom } = clip;
    const area = Math.abs(a * d - b * c);
    if (!(a * a + b * b + c * c + d * d < (2 + EVEN * EVEN) * area)) return from;
    const scale = Math.sqrt(area);
    const last = Math.min(limit, from + LONGEST_RUN);
    pen.reserve(2 * (last - from));
    prefetch(siblings, from, last);
    const { floats, words } = pen.list;
    const region = (solidFrame().region as Region).id;
    const cells = this.#cells;
    const nodes = this.#nodes;
    let stageScale = 0;
    let index = from;
    for (; index < last && row < nodes.length; index++, row++) {
      const node = siblings[index];
      const flags = node.flags | inherited;
      const slot = pen.cursor;
      const staysPut = !inherited && (flags & Flag.Changes ? node.start > slot : node.start >= slot);
      if (node !== nodes[row] || !(flags & Flag.InRuns) || (index > from && staysPut)) break;

      const at = row * Cell.Count;
      let half = cells[at + Cell.HalfWidth] * scale;
      if (cells[at + Cell.LeastScale] > 0) {
        stageScale ||= scaleOnStage(node.parent as Node);
        if (!(stageScale >= cells[at + Cell.LeastScale])) break;
        pen.dependence |= Dependence.Zoom;
        half /= stageScale;
      }
      const acrossX = cells[at + Cell.EndX] - cells[at + Cell.StartX];
      const acrossY = cells[at + Cell.EndY] - cells[at + Cell.StartY];
      const middleX = cells[at + Cell.StartX] + acrossX / 2;
      const middleY = cells[at + Cell.StartY] + acrossY / 2;
      const alongX = a * acrossX + c * acrossY;
      const alongY = b * acrossX + d * acrossY;
      const length = Math.sqrt(alongX * alongX + alongY * alongY);
      if (!(length > 1e-3 && length + half < LONGEST_BAR)) break;

      node.flags &= ~Flag.Changes;
      node.start = slot;
      node.span = 2;
      if (flags & Flag.Restacked) node.stamp = newStamp();
      const cap = cells[at + Cell.Cap];
      const halfLength = length / 2 + (cap > 0 ? half : 0);
      const cos = alongX / length;
      const sin = alongY / length;
      const halfA = cos * (halfLength + SHAPE_MARGIN);
      const halfB = sin * (halfLength + SHAPE_MARGIN);
      const halfC = -sin * (half + SHAPE_MARGIN);
      const halfD = cos * (half + SHAPE_MARGIN);
      const centreX = a * middleX + c * middleY + x;
      const centreY = b * middleX + d * middleY + y;
      const reachX = Math.abs(halfA) + Math.abs(halfC);
      const reachY = Math.abs(halfB) + Math.abs(halfD);
      if (
        !(
          centreX + reachX > left &&
          centreX - reachX < right &&
          centreY + reachY > top &&
          centreY - reachY < bottom
        )
      ) {
        pen.skipTo(slot + 2);
        continue;
      }

      const item = slot * Item.Words;
      const next = item + Item.Words;
      const blend = (flags & Flag.Blend) >> Flag.BlendShift;
      const color = ((cells[at + Cell.Opacity] * alpha + 0.5) << 24) | cells[at + Cell.Rgb];
      if (blend) pen.list.blends |= 1 << blend;
      floats[item + Item.A] = 2 * halfA;
      floats[item + Item.B] = 2 * halfB;
      floats[item + Item.C] = 2 * halfC;
      floats[item + Item.D] = 2 * halfD;
      floats[item + Item.X] = centreX - halfA - halfC;
      floats[item + Item.Y] = centreY - halfB - halfD;
      words[item + Item.Region] = region;
      words[item + Item.Color] = words[next + ShapeWord.Stroke] = words[next + ShapeWord.Overlap] = color;
      words[item + Item.State] = state | blend | EntryKind.Shape;
      words[item + Item.Stamp] = node.stamp;
      floats[next + ShapeWord.HalfWidth] = halfLength;
      floats[next + ShapeWord.HalfHeight] = half;
      floats[next + ShapeWord.RadiusX] = floats[next + ShapeWord.RadiusY] = cap === ROUND ? half : 0;
      floats[next + ShapeWord.LineX] = floats[next + ShapeWord.LineY] = 0;
      words[next + Item.Region] = words[next + Item.State] = 0;
      pen.wrote(2);
    }
    return index;
  }
}

/** As scene/prefetch.ts, for the nodes alone. */
function prefetch(nodes: readonly Node[], from: number, to: number): void {
  let sum = 0;
  for (let i = from; i < to; i++) sum ^= nodes[i].flags ^ nodes[i].index;
  sink[0] = sum;
}

function scaleOnStage(node: Node): number {
  const { a, b, c, d } = stageMatrix(node, onStage);
  return Math.sqrt(Math.abs(a * d - b * c));
}
