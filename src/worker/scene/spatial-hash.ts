import { Bounds, type Edges } from './bounds.js';

/** The 32-bit words of an entry. */
const enum Word {
  /** Floats, rounded outwards. */
  Left,
  Top,
  Right,
  Bottom,
  /** Its neighbours in its bucket's chain, or NONE. */
  Below,
  Above,
  /** One more than its bucket; 0 if it is not filed. */
  Bucket,
  Count,
}

const NONE = -1;
/** A box that suits none of these may be anywhere. All such boxes share a bucket, which every search reads. */
const LEVELS = 32;
const FLOAT32_ERROR = 2 ** -22;
export const GOLDEN_RATIO = 0.6180339887;

const rest = new Bounds();
const strip = new Bounds();

/**
 * Boxes with small whole numbers for ids, in a hashed hierarchy of loose grids. Each level's cells are twice as wide as
 * the last's. A box is filed once, by its centre, in the first level whose cells are half as large as it is. So moving one
 * is a few writes, and neither the size of the world nor a mix of sizes matters.
 */
export class SpatialHash {
  #floats: Float32Array;
  #words: Int32Array;
  /** The first entry of each bucket's chain, which runs from the top of the stacking order down. */
  readonly #heads: Int32Array;
  /** The last bucket. The others number a power of two. */
  readonly #anywhere: number;
  /** Buckets from one row of cells to the next. This share of them keeps nearby rows apart. */
  readonly #rowStride: number;
  readonly #cellsPerUnit: Float64Array;
  /** For each level, the farthest that a box has reached from its centre; -1 if it has had none. */
  readonly #reaches = new Float64Array(LEVELS).fill(-1);
  #levelCount = 0;
  readonly #isAbove: (id: number, other: number) => boolean;

  constructor(count: number, smallestCell: number, isAbove: (id: number, other: number) => boolean) {
    this.#isAbove = isAbove;
    this.#floats = new Float32Array(count * Word.Count);
    this.#words = new Int32Array(this.#floats.buffer);
    this.#anywhere = 2 ** Math.ceil(Math.log2(count));
    this.#heads = new Int32Array(this.#anywhere + 1).fill(NONE);
    this.#rowStride = (this.#anywhere * GOLDEN_RATIO) | 1;
    this.#cellsPerUnit = this.#reaches.map((_, level) => 2 ** -level / smallestCell);
  }

  /** Files a box, or moves it. An edge may be infinite or NaN. One whose place in the order is new must be deleted first. */
  set(id: number, { left, top, right, bottom }: Edges): void {
    const at = id * Word.Count;
    if (at >= this.#words.length) this.#grow(id);
    const floats = this.#floats;
    const words = this.#words;
    const cellsPerUnit = this.#cellsPerUnit;
    const reaches = this.#reaches;
    const x = (left + right) / 2;
    const y = (top + bottom) / 2;
    const size = Math.max(right - left, bottom - top);
    // As in `Bounds.isFarFrom`, a large box gets a wider margin.
    const margin = size / 1000 + (Math.abs(x) + Math.abs(y)) * FLOAT32_ERROR;
    let level = 0;
    while (level < LEVELS && !(size * cellsPerUnit[level] <= 2)) level++;

    let bucket = this.#anywhere;
    if (level < LEVELS) {
      const scale = cellsPerUnit[level];
      bucket = this.#bucketOf(level, Math.floor(x * scale) | 0, Math.floor(y * scale) | 0);
      reaches[level] = Math.max(reaches[level], size / 2 + margin);
      this.#levelCount = Math.max(this.#levelCount, level + 1);
    }
    floats[at + Word.Left] = left - margin;
    floats[at + Word.Top] = top - margin;
    floats[at + Word.Right] = right + margin;
    floats[at + Word.Bottom] = bottom + margin;
    if (words[at + Word.Bucket] === bucket + 1) return;

    this.delete(id);
    let above = NONE;
    let below = this.#heads[bucket];
    for (; below !== NONE && this.#isAbove(below, id); below = words[below * Word.Count + Word.Below])
      above = below;
    words[at + Word.Bucket] = bucket + 1;
    this.#join(bucket, above, id);
    this.#join(bucket, id, below);
  }

  delete(id: number): void {
    if (!this.#has(id)) return;
    const words = this.#words;
    const at = id * Word.Count;
    this.#join(words[at + Word.Bucket] - 1, words[at + Word.Above], words[at + Word.Below]);
    words[at + Word.Bucket] = 0;
  }

  /** Gives a box a lower id, which must be free. */
  renumber(from: number, to: number): void {
    if (!this.#has(from)) return;
    const words = this.#words;
    const at = from * Word.Count;
    const bucket = words[at + Word.Bucket] - 1;
    for (let word = 0; word < Word.Count; word++) words[to * Word.Count + word] = words[at + word];
    this.#join(bucket, words[at + Word.Above], to);
    this.#join(bucket, to, words[at + Word.Below]);
    words[at + Word.Bucket] = 0;
  }

  /** Whether the box is filed, and may touch the area. */
  touches(id: number, area: Edges): boolean {
    return this.#has(id) && !this.#isApart(id, area);
  }

  /**
   * Calls `visit` for each box that may touch the area, and perhaps more than once. By returning false, it says that
   * boxes below that one are of no interest.
   */
  search(area: Edges, visit: (id: number) => boolean): void {
    this.#walk(this.#anywhere, area, visit);
    for (let level = 0; level < this.#levelCount; level++) {
      const reach = this.#reaches[level];
      if (reach < 0) continue;
      const scale = this.#cellsPerUnit[level];
      const left = Math.floor((area.left - reach) * scale);
      const top = Math.floor((area.top - reach) * scale);
      const columns = Math.floor((area.right + reach) * scale) - left + 1;
      const rows = Math.floor((area.bottom + reach) * scale) - top + 1;
      if (!(columns * rows < this.#anywhere)) {
        for (let bucket = 0; bucket < this.#anywhere; bucket++) this.#walk(bucket, area, visit);
        return;
      }
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++)
          this.#walk(this.#bucketOf(level, (left + column) | 0, (top + row) | 0), area, visit);
      }
    }
  }

  /** As `search`, for the part of the area that is outside `hole`. `visit` must not search. */
  searchOutside(area: Edges, hole: Edges, visit: (id: number) => boolean): void {
    rest.copy(area);
    if (!rest.empty && rest.top < hole.top) {
      rest.top = strip.copy(rest).bottom = Math.min(rest.bottom, hole.top);
      this.search(strip, visit);
    }
    if (!rest.empty && rest.bottom > hole.bottom) {
      rest.bottom = strip.copy(rest).top = Math.max(rest.top, hole.bottom);
      this.search(strip, visit);
    }
    if (!rest.empty && rest.left < hole.left) {
      rest.left = strip.copy(rest).right = Math.min(rest.right, hole.left);
      this.search(strip, visit);
    }
    if (!rest.empty && rest.right > hole.right) {
      strip.copy(rest).left = Math.max(rest.left, hole.right);
      this.search(strip, visit);
    }
  }

  #walk(bucket: number, area: Edges, visit: (id: number) => boolean): void {
    for (let id = this.#heads[bucket]; id !== NONE; id = this.#words[id * Word.Count + Word.Below]) {
      if (!this.#isApart(id, area) && !visit(id)) return;
    }
  }

  #bucketOf(level: number, column: number, row: number): number {
    return (column + Math.imul(row + level * 1021, this.#rowStride)) & (this.#anywhere - 1);
  }

  #has(id: number): boolean {
    return id * Word.Count < this.#words.length && this.#words[id * Word.Count + Word.Bucket] > 0;
  }

  #isApart(id: number, { left, top, right, bottom }: Edges): boolean {
    const floats = this.#floats;
    const at = id * Word.Count;
    return (
      floats[at + Word.Left] > right ||
      floats[at + Word.Top] > bottom ||
      floats[at + Word.Right] < left ||
      floats[at + Word.Bottom] < top
    );
  }

  /** Makes two entries neighbours in a chain. Either may be NONE, for an end of it. */
  #join(bucket: number, above: number, below: number): void {
    if (above === NONE) this.#heads[bucket] = below;
    else this.#words[above * Word.Count + Word.Below] = below;
    if (below !== NONE) this.#words[below * Word.Count + Word.Above] = above;
  }

  #grow(id: number): void {
    const words = new Int32Array(Math.ceil(id * 1.25) * Word.Count);
    words.set(this.#words);
    this.#words = words;
    this.#floats = new Float32Array(words.buffer);
  }
}
