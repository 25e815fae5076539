/** How a map's cells are laid out. */
export interface GridShape {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  /** The rectangle around one cell. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** An infinite map has cells outside these too. */
  readonly columns: number;
  readonly rows: number;
  /** In a staggered or hexagonal grid, `'y'` shifts every other row to the right, and `'x'` every other column down. */
  readonly staggerAxis?: 'x' | 'y';
  /** Which of them are shifted. */
  readonly staggerIndex?: 'odd' | 'even';
  /** The length of a hexagon's two sides that lie along the stagger axis. */
  readonly hexSide?: number;
}

export interface Cell {
  column: number;
  row: number;
}

/** Converts between cells and points of a map's own space, as Tiled does. */
export class Grid {
  /** A staggered grid rounds these down to even numbers. */
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** From one column or row to the next. An isometric one goes this far both across and down. */
  readonly stepX: number;
  readonly stepY: number;
  readonly isIsometric: boolean;
  readonly shiftsRows: boolean;
  readonly shiftsColumns: boolean;
  /** 1 if the odd ones are shifted. */
  readonly #parity: number;
  readonly #side: number;

  constructor(readonly shape: GridShape) {
    const { orientation, cellWidth, cellHeight } = shape;
    const isStaggered = orientation === 'staggered' || orientation === 'hexagonal';
    this.isIsometric = orientation === 'isometric';
    this.shiftsColumns = isStaggered && shape.staggerAxis === 'x';
    this.shiftsRows = isStaggered && !this.shiftsColumns;
    this.#parity = shape.staggerIndex === 'even' ? 0 : 1;
    const side = orientation === 'hexagonal' ? (shape.hexSide ?? 0) : 0;
    this.#side = side;
    this.cellWidth = this.stepX = isStaggered ? Math.max(2, cellWidth & ~1) : cellWidth;
    this.cellHeight = this.stepY = isStaggered ? Math.max(2, cellHeight & ~1) : cellHeight;
    if (this.shiftsColumns) this.stepX = Math.trunc((this.cellWidth - side) / 2) + side;
    if (this.shiftsRows) this.stepY = Math.trunc((this.cellHeight - side) / 2) + side;
    if (this.isIsometric) {
      this.stepX /= 2;
      this.stepY /= 2;
    }
  }

  get isOrthogonal(): boolean {
    return !(this.isIsometric || this.shiftsRows || this.shiftsColumns);
  }

  /** Of the rectangle around `columns` by `rows` cells. */
  get width(): number {
    const { columns, rows } = this.shape;
    if (this.isIsometric) return (columns + rows) * this.stepX;
    if (this.shiftsColumns) return (columns + 1) * this.stepX - this.#side;
    return columns * this.stepX + (this.shiftsRows && rows > 1 ? this.cellWidth / 2 : 0);
  }

  get height(): number {
    const { columns, rows } = this.shape;
    if (this.isIsometric) return (columns + rows) * this.stepY;
    if (this.shiftsRows) return (rows + 1) * this.stepY - this.#side;
    return rows * this.stepY + (this.shiftsColumns && columns > 1 ? this.cellHeight / 2 : 0);
  }

  /** Whether a row or a column of this number is one of those that a staggered grid shifts. */
  isShifted(index: number): boolean {
    return (index & 1) === this.#parity;
  }

  /** The left edge of the rectangle around a cell. An isometric one of an odd size keeps to whole pixels. */
  leftOf(column: number, row: number): number {
    if (this.isIsometric) return Math.floor((column - row + this.shape.rows - 1) * this.stepX + 0.5);
    return column * this.stepX + (this.shiftsRows && this.isShifted(row) ? this.cellWidth / 2 : 0);
  }

  topOf(column: number, row: number): number {
    if (this.isIsometric) return Math.floor((column + row) * this.stepY);
    return row * this.stepY + (this.shiftsColumns && this.isShifted(column) ? this.cellHeight / 2 : 0);
  }

  /** Finds the cell that a point is in. */
  locate(x: number, y: number, out: Cell): Cell {
    if (this.isIsometric) {
      const across = x / this.stepX - this.shape.rows;
      const down = y / this.stepY;
      out.column = Math.floor((down + across) / 2);
      out.row = Math.floor((down - across) / 2);
    } else if (this.shiftsRows) {
      out.row = this.#lineAt(y, x, this.stepY, this.cellWidth);
      out.column = Math.floor(x / this.stepX - (this.isShifted(out.row) ? 0.5 : 0));
    } else if (this.shiftsColumns) {
      out.column = this.#lineAt(x, y, this.stepX, this.cellHeight);
      out.row = Math.floor(y / this.stepY - (this.isShifted(out.column) ? 0.5 : 0));
    } else {
      out.column = Math.floor(x / this.stepX);
      out.row = Math.floor(y / this.stepY);
    }
    return out;
  }

  /** Which row or column of a staggered grid has a point. Between the tips of one line's cells lie the last line's. */
  #lineAt(along: number, across: number, step: number, breadth: number): number {
    const line = Math.floor(along / step);
    const inCells = across / breadth - (this.isShifted(line) ? 0.5 : 0);
    const fromTip = Math.abs(2 * (inCells - Math.floor(inCells)) - 1);
    return along - line * step < fromTip * (step - this.#side) ? line - 1 : line;
  }
}
