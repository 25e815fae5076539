import { At } from './overlap.js';

/** An outline belongs to the finest level on which it covers no more cells than this. */
const MOST_CELLS = 16;
/** Each level's cells are four times as wide as those before. This one has a single cell. */
const LAST_LEVEL = 15;

/** Each level has two tables. */
const enum Table {
  Own,
  /** The outlines of finer levels, kept only where one of this level will search. */
  Finer,
}

/**
 * The broad phase: a hierarchy of hashed grids, whose finest cells are about twice as wide as a typical outline. Two
 * outlines meet on the level of the larger, so each looks into a few cells whatever the mix of sizes.
 */
export class Grid {
  /** What `search` found. It may name an outline more than once. */
  readonly found: number[] = [];
  /** The first entry of each slot, or 0. */
  #heads = new Int32Array(0);
  /** Pairs of an outline's index and the slot's next entry. */
  readonly #entries: number[] = [0];
  #end = 1;
  #mask = 0;
  #cellsPerUnit = NaN;
  /** A bit for each level that has outlines, and for each that will search. */
  #filled = 0;
  #searching = 0;
  /** The cells that `cover` found. */
  #left = 0;
  #top = 0;
  #columns = 0;
  #rows = 0;

  /** Empties the grid, and suits it to these outlines. */
  reset(shapes: Float64Array, count: number): void {
    // A geometric mean, which one vast floor does not sway.
    let logs = 0;
    let sized = 0;
    for (let at = 0; at < count * At.Size; at += At.Size) {
      const size =
        shapes[at + At.Right] - shapes[at + At.Left] + shapes[at + At.Bottom] - shapes[at + At.Top];
      if (size > 0 && size < Infinity) {
        logs += Math.log(size);
        sized++;
      }
    }
    this.#cellsPerUnit = Math.exp(-logs / sized);
    this.#end = 1;
    this.#filled = this.#searching = 0;
    this.#mask = (1 << (33 - Math.clz32(count))) - 1;
    if (this.#heads.length <= this.#mask) this.#heads = new Int32Array(this.#mask + 1);
    this.#heads.fill(0, 0, this.#mask + 1);
  }

  /** Tells, before any is added, of an outline that will search. */
  expect(shapes: Float64Array, index: number): void {
    this.#searching |= 1 << this.#levelOf(shapes, index);
  }

  add(shapes: Float64Array, index: number): void {
    const own = this.#levelOf(shapes, index);
    this.#filled |= 1 << own;
    this.#file(index, own, Table.Own);
    for (let level = own + 1; this.#searching >> level; level++) {
      if (!(this.#searching & (1 << level))) continue;
      this.#cover(shapes, index, level);
      this.#file(index, level, Table.Finer);
    }
  }

  /** Puts the outlines that may overlap this one in `found`, and returns how many. */
  search(shapes: Float64Array, index: number): number {
    const own = this.#levelOf(shapes, index);
    let count = own > 0 ? this.#gather(0, own, Table.Finer) : 0;
    for (let level = own; this.#filled >> level; level++) {
      if (!(this.#filled & (1 << level))) continue;
      if (level > own) this.#cover(shapes, index, level);
      count = this.#gather(count, level, Table.Own);
    }
    return count;
  }

  /** Also covers it on that level. */
  #levelOf(shapes: Float64Array, index: number): number {
    let level = 0;
    while (!this.#cover(shapes, index, level)) level++;
    return level;
  }

  /** Finds the outline's cells on a level. Returns whether they are few enough. */
  #cover(shapes: Float64Array, index: number, level: number): boolean {
    const at = index * At.Size;
    const scale = this.#cellsPerUnit / (1 << (2 * level));
    const left = Math.floor(shapes[at + At.Left] * scale);
    const top = Math.floor(shapes[at + At.Top] * scale);
    let columns = Math.floor(shapes[at + At.Right] * scale) - left + 1;
    let rows = Math.floor(shapes[at + At.Bottom] * scale) - top + 1;
    if (level === LAST_LEVEL) columns = rows = 1;
    this.#left = level === LAST_LEVEL ? 0 : left | 0;
    this.#top = level === LAST_LEVEL ? 0 : top | 0;
    // The NaN of an outline with no area makes it cover none.
    this.#columns = columns | 0;
    this.#rows = rows | 0;
    return !(columns > MOST_CELLS || rows > MOST_CELLS || columns * rows > MOST_CELLS);
  }

  #startOfRow(row: number, level: number, table: Table): number {
    return (this.#left + Math.imul(this.#top + row, 40503) + Math.imul(2 * level + table, 0x9e3779b1)) | 0;
  }

  #file(index: number, level: number, table: Table): void {
    const heads = this.#heads;
    const entries = this.#entries;
    const mask = this.#mask;
    for (let row = 0; row < this.#rows; row++) {
      const start = this.#startOfRow(row, level, table);
      for (let column = 0; column < this.#columns; column++) {
        const slot = (start + column) & mask;
        entries[this.#end] = index;
        entries[this.#end + 1] = heads[slot];
        heads[slot] = this.#end;
        this.#end += 2;
      }
    }
  }

  /** Adds to the first `count` of `found`, and returns the new count. */
  #gather(count: number, level: number, table: Table): number {
    const { found } = this;
    const heads = this.#heads;
    const entries = this.#entries;
    const mask = this.#mask;
    for (let row = 0; row < this.#rows; row++) {
      const start = this.#startOfRow(row, level, table);
      for (let column = 0; column < this.#columns; column++) {
        for (let entry = heads[(start + column) & mask]; entry; entry = entries[entry + 1])
          found[count++] = entries[entry];
      }
    }
    return count;
  }
}
