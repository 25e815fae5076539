import { Column } from '../../../shared/props.js';
import type { Columns } from '../../render/draw-list.js';
import type { Node } from '../../scene/node.js';
import { type Blended, longestStride, shortTurn } from '../interpolation/blended.js';

interface SteppedItems extends Columns {
  /** How many of the first items have been drawn. The rest have no earlier place to come from. */
  readonly drawnCount: number;
  /** Has the column drawn, and uploaded, again. */
  redraw(column: Column): void;
}

/**
 * Shows a batch's items between two fixed steps, by the rules for sprites. It blends the columns in place, so no
 * renderer knows of it.
 */
export class ItemSteps implements Blended {
  /** Of each column that a step has written, the numbers before and after the last such step. */
  readonly #before: Float64Array[] = [];
  readonly #after: Float64Array[] = [];
  /** A bit for each column that the step under way has written, and for each that the last one changed. */
  #written = 0;
  #changed = 0;
  /** How many items were there before that step, and still are. */
  #count = 0;
  /** 1 for each of those that shows as it is. */
  #jumps = new Uint8Array(0);
  readonly #items: SteppedItems;

  constructor(
    readonly node: Node,
    items: SteppedItems,
  ) {
    this.#items = items;
  }

  /** Before a step writes to a column. */
  save(column: Column, listed: Blended[]): void {
    if (this.#written & (1 << column) || (column > Column.Alpha && column !== Column.Visible)) return;
    if (!this.#written) {
      listed.push(this);
      this.#count = this.#items.drawnCount;
    }
    this.#written |= 1 << column;
    this.#copy(column, this.#before);
  }

  resize(count: number): void {
    this.#count = Math.min(this.#count, count);
  }

  endStep(): boolean {
    const count = this.#count;
    if (this.#jumps.length < count) this.#jumps = new Uint8Array(count * 2);
    const jumps = this.#jumps.fill(0, 0, count);
    // Showing a hidden item is how one is added.
    if (this.#written & (1 << Column.Visible))
      for (let i = 0; i < count; i++) if (!this.#before[Column.Visible][i]) jumps[i] = 1;
    this.#changed = 0;
    for (let column = Column.X; column <= Column.Alpha; column++) {
      if (!(this.#written & (1 << column))) continue;
      const before = this.#before[column];
      const after = this.#copy(column, this.#after);
      const longest = column > Column.Y ? Infinity : longestStride(this.node, column ? 'height' : 'width');
      let changed = false;
      for (let i = 0; i < count; i++) {
        const stride = Math.abs(after[i] - before[i]);
        // Written so that a NaN is a jump.
        if (!(stride <= longest)) jumps[i] = 1;
        else if (stride > 0) changed = true;
      }
      if (changed) this.#changed |= 1 << column;
    }
    this.#written = 0;
    return this.#changed !== 0;
  }

  blend(phase: number): void {
    const { columns, masks } = this.#items;
    const jumps = this.#jumps;
    for (let column = Column.X; column <= Column.Alpha; column++) this.#heedWrites(column);
    for (let column = Column.X; column <= Column.Alpha; column++) {
      const count = this.#blendedIn(column);
      if (count === 0) continue;
      const values = columns[column];
      const before = this.#before[column];
      for (let i = 0; i < count; i++) {
        if (jumps[i] & masks[column]) continue;
        const change = values[i] - before[i];
        values[i] -= (column === Column.Rotation ? shortTurn(change) : change) * (1 - phase);
      }
      this.#items.redraw(column);
    }
  }

  restore(): void {
    for (let column = Column.X; column <= Column.Alpha; column++) {
      const count = this.#blendedIn(column);
      if (count === 0) continue;
      const values = this.#items.columns[column];
      const after = this.#after[column];
      for (let i = 0; i < count; i++) values[i] = after[i];
      this.#items.redraw(column);
    }
  }

  /** What has been written since the step shows at once. */
  #heedWrites(column: Column): void {
    const values = this.#items.columns[column];
    const after = this.#after[column];
    for (let i = 0, count = this.#blendedIn(column); i < count; i++) {
      if (values[i] === after[i]) continue;
      if (!this.#items.masks[column]) this.#changed &= ~(1 << column);
      else this.#jumps[i] = 1;
      after[i] = values[i];
    }
  }

  /** How many of the column's numbers. One that all items share stays so, which keeps a large batch on the GPU. */
  #blendedIn(column: Column): number {
    if (!(this.#changed & (1 << column))) return 0;
    return this.#items.masks[column] ? this.#count : Math.min(this.#count, 1);
  }

  #copy(column: Column, copies: Float64Array[]): Float64Array {
    const count = this.#count;
    const values = this.#items.columns[column];
    const mask = this.#items.masks[column];
    if (!(copies[column]?.length >= count)) copies[column] = new Float64Array(count + (count >> 1));
    const copy = copies[column];
    for (let i = 0; i < count; i++) copy[i] = values[i & mask];
    return copy;
  }
}
