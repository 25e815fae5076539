import type { Point } from '../../../../shared/events.js';
import type { Grid } from '../../../../shared/maps/grid.js';
import type { Fields } from '../files/fields.js';
import { CellBits } from '../model/cells.js';
import type { ObjectLayer, TileObject } from '../model/layers.js';
import { cornersOf, type Shape } from '../model/outline.js';
import { type MapObject, tileObjects } from '../model/section.js';
import type { Tile } from '../model/tile.js';
import { classOf } from './document.js';
import { readShape } from './shapes.js';
import { gidOf, type Instance } from './templates.js';
import type { TileTable } from './tile-table.js';

/** Gives the objects in the file's order, and has the layer draw those that show a tile. */
export function readObjects(
  table: TileTable,
  layer: ObjectLayer,
  instances: Instance[],
  sortsByY: boolean,
): MapObject[] {
  const shown: { tileObject: TileObject; y: number }[] = [];
  const objects = instances.map(({ fields, properties }) => {
    const gid = gidOf(fields);
    const tile = table.map.tileOf(gid);
    if (gid & CellBits.Id && !tile)
      fields.fail(`shows the tile ${gid & CellBits.Id}, which is in none of its tilesets`);
    const written = readShape(fields);
    const shape = project(table.grid, tile ? asTile(table, written, tile) : written);
    const object: MapObject = {
      id: fields.number('id', 0),
      name: fields.text('name', ''),
      type: classOf(fields) || (tile?.type ?? ''),
      layer: layer.name,
      ...shape,
      x: shape.x + layer.offsetX,
      y: shape.y + layer.offsetY,
      flipX: (gid & CellBits.FlipX) !== 0,
      flipY: (gid & CellBits.FlipY) !== 0,
      visible: fields.flag('visible', true),
      text: shape.shape === 'text' ? fields.child('text', 'a text').text('text', '') : null,
      image: tile?.frame ?? null,
      properties: { ...tile?.properties, ...properties },
    };
    table.builder.count('values', Object.keys(tile?.properties ?? {}).length);
    if (tile?.frame) {
      const tileObject = tileObjectOf(table, tile, object, shape, fields);
      tileObjects.set(object, tileObject);
      shown.push({ tileObject, y: written.y });
    }
    return object;
  });
  if (sortsByY) shown.sort((a, b) => a.y - b.y);
  for (const { tileObject } of shown) layer.tileObjects.push(tileObject);
  return objects;
}

/** The tileset's offset moves the picture, and so is a part of the anchor. */
function asTile(table: TileTable, shape: Shape, tile: Tile): Shape {
  const tileset = table.tilesetOf(tile);
  const frame = tile.frame ?? tile;
  const usual = table.grid.isIsometric ? 'bottom' : 'bottomleft';
  const alignment = tileset.alignment === 'unspecified' ? usual : tileset.alignment;
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return {
    ...shape,
    shape: 'tile',
    points: null,
    width: shape.width || frame.width,
    height: shape.height || frame.height,
    anchorX: along('left', 'right') - tileset.offsetX / frame.width,
    anchorY: along('top', 'bottom') - tileset.offsetY / frame.height,
  };
}

function tileObjectOf(
  table: TileTable,
  tile: Tile,
  object: MapObject,
  { x, y }: Point,
  fields: Fields,
): TileObject {
  const { frame } = tile as Tile & { frame: object };
  const { width, height, anchorX, anchorY, rotation, flipX, flipY, visible } = object;
  const [scaleX, scaleY] = table.tilesetOf(tile).scalesFor(frame, width, height);
  const drawn = { width: frame.width * scaleX, height: frame.height * scaleY };
  const left = (width - drawn.width) / 2 - anchorX * width;
  const top = (height - drawn.height) / 2 - anchorY * height;
  const alpha = Math.max(0, Math.min(1, fields.number('opacity', 1)));
  return { tile, x, y, left, top, ...drawn, rotation, flipX, flipY, alpha, visible };
}

/** In an isometric map, x and y run along the grid and count in tile heights. Tiles and texts still stand upright. */
function project(grid: Grid, shape: Shape): Shape {
  if (!grid.isIsometric) return shape;
  const across = (x: number, y: number): number => ((x - y) * grid.stepX) / grid.cellHeight;
  const down = (x: number, y: number): number => (x + y) / 2;
  const corners = /tile|text|point/.test(shape.shape) ? null : cornersOf(shape);
  return {
    ...shape,
    x: across(shape.x, shape.y) + grid.shape.rows * grid.stepX,
    y: down(shape.x, shape.y),
    points:
      corners?.map((value, at) => (at % 2 ? down(corners[at - 1], value) : across(value, corners[at + 1]))) ??
      null,
  };
}
