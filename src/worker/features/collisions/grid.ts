import { At } from './overlap.js';

/** An outline that covers more cells than this is compared with all the others instead. */
const MOST_CELLS = 256;

const enum Slot {
  Large,
  All,
  FirstCell,
}

/** The broad phase: a hashed grid of outlines, whose cells are about twice as wide as a typical one. */
export class Grid {
  /** What `search` found. It may name an outline more than once. */
  readonly found: number[] = [];
  /** The first entry of each slot, or 0. */
  private heads = new Int32Array(0);
  /** Pairs of an outline's index and the slot's next entry. */
  private readonly entries: number[] = [0];
  private end = 1;
  private mask = 0;
  private cellsPerUnit = NaN;
  private readonly slots: number[] = [];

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
    this.cellsPerUnit = Math.exp(-logs / sized);
    this.end = 1;
    this.mask = (1 << (33 - Math.clz32(count))) - 1;
    if (this.heads.length <= this.mask + Slot.FirstCell)
      this.heads = new Int32Array(this.mask + 1 + Slot.FirstCell);
    this.heads.fill(0);
  }

  add(shapes: Float64Array, index: number): void {
    const { heads, entries, slots } = this;
    const count = this.cover(shapes, index, Slot.All);
    for (let i = 0; i < count; i++) {
      entries[this.end] = index;
      entries[this.end + 1] = heads[slots[i]];
      heads[slots[i]] = this.end;
      this.end += 2;
    }
  }

  /** Puts the outlines that may overlap this one in `found`, and returns how many. */
  search(shapes: Float64Array, index: number): number {
    const { heads, entries, slots, found } = this;
    let count = 0;
    for (let i = this.cover(shapes, index, Slot.Large); i-- > 0; ) {
      for (let entry = heads[slots[i]]; entry; entry = entries[entry + 1]) found[count++] = entries[entry];
    }
    return count;
  }

  /** Lists `first` and the outline's cells in `slots`, and returns how many. A large one takes both special slots. */
  private cover(shapes: Float64Array, index: number, first: Slot): number {
    const { cellsPerUnit, slots, mask } = this;
    const at = index * At.Size;
    const left = Math.floor(shapes[at + At.Left] * cellsPerUnit);
    const top = Math.floor(shapes[at + At.Top] * cellsPerUnit);
    const columns = Math.floor(shapes[at + At.Right] * cellsPerUnit) - left + 1;
    const rows = Math.floor(shapes[at + At.Bottom] * cellsPerUnit) - top + 1;
    let count = 0;
    slots[count++] = first;
    if (columns * rows > MOST_CELLS) slots[count++] = Slot.All - first;
    else if (columns * rows > 0) {
      for (let row = 0; row < rows; row++) {
        const start = left + Math.imul(top + row, 40503);
        for (let column = 0; column < columns; column++)
          slots[count++] = Slot.FirstCell + ((start + column) & mask);
      }
    }
    return count;
  }
}
