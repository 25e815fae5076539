import { type Color, packColor } from '../../shared/color.js';
import { Column } from '../../shared/props.js';
import type { Frame } from '../assets/frame.js';
import type { Region } from '../assets/texture.js';
import { Box } from '../scene/geometry.js';
import type { Look } from '../scene/look.js';
import { Matrix } from '../scene/matrix.js';
import { Node } from '../scene/node.js';
import { placeQuad } from '../scene/placement.js';
import { Cell } from '../scene/rows.js';
import { type Clip, type DrawList, Item, State } from './draw-list.js';

/** Every look is one of these. The scene knows only the rest of it. */
export interface DrawnLook extends Look {
  /** Writes the look's items. `pen.box` holds the node's rectangle. */
  draw(pen: Pen): void;
}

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

  /** Stands in for a frame over a rectangle. */
  private readonly standIn = new Node();
  private readonly rectangle = new Box();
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
    const { stamp, standIn } = this;
    const { block, row } = standIn;
    const texture = frame.region?.texture;
    standIn.frame = frame;
    block[row + Cell.A] = width;
    block[row + Cell.B] = block[row + Cell.C] = 0;
    block[row + Cell.D] = height;
    block[row + Cell.X] = left;
    block[row + Cell.Y] = top;
    standIn.tint = this.tint;
    if (texture?.repaints) this.stamp = (stamp + texture.version * 7919) & 0x3fffffff;
    this.reserve(1);
    this.quad(standIn);
    this.stamp = stamp;
  }

  /** As `quad`, for a node that stands in for one thing after another. */
  sprite(standIn: Node): void {
    placeQuad(standIn);
    this.quad(standIn);
  }

  /** Draws a plain node that has been placed, as a child of the current space. Takes one slot, which must have been reserved. */
  quad(node: Node): void {
    const { frame, block, row, tint } = node;
    if (frame === null || frame.region === null || !node.visible) {
      this.skip();
      return;
    }
    const { space } = this;
    const { matrix, clip } = space;
    let a = matrix.a * block[row + Cell.A] + matrix.c * block[row + Cell.B];
    let b = matrix.b * block[row + Cell.A] + matrix.d * block[row + Cell.B];
    let c = matrix.a * block[row + Cell.C] + matrix.c * block[row + Cell.D];
    let d = matrix.b * block[row + Cell.C] + matrix.d * block[row + Cell.D];
    let x = matrix.a * block[row + Cell.X] + matrix.c * block[row + Cell.Y] + matrix.x;
    let y = matrix.b * block[row + Cell.X] + matrix.d * block[row + Cell.Y] + matrix.y;

    // From the untrimmed rectangle to that of the stored pixels.
    x += a * frame.trimX + c * frame.trimY;
    y += b * frame.trimX + d * frame.trimY;
    a *= frame.trimWidth;
    b *= frame.trimWidth;
    c *= frame.trimHeight;
    d *= frame.trimHeight;

    const rgb = typeof tint === 'number' ? tint : packColor(tint);
    const opacity = space.alpha * Math.min(1, block[row + Column.Alpha]);
    const alpha = opacity * (255 - (rgb >>> 24)) + 0.5;
    // Written so that a NaN fails too. Most sprites have a corner in view, which spares them their bounds.
    const shows =
      alpha >= 1 &&
      a * d !== b * c &&
      a * a + b * b + c * c + d * d < 1e60 &&
      (x > clip.left || x + Math.max(a, 0) + Math.max(c, 0) > clip.left) &&
      (x < clip.right || x + Math.min(a, 0) + Math.min(c, 0) < clip.right) &&
      (y > clip.top || y + Math.max(b, 0) + Math.max(d, 0) > clip.top) &&
      (y < clip.bottom || y + Math.min(b, 0) + Math.min(d, 0) < clip.bottom);
    if (!shows) {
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

    const slot = this.cursor++;
    const { floats, words } = this.list;
    const at = slot * Item.Words;
    const { region } = frame;
    const shrunk =
      4 * (a * a + b * b) < region.width * region.width ||
      4 * (c * c + d * d) < region.height * region.height;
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
    if (frame.scalable || (shrunk && !(space.state & State.Nearest))) this.chooseLevel(frame, region, at);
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

  /** Points the item at `at` to the copy of its frame that is nearest above its size on screen. */
  private chooseLevel(frame: Frame, region: Region, at: number): void {
    if (region.texture.repaints) return;
    const { floats, words } = this.list;
    const least = frame.scalable ? -16 : 0;
    const across = levelFor(floats, at + Item.A, region.width, least);
    const down = levelFor(floats, at + Item.C, region.height, least);
    words[at + Item.Region] = (frame.level(across, down) ?? region).id;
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

/** How many times `texels` can be halved and still cover the vector at `at`. */
function levelFor(floats: Float32Array, at: number, texels: number, least: number): number {
  const scaleSquared = (floats[at] * floats[at] + floats[at + 1] * floats[at + 1]) / (texels * texels);
  // The hair keeps rounding errors at exactly 1/2 or 1/4 on one side.
  return Math.min(16, Math.max(least, Math.floor(1e-6 - Math.log2(scaleSquared) / 2))) | 0;
}
