import { invalid } from '../../../../shared/errors.js';
import { Limit } from '../../../../shared/limits.js';
import { Grid } from '../../../../shared/maps/grid.js';
import { fileName } from '../../images/file.js';
import type { MapBuilder } from '../files/builder.js';
import type { Fields, Json } from '../files/fields.js';
import { FARTHEST_CELL } from '../model/cells.js';
import { MapModel } from '../model/map-model.js';
import { Section } from '../model/section.js';
import type { Tilemap } from '../tilemap.js';
import { readDocument } from './document.js';
import { LayerReader } from './layers.js';
import { readProperties } from './properties.js';
import { TileTable } from './tile-table.js';

function gridOf(root: Fields): Grid {
  const staggerAxis = root.choice('staggeraxis', 'y', 'x');
  const cellWidth = root.integer('tilewidth', 1, Limit.Side);
  const cellHeight = root.integer('tileheight', 1, Limit.Side);
  return new Grid({
    orientation: root.choice('orientation', 'orthogonal', 'isometric', 'staggered', 'hexagonal'),
    cellWidth,
    cellHeight,
    columns: root.integer('width', 0, FARTHEST_CELL),
    rows: root.integer('height', 0, FARTHEST_CELL),
    staggerAxis,
    staggerIndex: root.choice('staggerindex', 'odd', 'even'),
    hexSide: root.integer('hexsidelength', 0, Limit.Side, 0),
  });
}

export async function readTiledMap(builder: MapBuilder, json: Json | null, level: unknown): Promise<Tilemap> {
  const root = readDocument(builder.file, 'map', json);
  if (level !== undefined) invalid('level', `left out for ${root.file}, since only LDtk has levels`, level);
  const grid = gridOf(root);
  const map = new MapModel(grid.width, grid.height);
  const background = root.color('backgroundcolor') ?? 0;
  if (background >>> 24 > 0) map.background = background & 0xffffff;
  map.parallaxOriginX = root.number('parallaxoriginx', 0);
  map.parallaxOriginY = root.number('parallaxoriginy', 0);
  const table = new TileTable(builder, map, grid);
  await table.addListed(root.list('tilesets', 'the tileset'));
  const contents = await new LayerReader(table, root).readAll(root);
  const own = { name: fileName(root.file), type: root.text('class', ''), properties: readProperties(root) };
  return builder.finish(builder.describe(new Section(map, grid, true), { kind: 'map', ...own, ...contents }));
}
