import type { MapProperties } from '../../../../shared/maps/types.js';
import { badMap, Fields, type Json } from '../files/fields.js';
import { MapLimit } from '../limits.js';
import { CellBits } from '../model/cells.js';
import { classOf, readDocument } from './document.js';
import { readProperties } from './properties.js';
import { readShape, SHAPES } from './shapes.js';
import type { TileTable } from './tile-table.js';

interface Template {
  /** Its tile has the id that the map knows it by. */
  readonly json: Json;
  readonly properties: MapProperties;
  /** How many values each instance copies. */
  readonly size: number;
}

/** An object with what its template adds. */
export interface Instance {
  readonly fields: Fields;
  readonly properties: MapProperties;
}

const NO_SHAPE = Object.fromEntries(SHAPES.map((name) => [name, null]));

/** A cell, which some tools write with a sign. */
export const gidOf = (object: Fields): number => object.integer('gid', -(2 ** 31), 2 ** 32 - 1, 0) | 0;

export class Templates {
  readonly #loaded = new Map<string, Promise<Template>>();

  constructor(readonly table: TileTable) {}

  async apply(objects: Fields[]): Promise<Instance[]> {
    const paths = objects.map((object) => object.text('template', ''));
    const loads = [...new Set(paths)]
      .filter(Boolean)
      .map(async (path) => [path, await this.#get(path)] as const);
    const templates = new Map(await Promise.all(loads));
    for (const path of paths) this.table.builder.count('values', templates.get(path)?.size ?? 0);
    return objects.map((object, at) => {
      const template = templates.get(paths[at]);
      const properties = readProperties(object);
      if (!template) return { fields: object, properties };
      const hasShape = SHAPES.some((name) => object.json[name]);
      const type = classOf(object) || template.json.type;
      const json = { ...template.json, ...(hasShape && NO_SHAPE), ...object.json, type };
      return {
        fields: new Fields(json, object.file, object.what),
        properties: { ...template.properties, ...properties },
      };
    });
  }

  #get(path: string): Promise<Template> {
    const template = this.#loaded.get(path) ?? this.#load(path);
    this.#loaded.set(path, template);
    return template;
  }

  async #load(path: string): Promise<Template> {
    const { files, file: map } = this.table.builder;
    const file = await files.find(path, map, 'template', (source) => files.open(source));
    const root = readDocument(file, 'template');
    if (!root.has('object')) root.fail('has no object');
    const object = root.child('object', 'the object');
    if (object.has('template')) {
      const isItself = files.keyOf(object.text('template'), file) === files.keyOf(path, map);
      badMap(
        file.label,
        `is a template that names ${isItself ? 'itself' : 'another'}, which Tiled does not allow`,
      );
    }
    let gid = gidOf(object);
    if (gid !== 0) {
      const tileset = root.child('tileset', 'the tileset');
      const id = (gid & CellBits.Id) - tileset.integer('firstgid', 1, MapLimit.Tiles);
      const firstId = await this.table.firstIdOf(tileset, file);
      if (id < 0 || !this.table.map.tiles[firstId + id])
        object.fail(`shows the tile ${gid & CellBits.Id}, which its tileset lacks`);
      gid = (gid & ~CellBits.Id) | (firstId + id);
    }
    const json = { ...object.json, gid, type: classOf(object) };
    const properties = readProperties(object);
    const size =
      Object.keys(json).length + Object.keys(properties).length + (readShape(object).points?.length ?? 0);
    return { json, properties, size };
  }
}
