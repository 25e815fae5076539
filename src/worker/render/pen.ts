import { type Color, packColor } from '../../shared/color.js';
import type { Frame } from '../assets/frame.js';
import { Box } from '../scene/geometry.js';
import { Matrix } from '../scene/matrix.js';
import type { Node } from '../scene/node.js';
import { type Clip, type DrawList, Item, State } from './draw-list.js';
import { SINES, Turn } from './sines.js';

/** Where a pen draws: what a node hands down to its own picture and to its children. */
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

  /** From the unit square of a frame's untrimmed rectangle to device pixels. */
  private readonly quad = new Matrix();
  private readonly rectangle = new Box();
  private alpha = 1;
  /** The slots written since the list was last told. */
  private runStart = 0;
  private runEnd = 0;

  constructor(readonly list: DrawList) {}

  reserve(items: number): void {
    this.list.reserve(this.cursor + items);
  }

  /** Draws a frame over a rectangle of the current space. Takes one slot. */
  frame(frame: Frame, left: number, top: number, width: number, height: number): void {
    const { rectangle } = this;
    rectangle.left = left;
    rectangle.top = top;
    rectangle.width = width;
    rectangle.height = height;
    this.cover(frame, rectangle);
  }

  /** As `frame`. */
  cover(frame: Frame, { left, top, width, height }: Box): void {
    const { a, b, c, d, x, y } = this.space.matrix;
    const { stamp, quad } = this;
    const texture = frame.region?.texture;
    this.reserve(1);
    quad.a = a * width;
    quad.b = b * width;
    quad.c = c * height;
    quad.d = d * height;
    quad.x = a * left + c * top + x;
    quad.y = b * left + d * top + y;
    this.alpha = this.space.alpha;
    if (texture?.repaints) this.stamp = (stamp + texture.version * 7919) & 0x3fffffff;
    this.write(frame, this.tint);
    this.stamp = stamp;
  }

  /**
   * Draws a node that is only a frame under a position, a rotation and a scale, as a child of the current
   * space. Takes one slot, which must have been reserved. This is the engine's hottest path.
   */
  sprite(node: Node): void {
    const { frame, rotation, alpha } = node;
    if (frame === null || !node.visible) {
      this.skip();
      return;
    }
    let sin = 0;
    let cos = 1;
    if (rotation !== 0) {
      const steps = rotation * Turn.StepsPerRadian;
      const step = Math.floor(steps + 0.5);
      const rest = (steps - step) * Turn.RadiansPerStep;
      const shrink = 1 - 0.5 * rest * rest;
      const tabledSin = SINES[step & Turn.Mask];
      const tabledCos = SINES[(step + Turn.Quarter) & Turn.Mask];
      sin = tabledSin * shrink + tabledCos * rest;
      cos = tabledCos * shrink - tabledSin * rest;
    }
    const { space, quad } = this;
    const { a, b, c, d, x, y } = space.matrix;
    const width = frame.width * node.scaleX;
    const height = frame.height * node.scaleY;
    const anchorX = Number.isNaN(node.anchorX) ? frame.pivotX : node.anchorX;
    const anchorY = Number.isNaN(node.anchorY) ? frame.pivotY : node.anchorY;
    const quadA = (a * cos + c * sin) * width;
    const quadB = (b * cos + d * sin) * width;
    const quadC = (c * cos - a * sin) * height;
    const quadD = (d * cos - b * sin) * height;
    quad.a = quadA;
    quad.b = quadB;
    quad.c = quadC;
    quad.d = quadD;
    quad.x = a * node.x + c * node.y + x - quadA * anchorX - quadC * anchorY;
    quad.y = b * node.x + d * node.y + y - quadB * anchorX - quadD * anchorY;
    this.alpha = alpha < 1 ? space.alpha * alpha : space.alpha;
    this.write(frame, node.tint);
  }

  /** Leaves one reserved slot blank. */
  skip(): void {
    const slot = this.cursor++;
    const { words } = this.list;
    if (words[slot * Item.Words + Item.Region] === 0) return;
    words[slot * Item.Words + Item.Region] = 0;
    this.noteWritten(slot);
  }

  /** Leaves the slots up to `end` blank. */
  skipTo(end: number): void {
    this.list.reserve(end);
    while (this.cursor < end) this.skip();
  }

  /** Takes `count` reserved slots that the caller has written itself. */
  wrote(count: number): void {
    this.noteWritten(this.cursor);
    this.cursor += count;
    this.runEnd = this.cursor;
  }

  /** Ends the list at the cursor. */
  finish(): void {
    const { list } = this;
    this.reportRun();
    if (this.cursor > list.count) list.touch(list.count, this.cursor);
    list.count = this.cursor;
  }

  private write(frame: Frame, tint: Color): void {
    const { quad, space } = this;
    let a = quad.a * frame.trimWidth;
    let b = quad.b * frame.trimWidth;
    let c = quad.c * frame.trimHeight;
    let d = quad.d * frame.trimHeight;
    let x = quad.x + quad.a * frame.trimX + quad.c * frame.trimY;
    let y = quad.y + quad.b * frame.trimX + quad.d * frame.trimY;

    const rgb = typeof tint === 'number' ? tint : packColor(tint);
    const alpha = (this.alpha * (255 - (rgb >>> 24)) + 0.5) | 0;
    const reachX = (Math.abs(a) + Math.abs(c)) / 2;
    const reachY = (Math.abs(b) + Math.abs(d)) / 2;
    const centreX = x + (a + c) / 2;
    const centreY = y + (b + d) / 2;
    const { clip } = space;
    // Written so that a NaN fails it too.
    const shows =
      centreX + reachX > clip.left &&
      centreX - reachX < clip.right &&
      centreY + reachY > clip.top &&
      centreY - reachY < clip.bottom &&
      reachX + reachY < 1e30 &&
      a * d !== b * c &&
      this.alpha > 0 &&
      alpha > 0;
    let region = frame.region;
    if (!shows || region === null) {
      this.skip();
      return;
    }

    // Each clockwise turn in the sheet: the stored top-left corner is the upright bottom-left one.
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

    const across = (a * a + b * b) / (region.width * region.width);
    const down = (c * c + d * d) / (region.height * region.height);
    if (
      (across < 0.25 || down < 0.25 || frame.scalable) &&
      !(space.state & State.Nearest && !frame.scalable)
    ) {
      // Half the log of a squared scale. The hair keeps rounding errors at exactly 1/2 or 1/4 on one side.
      const least = frame.scalable ? -16 : 0;
      const levelAcross = Math.min(16, Math.max(least, Math.floor(1e-6 - Math.log2(across) / 2))) | 0;
      const levelDown = Math.min(16, Math.max(least, Math.floor(1e-6 - Math.log2(down) / 2))) | 0;
      if (!region.texture.repaints) region = frame.level(levelAcross, levelDown) ?? region;
    }

    const slot = this.cursor++;
    const { floats, words } = this.list;
    const at = slot * Item.Words;
    floats[at + Item.A] = a;
    floats[at + Item.B] = b;
    floats[at + Item.C] = c;
    floats[at + Item.D] = d;
    floats[at + Item.X] = x;
    floats[at + Item.Y] = y;
    words[at + Item.Region] = region.id;
    words[at + Item.Color] = (alpha << 24) | (rgb & 0xffffff);
    words[at + Item.State] = space.state;
    words[at + Item.Stamp] = this.stamp;
    this.noteWritten(slot);
  }

  private noteWritten(slot: number): void {
    if (slot !== this.runEnd) {
      this.reportRun();
      this.runStart = slot;
    }
    this.runEnd = slot + 1;
  }

  private reportRun(): void {
    if (this.runEnd > this.runStart) this.list.touch(this.runStart, this.runEnd);
    this.runStart = this.runEnd;
  }
}
