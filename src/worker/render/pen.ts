import { type Color, packColor } from '../../shared/color.js';
import { Column } from '../../shared/props.js';
import type { Frame } from '../assets/frame.js';
import type { Region } from '../assets/texture.js';
import { Box } from '../scene/geometry.js';
import type { Look } from '../scene/look.js';
import { Matrix } from '../scene/matrix.js';
import { Flag, Node } from '../scene/node.js';
import { placeQuad } from '../scene/placement.js';
import { Cell, ROW_MASK } from '../scene/rows.js';
import { Blend, type Clip, type DrawList, Item, State } from './draw-list.js';

/** Every look is one of these. The scene knows only the rest of it. */
export interface DrawnLook extends Look {
  /** Writes the look's items. `pen.box` holds the node's rectangle. */
  draw(pen: Pen): void;
  /**
   * For a node that is `InRuns`. Does all that `compose` would for `siblings[from]` and any like it that follow, up to
   * `limit`. Returns the index of the first that it left.
   */
  drawRun?(pen: Pen, siblings: readonly Node[], from: number, limit: number, inherited: number): number;
}

/** Changes no slot's number, but shows the compiler that sums with it cannot overflow. */
const SLOT_MASK = 0x3ffffff;

/** A squared scale within this share of a level's counts as that level's, so that turning cannot switch levels. */
const HAIR = 1e-4;

/** What items can follow besides their own nodes. A cached group must watch those things for them. */
export const enum Dependence {
  /** The camera's. */
  Zoom = 1,
  /** Where their ancestors are. */
  Place = 2,
}

/** Where a pen draws: what a node hands down to its own look and to its children. */
export class Space {
  /** To device pixels. */
  readonly matrix = new Matrix();
  alpha = 1;
  /** The `State` word of the items. */
  state = 0;
  /** The innermost clip, or the list's own edges. Nothing outside its box needs drawing. */
  clip: Clip = { left: 0, top: 0, right: 0, bottom: 0, turned: null };
}

/**
 * Writes items into a draw list, slot after slot. Numbers reach its inner steps through fields, since a
 * fractional argument to a function that is not inlined is an allocation.
 */
export class Pen {
  space = new Space();
  /** The rectangle of the node being drawn, in its own space. */
  readonly box = new Box();
  /** For `frame`. */
  tint: Color = 0xffffff;
  stamp = 0;
  /** The next slot. */
  cursor = 0;
  /** The `Dependence`s of all that it has drawn. */
  dependence = 0;

  /** Stands in for a frame over a rectangle. */
  readonly #standIn = new Node();
  readonly #single = [this.#standIn];
  readonly #rectangle = new Box();
  /** The slots written since the list was last told. */
  #runStart = 0;
  #runEnd = 0;

  constructor(readonly list: DrawList) {}

  reserve(items: number): void {
    this.list.reserve(this.cursor + items);
  }

  /** Draws a frame over a rectangle of the current space. Takes one slot. */
  frame(frame: Frame, left: number, top: number, width: number, height: number): void {
    const rectangle = this.#rectangle;
    rectangle.left = left;
    rectangle.top = top;
    rectangle.width = width;
    rectangle.height = height;
    this.cover(frame, rectangle);
  }

  /** As `frame`. */
  cover(frame: Frame, { left, top, width, height }: Box): void {
    const { stamp } = this;
    const standIn = this.#standIn;
    const { block, row } = standIn;
    const texture = frame.region?.texture;
    standIn.frame = frame;
    block[row + Cell.A] = width;
    block[row + Cell.B] = block[row + Cell.C] = 0;
    block[row + Cell.D] = height;
    block[row + Column.X] = left;
    block[row + Column.Y] = top;
    block[row + Column.AnchorX] = block[row + Column.AnchorY] = 0;
    standIn.tint = this.tint;
    standIn.stamp = texture?.repaints ? (stamp + texture.version * 7919) & 0x3fffffff : stamp;
    this.reserve(1);
    this.#single[0] = standIn;
    this.quads(this.#single, 0, 1);
  }

  /** Places and draws a node that stands in for one thing after another. Takes one reserved slot. */
  sprite(standIn: Node): void {
    standIn.stamp = this.stamp;
    placeQuad(standIn);
    this.#single[0] = standIn;
    this.quads(this.#single, 0, 1);
  }

  /**
   * Draws plain nodes that have been placed, as children of the current space. Each takes one reserved slot. This is
   * the engine's hottest path, so it takes many at a time and reads what they share once.
   */
  quads(nodes: readonly Node[], from: number, to: number): void {
    const { matrix, clip, state, alpha: outerAlpha } = this.space;
    const { a: outerA, b: outerB, c: outerC, d: outerD, x: outerX, y: outerY } = matrix;
    const { left: clipLeft, top: clipTop, right: clipRight, bottom: clipBottom } = clip;
    const { floats, words } = this.list;
    const plainColor = ((outerAlpha * 255 + 0.5) << 24) | 0xffffff;
    const first = this.cursor;
    for (let index = from; index < to; index++) {
      const node = nodes[index];
      const { frame, block, tint, flags } = node;
      const row = node.row & ROW_MASK;
      const slot = (first + index - from) & SLOT_MASK;
      const region = frame === null ? null : frame.region;
      if (frame === null || region === null || flags & Flag.Hidden) {
        this.#blank(slot);
        continue;
      }
      const acrossX = block[row + Cell.A];
      const acrossY = block[row + Cell.B];
      const downX = block[row + Cell.C];
      const downY = block[row + Cell.D];
      let a = outerA * acrossX + outerC * acrossY;
      let b = outerB * acrossX + outerD * acrossY;
      let c = outerA * downX + outerC * downY;
      let d = outerB * downX + outerD * downY;

      // From the anchor to the corner of the stored pixels, and then to their size.
      const anchorX = block[row + Column.AnchorX];
      const anchorY = block[row + Column.AnchorY];
      let { trimX, trimY, trimWidth, trimHeight } = frame;
      if (flags & Flag.FlipX) {
        trimX = 1 - trimX;
        trimWidth = -trimWidth;
      }
      if (flags & Flag.FlipY) {
        trimY = 1 - trimY;
        trimHeight = -trimHeight;
      }
      const left = trimX - (Number.isNaN(anchorX) ? frame.pivotX : anchorX);
      const top = trimY - (Number.isNaN(anchorY) ? frame.pivotY : anchorY);
      const localX = block[row + Column.X];
      const localY = block[row + Column.Y];
      let x = outerA * localX + outerC * localY + outerX + (a * left + c * top);
      let y = outerB * localX + outerD * localY + outerY + (b * left + d * top);
      a *= trimWidth;
      b *= trimWidth;
      c *= trimHeight;
      d *= trimHeight;

      const alpha = block[row + Column.Alpha];
      let color = plainColor;
      if (alpha < 1 || tint !== 0xffffff) {
        const rgb = typeof tint === 'number' ? tint : packColor(tint);
        const opacity = alpha < 1 ? outerAlpha * Math.max(alpha, 0) : outerAlpha;
        color = ((opacity * (255 - (rgb >>> 24)) + 0.5) << 24) | (rgb & 0xffffff);
      }
      // Written so that a NaN fails too. Most sprites have a corner in view, which spares them their bounds.
      const shows =
        color >> 24 !== 0 &&
        a * d !== b * c &&
        (x > clipLeft || x + Math.max(a, 0) + Math.max(c, 0) > clipLeft) &&
        (x < clipRight || x + Math.min(a, 0) + Math.min(c, 0) < clipRight) &&
        (y > clipTop || y + Math.max(b, 0) + Math.max(d, 0) > clipTop) &&
        (y < clipBottom || y + Math.min(b, 0) + Math.min(d, 0) < clipBottom);

      // Each clockwise turn in the atlas: the stored top-left corner is the upright bottom-left one.
      for (let turns: number = frame.turns; turns > 0; turns--) {
        const oldA = a;
        const oldB = b;
        x += c;
        y += d;
        a = -c;
        b = -d;
        c = oldA;
        d = oldB;
      }

      const acrossSquared = a * a + b * b;
      const downSquared = c * c + d * d;
      if (!(shows && acrossSquared + downSquared < 1e60)) {
        this.#blank(slot);
        continue;
      }

      const blend = (flags & Flag.Blend) >> Flag.BlendShift;
      if (blend !== Blend.Normal) this.list.blends |= 1 << blend;
      const at = slot * Item.Words;
      floats[at + Item.A] = a;
      floats[at + Item.B] = b;
      floats[at + Item.C] = c;
      floats[at + Item.D] = d;
      floats[at + Item.X] = x;
      floats[at + Item.Y] = y;
      words[at + Item.Region] = region.id;
      words[at + Item.Color] = color;
      words[at + Item.State] = state | blend;
      words[at + Item.Stamp] = node.stamp;
      this.#noteWritten(slot);
      const shrunk =
        4 * (1 + HAIR) * acrossSquared < region.width * region.width ||
        4 * (1 + HAIR) * downSquared < region.height * region.height;
      if (frame.scalable || (shrunk && !(state & State.Nearest))) this.#chooseLevel(frame, region, at);
    }
    this.cursor = first + to - from;
  }

  /** Leaves one reserved slot blank. */
  skip(): void {
    this.#blank(this.cursor++);
  }

  #blank(slot: number): void {
    const { words } = this.list;
    if (words[slot * Item.Words + Item.Region] === 0) return;
    words[slot * Item.Words + Item.Region] = 0;
    this.#noteWritten(slot);
  }

  /** Leaves the slots up to `end` blank. */
  skipTo(end: number): void {
    this.list.reserve(end);
    while (this.cursor < end) this.skip();
  }

  /** Takes `count` reserved slots that the caller has written itself. */
  wrote(count: number): void {
    this.#noteWritten(this.cursor);
    this.cursor += count;
    this.#runEnd = this.cursor;
  }

  /** Ends the list at the cursor. */
  finish(): void {
    const { list } = this;
    this.#reportRun();
    if (this.cursor > list.count) list.touch(list.count, this.cursor);
    list.count = this.cursor;
  }

  /** Points the item at `at` to the copy of its frame that is nearest above its size on screen. */
  #chooseLevel(frame: Frame, region: Region, at: number): void {
    if (region.texture.repaints) return;
    const { floats, words } = this.list;
    const least = frame.scalable ? -16 : 0;
    const across = levelFor(floats, at + Item.A, region.width, least);
    const down = levelFor(floats, at + Item.C, region.height, least);
    words[at + Item.Region] = (frame.level(across, down) ?? region).id;
  }

  #noteWritten(slot: number): void {
    if (slot !== this.#runEnd) {
      this.#reportRun();
      this.#runStart = slot;
    }
    this.#runEnd = slot + 1;
  }

  #reportRun(): void {
    if (this.#runEnd > this.#runStart) this.list.touch(this.#runStart, this.#runEnd);
    this.#runStart = this.#runEnd;
  }
}

/** How many times `texels` can be halved and still cover the vector at `at`. */
function levelFor(floats: Float32Array, at: number, texels: number, least: number): number {
  const scaleSquared = (floats[at] * floats[at] + floats[at + 1] * floats[at + 1]) / (texels * texels);
  return Math.min(16, Math.max(least, Math.floor(HAIR - Math.log2(scaleSquared) / 2))) | 0;
}
