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

/** A block keeps a cell in 16 bits, its flags above an id of 12, until it is given a larger id. */
type CellBlock = Uint16Array | Int32Array;
const SHORT_ID = 0xfff;
const shorten = (cell: number): number => ((cell >>> 16) & ~SHORT_ID) | (cell & SHORT_ID);
const lengthen = (short: number): number => ((short & ~SHORT_ID) << 16) | (short & SHORT_ID);
const read = (block: CellBlock, at: number): number =>
  block instanceof Int32Array ? block[at] : lengthen(block[at]);

const EMPTY = new Uint16Array(Block.Cells);

/** One plane of cells, in square blocks that exist only where there are tiles, however far apart those are. */
export class Cells {
  /** Around every cell that has held a tile, both ends included. */
  firstColumn = FARTHEST_CELL;
  firstRow = FARTHEST_CELL;
  lastColumn = -FARTHEST_CELL;
  lastRow = -FARTHEST_CELL;
  readonly #blocks = new Map<number, CellBlock>();
  /** Reads come in runs of neighbours. */
  #lastKey = -1;
  #lastBlock: CellBlock = EMPTY;

  /** Visits what each cell that has a tile holds, in no order. */
  forEachTile(visit: (cell: number) => void): void {
    for (const block of this.#blocks.values()) {
      for (let at = 0; at < Block.Cells; at++) if (block[at] !== 0) visit(read(block, at));
    }
  }

  get(column: number, row: number): number {
    if (column < this.firstColumn || column > this.lastColumn) return 0;
    if (row < this.firstRow || row > this.lastRow) return 0;
    return read(this.#blockAt(column, row), indexIn(column, row));
  }

  /** For whole numbers within `FARTHEST_CELL`. */
  set(column: number, row: number, cell: number): void {
    let block = this.#blockAt(column, row);
    if (block === EMPTY && cell === 0) return;
    if ((cell & CellBits.Id) > SHORT_ID && block instanceof Uint16Array)
      block = Int32Array.from(block, lengthen);
    else if (block === EMPTY) block = EMPTY.slice();
    if (block !== this.#lastBlock) this.#blocks.set(this.#lastKey, block);
    this.#lastBlock = block;
    block[indexIn(column, row)] = block instanceof Int32Array ? cell : shorten(cell);
    if (cell === 0) return;
    if (column < this.firstColumn) this.firstColumn = column;
    if (column > this.lastColumn) this.lastColumn = column;
    if (row < this.firstRow) this.firstRow = row;
    if (row > this.lastRow) this.lastRow = row;
  }

  #blockAt(column: number, row: number): CellBlock {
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
