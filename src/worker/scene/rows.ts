// The numbers that change in every tick lie side by side in typed arrays, a row for each node. As fields they would
// each be an object of their own on the heap.

import { Column, PROPS } from '../../shared/props.js';
import type { Node } from './node.js';

/** A row holds the props of `Column` up to `AnchorY`, and then two axes; see placement.ts. */
export const enum Cell {
  // biome-ignore lint/style/useLiteralEnumMembers: it is a constant, and the build inlines it.
  A = Column.AnchorY + 1,
  B,
  C,
  D,
  Count,
}

/** Rows come in small blocks, and the garbage collector frees a block with its last node. */
const ROWS_PER_BLOCK = 64;
/** Changes no row's offset, but shows the compiler that sums with it cannot overflow. */
export const ROW_MASK = 0xffff;
const MOST_SPARE = 1024;

/** An anchor of NaN follows the frame's pivot. */
const INITIAL = Float64Array.from(PROPS.slice(0, Cell.A), ({ initial }) => (initial as number | null) ?? NaN);

class Blocks {
  #block = new Float64Array(0);
  #used = 0;

  giveRow(node: Node): void {
    if (this.#used === this.#block.length) {
      this.#block = new Float64Array(ROWS_PER_BLOCK * Cell.Count);
      this.#used = 0;
    }
    node.block = this.#block;
    node.row = this.#used;
    this.#used += Cell.Count;
  }
}

const forTheLiving = new Blocks();
const forTheDestroyed = new Blocks();
const spareBlocks: Float64Array[] = [];
const spareRows: number[] = [];

export function allocateRow(node: Node): void {
  if (spareRows.length === 0) forTheLiving.giveRow(node);
  else {
    node.block = spareBlocks.pop() as Float64Array;
    node.row = spareRows.pop() as number;
  }
  for (let cell = 0; cell < Cell.A; cell++) node.block[node.row + cell] = INITIAL[cell];
}

/**
 * Moves a destroyed node, whose props can still be read, out of its row. Reusing that row keeps a few long-lived
 * sprites among many brief ones from holding a block each.
 */
export function recycleRow(node: Node): void {
  if (spareRows.length === MOST_SPARE) return;
  const { block, row } = node;
  forTheDestroyed.giveRow(node);
  for (let cell = 0; cell < Cell.Count; cell++) node.block[node.row + cell] = block[row + cell];
  spareBlocks.push(block);
  spareRows.push(row);
}
