import { fail } from '../../../../shared/errors.js';
import { Limit } from '../../../../shared/limits.js';
import type { Frame } from '../../../assets/frame.js';
import type { Region } from '../../../assets/texture.js';
import type { Cut, MapBuilder } from '../files/builder.js';
import type { Fields } from '../files/fields.js';
import type { MapModel } from '../model/map-model.js';
import { Tile } from '../model/tile.js';

/** A tileset whose image has come. Its tiles join the map's table once a layer needs them. */
export class Tileset {
  /** The side of a tile. */
  readonly size: number;
  readonly count: number;
  readonly #padding: number;
  readonly #step: number;
  readonly #columns: number;
  #firstId = 0;
  /** The ids of tiles that are shifted or translucent. */
  readonly #variants = new Map<string, number>();
  readonly #rectangles = new Map<string, Frame>();

  private constructor(
    readonly builder: MapBuilder,
    readonly map: MapModel,
    readonly fields: Fields,
    /** Null for LDtk's own icons, which no project has a file of. */
    readonly image: Region | null,
  ) {
    this.size = fields.integer('tileGridSize', 1, Limit.Side);
    this.#padding = fields.integer('padding', 0, Limit.Side, 0);
    this.#step = this.size + fields.integer('spacing', 0, Limit.Side, 0);
    // A tile that the image's edge cuts short counts too.
    const countAlong = (key: string): number =>
      Math.max(0, Math.ceil((fields.integer(key, 0, Limit.Side) - 2 * this.#padding) / this.#step));
    this.#columns = countAlong('pxWid');
    this.count = this.#columns * countAlong('pxHei');
  }

  static async load(builder: MapBuilder, map: MapModel, fields: Fields): Promise<Tileset> {
    const path = fields.text('relPath', '');
    if (!path) return new Tileset(builder, map, fields, null);
    const exported = path.replace(/\.ase(prite)?$/i, '.png');
    const image = await builder.loadImage(exported, builder.file).catch((error) => {
      if (exported === path) throw error;
      fail(error.code, `${error.message} Only LDtk can read ${path}; export it as a PNG beside it.`, error);
    });
    return new Tileset(builder, map, fields, image);
  }

  /** The id in a cell of its tile 0. */
  get firstId(): number {
    this.#firstId ||= this.#addTiles();
    return this.#firstId;
  }

  /** The tile whose top-left pixel this is, or -1. */
  idAt(x: number, y: number): number {
    const column = (x - this.#padding) / this.#step;
    const row = (y - this.#padding) / this.#step;
    const isTile = Number.isInteger(column) && Number.isInteger(row) && column >= 0 && row >= 0;
    const id = row * this.#columns + column;
    return isTile && column < this.#columns && id < this.count ? id : -1;
  }

  /** The id in a cell of a tile as it is placed. */
  variantOf(id: number, offsetX: number, offsetY: number, alpha: number): number {
    if (offsetX === 0 && offsetY === 0 && alpha === 1) return this.firstId + id;
    const key = `${id} ${offsetX} ${offsetY} ${alpha}`;
    if (!this.#variants.has(key)) {
      const { firstId, size, map } = this;
      this.builder.count('tiles', 1);
      const variant = Object.assign(new Tile(id, null, size, size), map.tiles[firstId + id], {
        offsetX,
        offsetY,
        alpha,
      });
      this.#variants.set(key, map.tiles.push(variant) - 1);
    }
    return this.#variants.get(key) as number;
  }

  /** What an entity shows, which may be several tiles wide. */
  frameOf(rectangle: Fields): Frame | null {
    const [x, y] = ['x', 'y'].map((key) => rectangle.integer(key, 0, Limit.Side));
    const [width, height] = ['w', 'h'].map((key) => rectangle.integer(key, 1, Limit.Side));
    const name = `${this.fields.text('identifier')}/${[x, y, width, height]}`;
    if (this.image && !this.#rectangles.has(name))
      this.#rectangles.set(name, this.builder.cut(this.image, [[name, x, y, width, height]])[0]);
    return this.#rectangles.get(name) ?? null;
  }

  #addTiles(): number {
    const { builder, fields, image, size, count } = this;
    builder.count('tiles', count);
    const name = fields.text('identifier');
    const cutAt = (_: unknown, id: number): Cut => [
      `${name}/${id}`,
      this.#padding + (id % this.#columns) * this.#step,
      this.#padding + Math.floor(id / this.#columns) * this.#step,
      size,
      size,
    ];
    const frames = image ? builder.cut(image, Array.from({ length: count }, cutAt)) : [];
    const { tiles } = this.map;
    const firstId = tiles.length;
    const said = new Map<unknown, [name: string, value: unknown][]>();
    const say = (id: unknown, name: string, value: unknown): unknown =>
      said.get(id)?.push([name, value]) ?? said.set(id, [[name, value]]);
    for (const tag of fields.list('enumTags', "a tile's tag"))
      for (const id of tag.array('tileIds')) say(id, tag.text('enumValueId'), true);
    for (const entry of fields.list('customData', "a tile's data"))
      say(entry.json.tileId, 'data', entry.text('data'));
    for (let id = 0; id < count; id++) {
      const tile = new Tile(id, frames[id] ?? null, size, size);
      if (said.has(id)) tile.properties = Object.fromEntries(said.get(id) ?? []);
      tiles.push(tile);
    }
    return firstId;
  }
}
