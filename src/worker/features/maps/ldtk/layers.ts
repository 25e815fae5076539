import { show } from '../../../../shared/errors.js';
import { Limit } from '../../../../shared/limits.js';
import { Grid } from '../../../../shared/maps/grid.js';
import type { MapBuilder, Part } from '../files/builder.js';
import type { Fields } from '../files/fields.js';
import { MapLimit } from '../limits.js';
import { FARTHEST_CELL } from '../model/cells.js';
import { type Layer, ObjectLayer, TileLayer } from '../model/layers.js';
import type { MapModel } from '../model/map-model.js';
import { type MapObject, Section } from '../model/section.js';
import { Tile } from '../model/tile.js';
import { readEntity } from './entities.js';
import { stackTiles } from './stacking.js';
import { Tileset } from './tilesets.js';

type Style = Pick<Layer, 'offsetX' | 'offsetY' | 'opacity' | 'parallaxX' | 'parallaxY' | 'scale' | 'visible'>;

export function gridOf(columns: number, rows: number, side: number): Grid {
  return new Grid({ orientation: 'orthogonal', columns, rows, cellWidth: side, cellHeight: side });
}

/** A factor of 0 follows the view, and 1 stays on the screen. A layer that does not shrink lines up at the centre. */
function styleOf(layer: Fields, definition: Fields, { width, height }: MapModel): Style {
  const factorX = definition.number('parallaxFactorX', 0);
  const factorY = definition.number('parallaxFactorY', 0);
  const shrinks = definition.flag('parallaxScaling', true);
  const scale = shrinks ? Math.max(0.01, 1 - factorX) : 1;
  return {
    offsetX: layer.number('__pxTotalOffsetX', 0) * scale - (shrinks ? 0 : (width * factorX) / 2),
    offsetY: layer.number('__pxTotalOffsetY', 0) * scale - (shrinks ? 0 : (height * factorY) / 2),
    opacity: Math.max(0, Math.min(1, layer.number('__opacity', 1))),
    parallaxX: 1 - factorX,
    parallaxY: 1 - factorY,
    scale,
    visible: layer.flag('visible', true),
  };
}

/** Reads the layers of one level. It fetches only the tilesets that they use. */
export class LayerReader {
  readonly #definitions: Record<'layers' | 'entities' | 'tilesets', Map<number, Fields>>;
  readonly #tilesets = new Map<number, Tileset>();

  constructor(
    readonly builder: MapBuilder,
    readonly map: MapModel,
    definitions: Fields,
  ) {
    const byUid = (key: string, what: string) =>
      new Map(definitions.list(key, what).map((each) => [each.number('uid'), each]));
    this.#definitions = {
      layers: byUid('layers', 'the layer'),
      entities: byUid('entities', 'the entity'),
      tilesets: byUid('tilesets', 'the tileset'),
    };
  }

  /** Back to front, which is not the file's order. */
  async readAll(level: Fields): Promise<Part[]> {
    const layers = level.list('layerInstances', 'the layer').reverse();
    this.builder.count('layers', layers.length);
    const needed = new Map<number, Fields>();
    const need = (owner: Fields, key: string): unknown =>
      owner.has(key) && needed.set(owner.number(key), this.#definitionOf('tilesets', owner, key));
    for (const layer of layers) {
      need(layer, '__tilesetDefUid');
      this.builder.count('objects', layer.array('entityInstances').length);
      for (const entity of layer.list('entityInstances', 'the entity')) need(tileOf(entity), 'tilesetUid');
    }
    const load = async ([uid, fields]: [number, Fields]) =>
      this.#tilesets.set(uid, await Tileset.load(this.builder, this.map, fields));
    await Promise.all([...needed].map(load));
    return layers.map((layer) => this.#read(layer));
  }

  #definitionOf(kind: 'layers' | 'entities' | 'tilesets', owner: Fields, key: string): Fields {
    const uid = owner.number(key);
    return (
      this.#definitions[kind].get(uid) ?? owner.fail(`has the ${key} ${uid}, which is not among the ${kind}`)
    );
  }

  #read(fields: Fields): Part {
    const { builder, map } = this;
    const name = fields.text('__identifier');
    const definition = this.#definitionOf('layers', fields, 'layerDefUid');
    const style = styleOf(fields, definition, map);
    const { visible, offsetX: originX, offsetY: originY, scale } = style;
    const [columns, rows] = ['__cWid', '__cHei'].map((key) => fields.integer(key, 0, FARTHEST_CELL / 2));
    const grid = gridOf(columns, rows, fields.integer('__gridSize', 1, Limit.Side));
    const sectionOf = (layer: Layer): Section => {
      const section = Object.assign(new Section(map, grid), { originX, originY, scale });
      builder.addLayer(section, Object.assign(layer, style));
      if (!(layer instanceof TileLayer)) return section;
      builder.countCells(columns, rows);
      section.cellLayers.push(layer);
      return section;
    };
    const type = fields.choice('__type', 'Tiles', 'AutoLayer', 'IntGrid', 'Entities');
    if (type === 'Entities') {
      const layer = new ObjectLayer(name);
      const section = sectionOf(layer);
      section.objects = this.#readEntities(fields, layer);
      // Their pictures are the editor's markers, which its own exports leave out.
      layer.visible = false;
      return builder.describe(section, { name, kind: 'objects', visible: false });
    }
    const tiles = new TileLayer(name, grid);
    const drawn = sectionOf(tiles);
    this.#readTiles(fields, tiles, type === 'Tiles' ? 'gridTiles' : 'autoLayerTiles');
    if (type !== 'IntGrid') return builder.describe(drawn, { name, kind: 'tiles', visible });
    const values = new TileLayer(name, grid);
    const section = sectionOf(values);
    this.#readValues(fields, values, definition);
    section.layers.unshift(tiles);
    const layers = fields.has('__tilesetDefUid')
      ? [builder.describe(drawn, { name: `${name}/tiles`, kind: 'tiles' })]
      : [];
    return builder.describe(section, { name, kind: 'values', visible, layers });
  }

  #readEntities(fields: Fields, layer: ObjectLayer): MapObject[] {
    const grid = fields.number('__gridSize');
    return fields.list('entityInstances', 'the entity').map((entity) => {
      const tile = tileOf(entity);
      // Before 1.0, a tile was written in another way.
      const image = tile.has('w') ? this.#tilesets.get(tile.number('tilesetUid'))?.frameOf(tile) : null;
      const renderMode = this.#definitionOf('entities', entity, 'defUid').text('tileRenderMode', '');
      return readEntity(entity, layer, grid, image ?? null, renderMode);
    });
  }

  #readTiles(fields: Fields, layer: TileLayer, key: string): void {
    const tileset = this.#tilesets.get(fields.number('__tilesetDefUid', -1));
    layer.idCount = tileset?.count ?? 0;
    if (!tileset) {
      if (fields.array(key).length > 0) fields.fail('has tiles but no tileset');
      return;
    }
    layer.firstId = tileset.firstId;
    stackTiles(this.builder, layer, tileset, fields, key);
  }

  /** Each value is a tile with no picture. */
  #readValues(fields: Fields, layer: TileLayer, definition: Fields): void {
    const { tiles } = this.map;
    const { columns, rows, cellWidth } = layer.grid.shape;
    const groups = new Map(
      definition
        .list('intGridValuesGroups', 'the group')
        .map((each) => [each.number('uid'), each.text('identifier', '')]),
    );
    layer.isZeroEmpty = true;
    layer.firstId = tiles.length - 1;
    layer.idCount = 1;
    definition.list('intGridValues', 'the value').forEach((entry, at) => {
      const tile = new Tile(entry.integer('value', 1, MapLimit.Tiles, at + 1), null, cellWidth, cellWidth);
      tile.type = entry.text('identifier', '');
      tile.properties = {
        color: entry.text('color', ''),
        group: groups.get(entry.number('groupUid', 0)) ?? '',
      };
      tiles[layer.firstId + tile.id] = tile;
      layer.idCount = Math.max(layer.idCount, tile.id + 1);
    });
    this.builder.count('tiles', layer.idCount - 1);
    const values = fields.array('intGridCsv');
    if (values.length !== columns * rows)
      fields.fail(`holds ${values.length} values for its ${columns}×${rows} cells`);
    values.forEach((value, at) => {
      if (value === 0) return;
      const cell = typeof value === 'number' && value > 0 ? layer.firstId + value : 0;
      const [column, row] = [at % columns, Math.floor(at / columns)];
      if (!tiles[cell])
        fields.fail(`has ${show(value)} in column ${column}, row ${row}, which is none of its values`);
      layer.planes[0].set(column, row, cell);
    });
  }
}

const tileOf = (entity: Fields): Fields => entity.child('__tile', "an entity's tile");
