import { checkRows } from '../../../shared/maps/plan.js';
// Between what a cell holds and what users know it as.

import { fail, invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import type { MapArea, MapTile, TilePlacement, TileRows } from '../../../shared/maps/types.js';
import { MapLimit } from './limits.js';
import { CellBits, FARTHEST_CELL } from './model/cells.js';
import type { TileLayer } from './model/layers.js';
import type { MapModel } from './model/map-model.js';

export function checkInteger(what: string, value: unknown, min: number, max: number): void {
  if (!Number.isInteger(value) || (value as number) < min || (value as number) > max)
    invalid(what, `a whole number from ${min} to ${max}`, value);
}

export function checkPlace(column: number, row: number): void {
  checkInteger('column', column, -FARTHEST_CELL, FARTHEST_CELL - 1);
  checkInteger('row', row, -FARTHEST_CELL, FARTHEST_CELL - 1);
}

export function checkArea(area: MapArea): void {
  const { column, row, columns, rows } = area ?? invalid('An area', '{ column, row, columns, rows }', area);
  checkPlace(column, row);
  checkInteger('columns', columns, 0, FARTHEST_CELL - column);
  checkInteger('rows', rows, 0, FARTHEST_CELL - row);
  checkLimit('The number of cells', columns * rows, MapLimit.Cells, 'Use fewer at a time.');
}

/** What a cell of the layer must hold to show this value. */
export function cellFor(map: MapModel, layer: TileLayer, value: unknown): number {
  if (value === null) return 0;
  const id = typeof value === 'object' ? (value as TilePlacement).id : (value as number);
  if (!Number.isInteger(id)) invalid('A tile', 'a whole number, { id } or null', value);
  if (id < 0 || (id === 0 && layer.isZeroEmpty)) return 0;
  const cell = layer.firstId + id;
  if (id >= layer.idCount || !map.tiles[cell])
    fail('unknown-tile', `The layer "${layer.name}" has no tile ${id}. Check the number against its tiles.`);
  if (typeof value === 'number') return cell;
  const { flipX, flipY, diagonal, thirdTurn } = value as TilePlacement;
  const flips = (flipX ? CellBits.FlipX : 0) | (flipY ? CellBits.FlipY : 0);
  return cell | flips | (diagonal ? CellBits.Diagonal : 0) | (thirdTurn ? CellBits.ThirdTurn : 0);
}

/** Writes all of the rows or, if a tile is unknown, none. */
export function writeRows(
  map: MapModel,
  layer: TileLayer,
  column: number,
  row: number,
  rows: TileRows,
): void {
  checkRows(rows);
  const columns = rows.reduce((most, each) => Math.max(most, each.length), 0);
  checkArea({ column, row, columns, rows: rows.length });
  for (const each of rows) for (let x = 0; x < each.length; x++) cellFor(map, layer, each[x] ?? null);
  rows.forEach((each, y) => {
    for (let x = 0; x < each.length; x++)
      map.setCell(layer, column + x, row + y, cellFor(map, layer, each[x] ?? null));
  });
}

export function topCell({ planes }: TileLayer, column: number, row: number): number {
  for (let i = planes.length - 1; i >= 0; i--) {
    const cell = planes[i].get(column, row);
    if (cell !== 0) return cell;
  }
  return 0;
}

export function tileIn(map: MapModel, layer: TileLayer, column: number, row: number): MapTile | null {
  const cell = topCell(layer, column, row);
  const tile = map.tileOf(cell);
  if (!tile) return null;
  return {
    id: tile.id,
    type: tile.type,
    properties: tile.properties,
    layer: layer.name,
    column,
    row,
    flipX: (cell & CellBits.FlipX) !== 0,
    flipY: (cell & CellBits.FlipY) !== 0,
    diagonal: (cell & CellBits.Diagonal) !== 0,
    thirdTurn: (cell & CellBits.ThirdTurn) !== 0,
  };
}
