import type { Solid } from '../../../../shared/bodies.js';
import type { Grid } from '../../../../shared/maps/grid.js';
import type { MapModel } from '../../maps/model/map-model.js';
import type { Tile } from '../../maps/model/tile.js';
import type { Polygon } from '../obstacle.js';
import { convexPieces, polygonOf } from './polygons.js';
import { isChosen } from './settings.js';

/** As the map's `CellBits`. Importing those would bring the cells' code into every worker. */
const enum Bit {
  FlipX = 1 << 31,
  FlipY = 1 << 30,
  Diagonal = 1 << 29,
  ThirdTurn = 1 << 28,
}

/** What is solid of a cell. */
export interface TileShape {
  readonly isOneWay: boolean;
  /** From the top-left corner of the rectangle around the cell. */
  readonly pieces: readonly Polygon[];
  /** It is all of that rectangle. */
  readonly isFull: boolean;
}

/** The shape of each kind of cell in one grid, worked out when it is first met. */
export class TileShapes {
  /** The farthest that any outline reaches out of its cell. */
  readonly overhang: number;
  /** By the id of a tile that is not flipped. */
  readonly #plain: (TileShape | null | undefined)[];
  readonly #flipped = new Map<number, TileShape | null>();

  constructor(
    readonly map: MapModel,
    readonly grid: Grid,
    readonly solid: Solid,
  ) {
    this.#plain = Array.from(map.tiles, () => undefined);
    let overhang = 0;
    for (const tile of solid.outlines === false ? [] : map.tiles) {
      if (!tile?.outlines.length) continue;
      // Whichever way it is flipped.
      const side = Math.max(tile.width, tile.height);
      let beyond = 0;
      for (const outline of tile.outlines)
        for (const [at, value] of outline.entries())
          beyond = Math.max(beyond, -value, value - (at & 1 ? tile.height : tile.width));
      const larger = grid.isOrthogonal ? side - Math.min(grid.cellWidth, grid.cellHeight) : side;
      overhang = Math.max(
        overhang,
        beyond + Math.max(0, larger) + Math.abs(tile.offsetX) + Math.abs(tile.offsetY),
      );
    }
    this.overhang = overhang;
  }

  of(cell: number): TileShape | null {
    const isPlain = cell >= 0 && cell < this.#plain.length;
    const known = isPlain ? this.#plain[cell] : this.#flipped.get(cell);
    if (known !== undefined) return known;
    const tile = this.map.tileOf(cell);
    const shape = tile ? this.#shapeOf(tile, cell) : null;
    if (isPlain) this.#plain[cell] = shape;
    else this.#flipped.set(cell, shape);
    return shape;
  }

  #shapeOf(tile: Tile, cell: number): TileShape | null {
    const { grid } = this;
    const { cellWidth, cellHeight } = grid;
    const { tiles, oneWay = false, slopes = {}, outlines = true } = this.solid;
    const slope = [tile.id, tile.type]
      .filter((key) => Object.hasOwn(slopes, key))
      .map((key) => slopes[key])[0];
    const isNamedOneWay = typeof oneWay !== 'boolean' && isChosen(tile, oneWay);
    if (!(tiles === undefined || slope || isNamedOneWay || isChosen(tile, tiles))) return null;
    const isOneWay = oneWay === true || isNamedOneWay;
    if (slope) {
      const piece = mapCorners(polygonOf(slope), (u, v) => {
        const [across, down] = flipped(u, v, cell, true);
        return [across * cellWidth, down * cellHeight];
      });
      return { isOneWay, pieces: convexPieces(piece), isFull: false };
    }
    if (!outlines || tile.outlines.length === 0)
      return { isOneWay, pieces: [outlineOfCell(grid)], isFull: grid.isOrthogonal };
    const pieces = tile.outlines.flatMap((outline) =>
      convexPieces(mapCorners(outline, (x, y) => this.#inCell(tile, cell, x, y))),
    );
    return { isOneWay, pieces, isFull: false };
  }

  /** Where a point of a tile is drawn. */
  #inCell({ width, height, offsetX, offsetY }: Tile, cell: number, x: number, y: number): number[] {
    const { shape, cellHeight } = this.grid;
    const isHexagon = shape.orientation === 'hexagonal';
    const [u, v] = flipped(x / width, y / height, cell, !isHexagon);
    const [across, down] = !isHexagon && cell & Bit.Diagonal ? [height, width] : [width, height];
    const sixths = isHexagon ? (cell & Bit.Diagonal ? 1 : 0) + (cell & Bit.ThirdTurn ? 2 : 0) : 0;
    const [sin, cos] = [Math.sin((sixths * Math.PI) / 3), Math.cos((sixths * Math.PI) / 3)];
    const [fromX, fromY] = [(u - 0.5) * across, (v - 0.5) * down];
    return [
      offsetX + across / 2 + cos * fromX - sin * fromY,
      offsetY + cellHeight - down / 2 + sin * fromX + cos * fromY,
    ];
  }
}

function mapCorners(polygon: Polygon, to: (x: number, y: number) => number[]): Polygon {
  return polygon.flatMap((x, at) => (at & 1 ? [] : to(x, polygon[at + 1])));
}

/** A point of the unit square, under a cell's flips. */
function flipped(u: number, v: number, cell: number, swaps: boolean): number[] {
  const [across, down] = swaps && cell & Bit.Diagonal ? [v, u] : [u, v];
  return [cell & Bit.FlipX ? 1 - across : across, cell & Bit.FlipY ? 1 - down : down];
}

/** A rectangle, a diamond or a hexagon. */
function outlineOfCell(grid: Grid): Polygon {
  const { cellWidth: width, cellHeight: height, stepX, stepY } = grid;
  if (grid.isOrthogonal) return [0, 0, width, 0, width, height, 0, height];
  if (grid.shiftsColumns)
    return [
      0,
      height / 2,
      width - stepX,
      0,
      stepX,
      0,
      width,
      height / 2,
      stepX,
      height,
      width - stepX,
      height,
    ];
  return [width / 2, 0, width, height - stepY, width, stepY, width / 2, height, 0, stepY, 0, height - stepY];
}
