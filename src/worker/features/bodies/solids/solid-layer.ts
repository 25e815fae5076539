import { Bounds } from '../../../scene/bounds.js';
import { Matrix } from '../../../scene/matrix.js';
import type { TileLayer } from '../../maps/model/layers.js';
import type { Sweep } from '../sweep.js';
import type { TileShape, TileShapes } from './tile-shapes.js';

/** A long path is searched this many cells at a time, so that the cost follows its length and ends at the first wall. */
const CELLS_AT_ONCE = 4;

const ofCell = new Matrix();
const area = new Bounds();

/** The solid tiles of one layer. It reads the map's own cells, so a changed tile counts at once. */
export class SolidLayer {
  /** From the layer's space to the body's, and back. */
  readonly #toBody = new Matrix();
  readonly #fromBody = new Matrix();
  #isUpright = true;
  #isFlat = false;
  /** Upright, orthogonal, and with every shape inside its cell. */
  #isSimple = false;
  /** For such a layer, the cells in a unit of the body's space. */
  #columnsPerUnit = 0;
  #rowsPerUnit = 0;
  /** The cells to search, both ends included. */
  #firstColumn = 0;
  #lastColumn = 0;
  #firstRow = 0;
  #lastRow = 0;

  constructor(
    readonly layer: TileLayer,
    readonly shapes: TileShapes,
  ) {}

  place(mapToBody: Matrix): void {
    const { scale, offsetX, offsetY } = this.layer;
    const toBody = this.#toBody;
    toBody.a = toBody.d = scale;
    toBody.b = toBody.c = 0;
    toBody.x = offsetX;
    toBody.y = offsetY;
    const { a, b, c, d } = toBody.multiply(mapToBody, toBody);
    this.#isUpright = b === 0 && c === 0 && a > 0 && d > 0;
    const back = this.#fromBody.copy(toBody).invert();
    this.#isFlat = !Number.isFinite(back.a + back.b + back.c + back.d + back.x + back.y);
    const { grid } = this.layer;
    this.#isSimple = this.#isUpright && !this.#isFlat && grid.isOrthogonal && this.shapes.overhang === 0;
    this.#columnsPerUnit = back.a / grid.stepX;
    this.#rowsPerUnit = back.d / grid.stepY;
  }

  search(sweep: Sweep): void {
    const across = this.#columnsPerUnit;
    const down = this.#rowsPerUnit;
    const { dx, dy } = sweep;
    sweep.obstacle.party.layer = this.layer;
    if (!this.#isSimple || Math.abs(dx) * across + Math.abs(dy) * down > CELLS_AT_ONCE) {
      this.#searchInParts(sweep);
      return;
    }
    const { x, y } = this.#toBody;
    this.#firstColumn = wholeCells((sweep.left + Math.min(dx, 0) - x) * across);
    this.#lastColumn = wholeCells((sweep.right + Math.max(dx, 0) - x) * across);
    this.#firstRow = wholeCells((sweep.top + Math.min(dy, 0) - y) * down);
    this.#lastRow = wholeCells((sweep.bottom + Math.max(dy, 0) - y) * down);
    this.#testCells(sweep);
  }

  #searchInParts(sweep: Sweep): void {
    if (this.#isFlat) return;
    const { a, b, c, d, x, y } = this.#fromBody;
    const { grid } = this.layer;
    const halfWidth = (sweep.right - sweep.left) / 2;
    const halfHeight = (sweep.bottom - sweep.top) / 2;
    const centreX = a * (sweep.left + halfWidth) + c * (sweep.top + halfHeight) + x;
    const centreY = b * (sweep.left + halfWidth) + d * (sweep.top + halfHeight) + y;
    const reachX = Math.abs(a) * halfWidth + Math.abs(c) * halfHeight + this.shapes.overhang;
    const reachY = Math.abs(b) * halfWidth + Math.abs(d) * halfHeight + this.shapes.overhang;
    const dx = a * sweep.dx + c * sweep.dy;
    const dy = b * sweep.dx + d * sweep.dy;
    const share = CELLS_AT_ONCE * Math.min(grid.cellWidth / Math.abs(dx), grid.cellHeight / Math.abs(dy));
    let from = 0;
    let end = 1;
    if (share < 1) {
      // Only the part of the path that is over the tiles.
      this.#findExtent();
      if (area.left > area.right) return;
      const atLeft = (area.left - reachX - centreX) / dx;
      const atRight = (area.right + reachX - centreX) / dx;
      const atTop = (area.top - reachY - centreY) / dy;
      const atBottom = (area.bottom + reachY - centreY) / dy;
      from = Math.max(0, Math.min(atLeft, atRight), Math.min(atTop, atBottom));
      end = Math.min(1, Math.max(atLeft, atRight), Math.max(atTop, atBottom));
    }
    // One that starts inside must be found although something is in its way at once.
    for (let part = 0; part === 0 ? from <= end : from < end && from <= sweep.entry; part++) {
      const to = Math.min(end, from + share);
      area.left = centreX + Math.min(dx * from, dx * to) - reachX;
      area.right = centreX + Math.max(dx * from, dx * to) + reachX;
      area.top = centreY + Math.min(dy * from, dy * to) - reachY;
      area.bottom = centreY + Math.max(dy * from, dy * to) + reachY;
      this.#findCells();
      this.#testCells(sweep);
      if (to === from) break;
      from = to;
    }
  }

  /** Puts in `area` a rectangle around all the layer's tiles, with a cell to spare. */
  #findExtent(): void {
    const { grid, planes } = this.layer;
    area.clear();
    for (let i = 0; i < planes.length; i++) {
      const { firstColumn, firstRow, lastColumn, lastRow } = planes[i];
      if (firstColumn > lastColumn) continue;
      area.left = Math.min(area.left, grid.leftOf(firstColumn, lastRow) - grid.cellWidth);
      area.right = Math.max(area.right, grid.leftOf(lastColumn, firstRow) + 2 * grid.cellWidth);
      area.top = Math.min(area.top, grid.topOf(firstColumn, firstRow) - grid.cellHeight);
      area.bottom = Math.max(area.bottom, grid.topOf(lastColumn, lastRow) + 2 * grid.cellHeight);
    }
  }

  /** Finds the cells that may touch `area`. */
  #findCells(): void {
    const { stepX, stepY, isIsometric, isOrthogonal, shape } = this.layer.grid;
    let left = area.left / stepX;
    let right = area.right / stepX;
    let top = area.top / stepY;
    let bottom = area.bottom / stepY;
    if (isIsometric) {
      const least = left - shape.rows;
      const most = right - shape.rows;
      left = (top + least) / 2;
      right = (bottom + most) / 2;
      top = (top - most) / 2;
      bottom = (bottom - least) / 2;
    }
    // The rectangles around other cells than squares overlap their neighbours'.
    const spare = isOrthogonal ? 0 : 1;
    this.#firstColumn = wholeCells(left - spare);
    this.#lastColumn = wholeCells(isIsometric ? right + spare : right);
    this.#firstRow = wholeCells(top - spare);
    this.#lastRow = wholeCells(isIsometric ? bottom + spare : bottom);
  }

  #testCells(sweep: Sweep): void {
    const { planes } = this.layer;
    const { party } = sweep.obstacle;
    for (let i = 0; i < planes.length; i++) {
      const cells = planes[i];
      const firstColumn = Math.max(this.#firstColumn, cells.firstColumn);
      const lastColumn = Math.min(this.#lastColumn, cells.lastColumn);
      const lastRow = Math.min(this.#lastRow, cells.lastRow);
      for (let row = Math.max(this.#firstRow, cells.firstRow); row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          const cell = cells.get(column, row);
          const shape = cell === 0 ? null : this.shapes.of(cell);
          if (shape === null) continue;
          party.column = column;
          party.row = row;
          party.cell = cell;
          this.#testShape(sweep, shape);
        }
      }
    }
  }

  #testShape(sweep: Sweep, { isOneWay, isFull, pieces }: TileShape): void {
    const { obstacle } = sweep;
    const { column, row } = obstacle.party;
    const { grid } = this.layer;
    const toBody = this.#toBody;
    obstacle.isOneWay = isOneWay;
    if (isFull && this.#isUpright) {
      obstacle.left = toBody.a * column * grid.stepX + toBody.x;
      obstacle.right = toBody.a * (column + 1) * grid.stepX + toBody.x;
      obstacle.top = toBody.d * row * grid.stepY + toBody.y;
      obstacle.bottom = toBody.d * (row + 1) * grid.stepY + toBody.y;
      obstacle.length = 0;
      sweep.test();
      return;
    }
    const left = grid.leftOf(column, row);
    const top = grid.topOf(column, row);
    ofCell.copy(toBody);
    ofCell.x += toBody.a * left + toBody.c * top;
    ofCell.y += toBody.b * left + toBody.d * top;
    for (let i = 0; i < pieces.length; i++) {
      obstacle.place(pieces[i], ofCell);
      sweep.test();
    }
  }
}

/** Far beyond any map, and still a small integer. */
const wholeCells = (cells: number): number =>
  cells > 1e6 ? 1e6 : cells < -1e6 ? -1e6 : Math.floor(cells) | 0;
