import type { Texture } from '../assets/texture.js';
import type { Bounds } from '../scene/bounds.js';

/** The 32-bit words of one draw item. */
export const enum Item {
  /** Floats. The region's unit square lands on device pixel (A·u + C·v + X, B·u + D·v + Y). */
  A,
  B,
  C,
  D,
  X,
  Y,
  /** The id of the region to sample. 0 is a blank item, whose other words mean nothing. */
  Region,
  /** 0xAARRGGBB: alpha and tint, not premultiplied. */
  Color,
  /** See `State`. */
  State,
  /**
   * Identity and version in one. It changes when the item is restacked, its clip changes or its texture is
   * repainted. So two items whose words are all equal paint the same pixels, even from different slots.
   */
  Stamp,
  Words,
}

/**
 * A shape is a rectangle with elliptical corners, which the renderer works out for each pixel. It takes two slots.
 * The first is a quad that reaches `SHAPE_MARGIN` past the shape on every side, and whose colour is the fill's. The
 * second has these words, and is blank to whatever does not know of shapes. Lengths are in device pixels.
 *
 * With `p` a pixel's centre, measured from the shape's along its axes, a box of half-size `h` and radii `r` covers:
 *
 *     sides  = clamp(h − |p| + ½, 0, min(1, 2h))
 *     k      = max(|p| − h + r, 0) / r
 *     corner = clamp(½ − (‖k‖ − 1)·‖k‖ / ‖k / r‖, 0, 1), or 1 if k is 0 or either radius is
 *     cover  = min(sides.x·sides.y, corner)
 *
 * Three such boxes lie inside one another, inset by none, half and all of the line, with radii smaller by as much.
 * The pixel is `Stroke`, `Overlap` and the fill, premultiplied, each by how much its box covers and the next does not.
 */
export const enum ShapeWord {
  /** Floats. */
  HalfWidth,
  HalfHeight,
  RadiusX,
  RadiusY,
  /** At most the half-size. */
  LineX,
  LineY,
  /** Colours, in the places of `Item.Color` and `Item.Stamp`. The words of the region and the state are 0. */
  Stroke = 7,
  /** Where the stroke lies over the fill. */
  Overlap = 9,
}

export const SHAPE_MARGIN = 1;

/** What an item is. Any but a quad or a shape has an `Entry` beside the list, and a handler in each renderer. */
export const enum EntryKind {
  Quad = 0x00,
  Layer = 0x10,
  Copies = 0x20,
  Shape = 0x30,
  Filtered = 0x40,
  Masked = 0x50,
  Shaded = 0x60,
  Mesh = 0x70,
}

export const enum State {
  BlendMask = 3,
  Nearest = 1 << 2,
  /** It shares edges with other quads, so a renderer that would smooth them must not. */
  Abuts = 1 << 3,
  /** These bits hold the item's `EntryKind`. */
  KindMask = 0xf0,
  /** The bits from here up are an index into `clips`; 0 is no clip. */
  ClipShift = 8,
}

/** On premultiplied colours, all four channels alike. */
export const enum Blend {
  /** s + d·(1 − sa) */
  Normal,
  /** min(1, s + d) */
  Add,
  /** s·d + s·(1 − da) + d·(1 − sa) */
  Multiply,
  /** s + d − s·d */
  Screen,
}

/** A pixel passes if its centre is inside the box, and inside `turned` and each of its ancestors. */
export interface Clip {
  /** Whole device pixels, already cut to every enclosing clip. Right and bottom are exclusive. */
  left: number;
  top: number;
  right: number;
  bottom: number;
  turned: TurnedClip | null;
}

/** A clip that is not an upright box: the unit square under this matrix, in the terms of `Item`. */
export interface TurnedClip {
  a: number;
  b: number;
  c: number;
  d: number;
  x: number;
  y: number;
  /** If set, each item is also multiplied by how much this covers. The square reaches `SHAPE_MARGIN` past it. */
  rounding?: Rounding;
  parent: TurnedClip | null;
}

/** A box with elliptical corners and smooth edges, in the terms of `ShapeWord`. */
export type Rounding = Record<'halfWidth' | 'halfHeight' | 'radiusX' | 'radiusY', number>;

/** What an item has beyond its ten words. */
export interface Entry {
  readonly kind: EntryKind;
  /** Whole device pixels that it paints nothing outside of. */
  readonly bounds: Bounds;
  /** The layers that it is made from, which are in use for as long as it is. */
  readonly inputs?: readonly Layer[];
}

/** A quad whose texture the renderer first draws from a list of its own, whenever the texture's version is new. */
export interface Layer extends Entry {
  readonly kind: EntryKind.Layer;
  readonly list: DrawList;
  readonly texture: Texture;
  /** The id of the region that covers the texture. */
  region: number;
}

/** The items of a batch. */
export interface Columns {
  readonly count: number;
  /** By `Column`. A mask turns an item's index into a place in its column: it is 0 where all share one number. */
  readonly columns: readonly Float64Array[];
  readonly masks: Int32Array;
  /** A column's version changes with its numbers or the count, and no other column ever has it. */
  readonly versions: readonly number[];
}

/** Many items that differ only in x, y, rotation and image. The matrix of the entry's slot is their parent's. */
export interface Copies extends Entry {
  readonly kind: EntryKind.Copies;
  readonly items: Columns;
  /** For each number of the image column, an unturned item at the origin of the parent's space. */
  readonly templates: DrawList;
}

/** Rewritten ranges this close together are reported as one. */
const RANGE_GAP = 8;

/**
 * All that a renderer knows of a scene: items, back to front, nearly all of them textured quads. The list is
 * retained: an item stays in its slot from draw to draw, and `ranges` tells which slots were rewritten since the last.
 *
 * A quad covers the pixels whose centres lie inside its quad. Items that are off screen or invisible are
 * blank, and every matrix is finite. A region is shrunk beforehand where the quad is under half its size, so
 * plain bilinear sampling is all that a renderer needs.
 */
export class DrawList {
  /** Device pixels. */
  width = 1;
  height = 1;
  /** 0xAARRGGBB, not premultiplied. */
  background = 0;

  /** Slots in use, blank ones included. Slots from here on count as blank, whatever they hold. */
  count = 0;
  floats = new Float32Array(64 * Item.Words);
  words = new Int32Array(this.floats.buffer);
  clips: (Clip | undefined)[] = [undefined];
  /** A bit for each `Blend` that any item may use. */
  blends = 1 << Blend.Normal;

  /** By slot. One whose slot has been written over stays until `holds` is asked about it. */
  readonly entries = new Map<number, Entry>();
  /** Whether the renderer draws this entry. If not, whoever has it must write quads instead. */
  takes: (entry: Entry) => boolean = (entry) => entry.kind === EntryKind.Layer;

  /** Pairs of first slot and end slot, ascending. They cover any slots gained, and may reach past `count`. */
  ranges = new Int32Array(64);
  rangeCount = 0;

  /** Makes room for slots up to `end`. This may replace `floats` and `words`. */
  reserve(end: number): void {
    if (end * Item.Words <= this.words.length) return;
    const words = new Int32Array(
      Math.max(end, Math.ceil((this.words.length / Item.Words) * 1.25)) * Item.Words,
    );
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }

  /** Notes that slots were rewritten. */
  touch(start: number, end: number): void {
    let at = this.rangeCount * 2;
    // A second pass before a draw starts over from the top; folding keeps the ranges ascending.
    while (at > 0 && start <= this.ranges[at - 1] + RANGE_GAP) {
      at -= 2;
      start = Math.min(start, this.ranges[at]);
      end = Math.max(end, this.ranges[at + 1]);
    }
    if (at === this.ranges.length) {
      const ranges = new Int32Array(at * 2);
      ranges.set(this.ranges);
      this.ranges = ranges;
    }
    this.ranges[at] = start;
    this.ranges[at + 1] = end;
    this.rangeCount = at / 2 + 1;
  }

  /** Makes the item that was just written in `slot` stand for an entry. */
  attach(slot: number, entry: Entry): void {
    const at = slot * Item.Words;
    this.words[at + Item.State] |= entry.kind;
    this.entries.set(slot, entry);
  }

  /** Whether the slot still stands for the entry that was attached to it. If not, the entry is dropped. */
  holds(slot: number, entry: Entry): boolean {
    const at = slot * Item.Words;
    const { words } = this;
    const shown = slot < this.count && words[at + Item.Region] !== 0;
    if (shown && (words[at + Item.State] & State.KindMask) === entry.kind) return true;
    this.entries.delete(slot);
    return false;
  }

  /** The whole device pixels that the item in a slot may paint. */
  measure(slot: number, out: Bounds): Bounds {
    const { floats, words } = this;
    const at = slot * Item.Words;
    const state = words[at + Item.State];
    if (words[at + Item.Region] === 0) return out.clear();
    const kind: EntryKind = state & State.KindMask;
    if (kind !== EntryKind.Quad && kind !== EntryKind.Shape)
      return out.copy((this.entries.get(slot) as Entry).bounds);
    const reachX = (Math.abs(floats[at + Item.A]) + Math.abs(floats[at + Item.C])) / 2;
    const reachY = (Math.abs(floats[at + Item.B]) + Math.abs(floats[at + Item.D])) / 2;
    const x = floats[at + Item.X] + (floats[at + Item.A] + floats[at + Item.C]) / 2;
    const y = floats[at + Item.Y] + (floats[at + Item.B] + floats[at + Item.D]) / 2;
    // The margin keeps a rounding error from adding a row of pixels.
    out.left = Math.floor(x - reachX + 0.01);
    out.top = Math.floor(y - reachY + 0.01);
    out.right = Math.ceil(x + reachX - 0.01);
    out.bottom = Math.ceil(y + reachY - 0.01);
    const clip = this.clips[state >>> State.ClipShift];
    return clip ? out.cutTo(clip) : out;
  }

  /** For the renderer to call once it has taken in the changes, on a layer's list too. */
  markDrawn(): void {
    this.rangeCount = 0;
  }
}
