import { checkLimit } from '../../../../shared/limits.js';
import type { MapBuilder } from '../files/builder.js';
import type { Fields } from '../files/fields.js';
import { MapLimit } from '../limits.js';
import { CellBits, Cells } from '../model/cells.js';
import type { TileLayer } from '../model/layers.js';
import type { Tileset } from './tilesets.js';

interface Placed {
  readonly x: number;
  readonly y: number;
  readonly plane: number;
}

/** Rules may push a tile out of its layer, but by no more cells than this. */
const MARGIN = 64;
/** Tiles this many cells apart are taken not to overlap. */
const FARTHEST_OVERLAP = 3;

/** LDtk lists tiles at any pixel, bottom first. Each goes in the lowest plane that keeps it above those before it. */
export function stackTiles(
  builder: MapBuilder,
  layer: TileLayer,
  tileset: Tileset,
  fields: Fields,
  key: string,
): void {
  const { columns, rows, cellWidth: grid } = layer.grid.shape;
  const { size, map } = tileset;
  const reach = Math.min(Math.ceil(size / grid), FARTHEST_OVERLAP);
  const stride = columns + 2 * (MARGIN + reach);
  const placed = new Map<number, Placed[]>();
  for (const item of fields.list(key, 'a tile')) {
    const [x, y] = item.numbers('px', 2);
    const [sourceX, sourceY] = item.numbers('src', 2);
    const id = tileset.idAt(sourceX, sourceY);
    if (id < 0) fields.fail(`takes a tile from ${sourceX}, ${sourceY}, where its tileset has none`);
    // LDtk shows nothing of a stamp that falls outside the level.
    const left = layer.offsetX + x * layer.scale;
    const top = layer.offsetY + y * layer.scale;
    if (Math.min(left, top) <= -size * layer.scale || left >= map.width || top >= map.height) continue;
    const column = Math.round(x / grid);
    const row = Math.round(y / grid);
    if (Math.min(column, row, columns - column, rows - row) < -MARGIN)
      fields.fail(`has a tile at ${x}, ${y}, far outside its cells`);
    const index = row * stride + column;
    let plane = 0;
    for (let down = -reach; down <= reach; down++) {
      for (let across = -reach; across <= reach; across++) {
        const step = down * stride + across;
        for (const other of placed.get(index + step) ?? []) {
          const overlaps = step === 0 || (Math.abs(other.x - x) < size && Math.abs(other.y - y) < size);
          // Within a plane, cells are drawn in reading order.
          if (overlaps) plane = Math.max(plane, other.plane + (step < 0 ? 0 : 1));
        }
      }
    }
    if (plane === layer.planes.length) {
      checkLimit(`A stack of tiles in ${fields.file}`, plane + 1, MapLimit.Stack, 'Use more layers.');
      builder.countCells(columns, rows);
      layer.planes.push(new Cells());
    }
    const flips = item.integer('f', 0, 3, 0);
    const alpha = Math.max(0, Math.min(1, item.number('a', 1)));
    const cell = tileset.variantOf(id, x - column * grid, y + size - (row + 1) * grid, alpha);
    layer.planes[plane].set(
      column,
      row,
      cell | (flips & 1 ? CellBits.FlipX : 0) | (flips & 2 ? CellBits.FlipY : 0),
    );
    placed.set(index, [...(placed.get(index) ?? []), { x, y, plane }]);
  }
}
