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

export const enum State {
  BlendMask = 3,
  Nearest = 4,
  /** The item stands for its slot's entry in `copies`. Its matrix is then their parent's. */
  Copies = 16,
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

/** A clip that is not upright: the unit square under this matrix, in the terms of `Item`. */
export interface TurnedClip {
  a: number;
  b: number;
  c: number;
  d: number;
  x: number;
  y: number;
  parent: TurnedClip | null;
}

/** Many items that differ only in x, y, rotation and image, for the renderer to turn and place. */
export interface Copies {
  readonly count: number;
  /** By `Column`. A mask turns an item's index into a place in its column: it is 0 where all share one number. */
  readonly columns: readonly Float64Array[];
  readonly masks: Int32Array;
  /** A column's version changes with its numbers or the count, and no other column ever has it. */
  readonly versions: readonly number[];
  /** For each number of the image column, an unturned item at the origin of the parent's space. */
  readonly templates: DrawList;
}

/** Rewritten ranges this close together are reported as one. */
const RANGE_GAP = 8;

/**
 * All that a renderer knows of a scene: textured quads, back to front. The list is retained. An item stays in
 * its slot from frame to frame, and `ranges` tells which slots were rewritten since the last draw.
 *
 * An item covers the pixels whose centres lie inside its quad. Items that are off screen or invisible are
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

  /** By slot. Empty unless `takesCopies` is set. */
  readonly copies = new Map<number, Copies>();
  /** The renderer's, if it has one. */
  takesCopies: ((templates: DrawList) => boolean) | undefined;

  /** Pairs of first slot and end slot, ascending. They cover any slots gained, and may reach past `count`. */
  ranges = new Int32Array(64);
  rangeCount = 0;

  /** Makes room for slots up to `end`. This may replace `floats` and `words`. */
  reserve(end: number): void {
    if (end * Item.Words <= this.words.length) return;
    const words = new Int32Array(Math.ceil(end * 1.25) * Item.Words);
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

  /** For the renderer to call once it has taken in the changes, on a cached group's list too. */
  markDrawn(): void {
    this.rangeCount = 0;
    if (this.copies.size === 0) return;
    const { words } = this;
    for (const slot of this.copies.keys()) {
      const at = slot * Item.Words;
      if (slot >= this.count || !words[at + Item.Region] || !(words[at + Item.State] & State.Copies))
        this.copies.delete(slot);
    }
  }
}
