/** A cell holds a tile's id under these flags, as in Tiled. 0 is empty. */
export const enum CellBits {
  FlipX = 1 << 31,
  FlipY = 1 << 30,
  /** Swaps x and y, before the other flips. In a hexagonal grid it turns the tile 60° clockwise instead. */
  Diagonal = 1 << 29,
  /** Turns a hexagonal tile 120° clockwise. */
  ThirdTurn = 1 << 28,
  Id = (1 << 28) - 1,
}

/** No column or row is farther from 0. */
export const FARTHEST_CELL = 2 ** 18;

const enum Block {
  Shift = 5,
  Mask = (1 << Shift) - 1,
  Cells = 1 << (2 * Shift),
}

const EMPTY = new Int32Array(Block.Cells);

/** One plane of cells, in square blocks that exist only where there are tiles: four bytes a tile, however far apart. */
export class Cells {
  /** Around every cell that has held a tile, both ends included. */
  firstColumn = FARTHEST_CELL;
  firstRow = FARTHEST_CELL;
  lastColumn = -FARTHEST_CELL;
  lastRow = -FARTHEST_CELL;
  readonly #blocks = new Map<number, Int32Array>();
  /** Reads come in runs of neighbours. */
  #lastKey = -1;
  #lastBlock: Int32Array = EMPTY;

  /** Every cell that may hold a tile, in no order. */
  get blocks(): Iterable<Int32Array> {
    return this.#blocks.values();
  }

  get(column: number, row: number): number {
    if (column < this.firstColumn || column > this.lastColumn) return 0;
    if (row < this.firstRow || row > this.lastRow) return 0;
    return this.#blockAt(column, row)[indexIn(column, row)];
  }

  /** For whole numbers within `FARTHEST_CELL`. */
  set(column: number, row: number, cell: number): void {
    let block = this.#blockAt(column, row);
    if (block === EMPTY) {
      if (cell === 0) return;
      block = this.#lastBlock = new Int32Array(Block.Cells);
      this.#blocks.set(this.#lastKey, block);
    }
    block[indexIn(column, row)] = cell;
    if (cell === 0) return;
    if (column < this.firstColumn) this.firstColumn = column;
    if (column > this.lastColumn) this.lastColumn = column;
    if (row < this.firstRow) this.firstRow = row;
    if (row > this.lastRow) this.lastRow = row;
  }

  #blockAt(column: number, row: number): Int32Array {
    const key = (((row + FARTHEST_CELL) >> Block.Shift) << 15) | ((column + FARTHEST_CELL) >> Block.Shift);
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#lastBlock = this.#blocks.get(key) ?? EMPTY;
    }
    return this.#lastBlock;
  }
}

const indexIn = (column: number, row: number): number =>
  ((row & Block.Mask) << Block.Shift) | (column & Block.Mask);
