import { show } from '../../../../shared/errors.js';
import type { MapArea } from '../../../../shared/maps/types.js';
import { warnOnce } from '../../../../shared/warnings.js';
import type { Part } from '../files/builder.js';
import type { Fields } from '../files/fields.js';
import { CellBits, FARTHEST_CELL } from '../model/cells.js';
import { ImageLayer, type Layer, ObjectLayer, TileLayer } from '../model/layers.js';
import { Section } from '../model/section.js';
import { readCells } from './cell-data.js';
import { imageOf } from './images.js';
import { readObjects } from './objects.js';
import { readProperties } from './properties.js';
import { Templates } from './templates.js';
import type { TileTable } from './tile-table.js';

/** What a layer has of its groups. */
type Style = Pick<
  Layer,
  'offsetX' | 'offsetY' | 'opacity' | 'tint' | 'blend' | 'parallaxX' | 'parallaxY' | 'visible'
>;

const PLAIN: Style = {
  offsetX: 0,
  offsetY: 0,
  opacity: 1,
  tint: 0xffffff,
  blend: 'normal',
  parallaxX: 1,
  parallaxY: 1,
  visible: true,
};
const KINDS = { tilelayer: 'tiles', objectgroup: 'objects', imagelayer: 'image', group: 'group' } as const;
const BLENDS = ['normal', 'add', 'multiply', 'screen'] as const;

function styleOf(layer: Fields, group: Style): Style {
  const tint = layer.color('tintcolor') ?? 0xffffffff;
  const channel = (shift: number): number =>
    Math.round((((tint >> shift) & 255) * ((group.tint >> shift) & 255)) / 255) << shift;
  const mode = layer.text('mode', 'normal');
  const blend = BLENDS.find((each) => each === mode);
  if (!blend) warnOnce(`${layer.file} asks for the blend mode ${show(mode)}, which is drawn as "normal".`);
  return {
    offsetX: group.offsetX + layer.number('offsetx', 0),
    offsetY: group.offsetY + layer.number('offsety', 0),
    opacity: (group.opacity * Math.max(0, Math.min(1, layer.number('opacity', 1))) * (tint >>> 24)) / 255,
    tint: channel(16) | channel(8) | channel(0),
    blend: blend && blend !== 'normal' ? blend : group.blend,
    parallaxX: group.parallaxX * layer.number('parallaxx', 1),
    parallaxY: group.parallaxY * layer.number('parallaxy', 1),
    visible: layer.flag('visible', true),
  };
}

/** The smallest area that holds them all. */
function unionOf(areas: readonly MapArea[]): MapArea {
  const filled = areas.filter(({ columns, rows }) => columns * rows > 0);
  return filled.reduce((a, b) => {
    const column = Math.min(a.column, b.column);
    const row = Math.min(a.row, b.row);
    const columns = Math.max(a.column + a.columns, b.column + b.columns) - column;
    return { column, row, columns, rows: Math.max(a.row + a.rows, b.row + b.rows) - row };
  }, filled[0] ?? { column: 0, row: 0, columns: 0, rows: 0 });
}

/** Reads the layers of one map. */
export class LayerReader {
  readonly #templates: Templates;
  readonly #order: string;
  readonly #isInfinite: boolean;

  constructor(
    readonly table: TileTable,
    root: Fields,
  ) {
    this.#templates = new Templates(table);
    this.#order = table.grid.isOrthogonal ? root.text('renderorder', '') : '';
    this.#isInfinite = root.flag('infinite', false);
  }

  /** What a map or a group holds. */
  async readAll(
    owner: Fields,
    style = PLAIN,
    depth = 0,
  ): Promise<Pick<Part, 'layers'> & Partial<Pick<Part, 'area'>>> {
    owner.checkDepth(depth);
    const listed = owner.list('layers', 'the layer');
    this.table.builder.count('layers', listed.length);
    const layers: Part[] = [];
    for (const fields of listed) layers.push(await this.#read(fields, styleOf(fields, style), depth));
    return { layers, ...this.#extent(layers.map(({ area }) => area)) };
  }

  #extent(areas: MapArea[]): { area?: MapArea } {
    return this.#isInfinite ? { area: unionOf(areas) } : {};
  }

  async #read(fields: Fields, style: Style, depth: number): Promise<Part> {
    const { builder, map, grid } = this.table;
    const name = fields.text('name', '');
    const kind = KINDS[fields.choice('type', 'tilelayer', 'objectgroup', 'imagelayer', 'group')];
    const properties = readProperties(fields);
    const section = new Section(map, grid);
    section.originX = style.offsetX;
    section.originY = style.offsetY;
    const add = <Added extends Layer>(layer: Added): Added => {
      builder.addLayer(section, Object.assign(layer, style, { properties }));
      return layer;
    };
    let contents = this.#extent([]);
    if (kind === 'group') contents = await this.readAll(fields, style, depth + 1);
    else if (kind === 'image') await this.#readImage(fields, add(new ImageLayer(name)));
    else if (kind === 'objects') {
      builder.count('objects', fields.array('objects').length);
      const instances = await this.#templates.apply(fields.list('objects', 'the object'));
      const sortsByY = fields.text('draworder', '') !== 'index';
      section.objects = readObjects(this.table, add(new ObjectLayer(name)), instances, sortsByY);
    } else {
      const layer = add(new TileLayer(name, grid));
      section.cellLayers.push(layer);
      contents = this.#extent(await this.#readTiles(fields, layer));
    }
    const type = fields.text('class', '');
    return builder.describe(section, { name, kind, type, properties, visible: style.visible, ...contents });
  }

  async #readImage(fields: Fields, layer: ImageLayer): Promise<void> {
    const { builder } = this.table;
    // Before 0.15, these were its offset.
    layer.offsetX += fields.number('x', 0);
    layer.offsetY += fields.number('y', 0);
    layer.repeatsX = fields.flag('repeatx', false);
    layer.repeatsY = fields.flag('repeaty', false);
    if (!fields.text('image', '')) return;
    const image = await imageOf(builder, fields, builder.file);
    layer.width = image.width;
    layer.height = image.height;
    [layer.frame] = builder.cut(image, [[layer.name, 0, 0, image.width, image.height]]);
  }

  /** Gives the area of each chunk. A layer of a finite map is its own one chunk. */
  async #readTiles(fields: Fields, layer: TileLayer): Promise<MapArea[]> {
    const { builder, map, grid } = this.table;
    layer.isZeroEmpty = true;
    layer.drawsLeftward = this.#order.startsWith('left');
    layer.drawsUpward = this.#order.endsWith('up');
    const [plane] = layer.planes;
    const flags = grid.shape.orientation === 'hexagonal' ? -1 : ~CellBits.ThirdTurn;
    const { data } = fields.json;
    const isBare = this.#isInfinite && !(typeof data === 'string' ? data.trim() : data);
    const areas: MapArea[] = [];
    for (const chunk of fields.has('chunks') || isBare ? fields.list('chunks', 'a chunk') : [fields]) {
      const column = chunk.integer('x', -FARTHEST_CELL, FARTHEST_CELL - 1, 0);
      const row = chunk.integer('y', -FARTHEST_CELL, FARTHEST_CELL - 1, 0);
      const columns = chunk.integer('width', 0, FARTHEST_CELL - column, grid.shape.columns);
      const rows = chunk.integer('height', 0, FARTHEST_CELL - row, grid.shape.rows);
      builder.countCells(columns, rows);
      const cells = await readCells(fields, chunk.json.data, columns * rows);
      for (let i = 0; i < cells.length; i++) {
        const id = cells[i] & CellBits.Id;
        if (id === 0) continue;
        const x = column + (i % columns);
        const y = row + Math.floor(i / columns);
        if (!map.tiles[id])
          fields.fail(`has the tile ${id} in column ${x}, row ${y}, which is in none of its tilesets`);
        plane.set(x, y, cells[i] & flags);
      }
      areas.push({ column, row, columns, rows });
    }
    return areas;
  }
}
