import { checkLimit } from '../../../../shared/limits.js';
import type { Grid } from '../../../../shared/maps/grid.js';
import type { MapBuilder } from '../files/builder.js';
import type { Fields } from '../files/fields.js';
import type { MapFile } from '../files/map-files.js';
import { MapLimit } from '../limits.js';
import type { MapModel } from '../model/map-model.js';
import type { Tile } from '../model/tile.js';
import { readDocument } from './document.js';
import { Tileset } from './tilesets.js';

/** Fills a map's table of tiles, in which each has its global id. */
export class TileTable {
  readonly #tilesets = new Map<Tile, Tileset>();
  /** The first id of each tileset that has a file of its own. */
  readonly #firstIds = new Map<string, Promise<number>>();

  constructor(
    readonly builder: MapBuilder,
    readonly map: MapModel,
    readonly grid: Grid,
  ) {}

  tilesetOf(tile: Tile): Tileset {
    return this.#tilesets.get(tile) as Tileset;
  }

  async addListed(references: Fields[]): Promise<void> {
    const { files, file } = this.builder;
    const listed = references
      .map((reference) => ({ reference, firstId: reference.integer('firstgid', 1, MapLimit.Tiles) }))
      .sort((a, b) => a.firstId - b.firstId);
    const tilesets = await Promise.all(listed.map(({ reference }) => this.#load(reference, file)));
    listed.forEach(({ reference, firstId }, at) => {
      // An image may have grown since the map was saved.
      this.#add(tilesets[at], firstId, listed[at + 1]?.firstId ?? Infinity);
      if (reference.has('source'))
        this.#firstIds.set(files.keyOf(reference.text('source'), file), Promise.resolve(firstId));
    });
  }

  /** For the tileset of a template, which the map need not list. */
  firstIdOf(reference: Fields, from: MapFile): Promise<number> {
    const key = this.builder.files.keyOf(reference.text('source'), from);
    const firstId =
      this.#firstIds.get(key) ??
      this.#load(reference, from).then((tileset) => this.#add(tileset, this.map.tiles.length, Infinity));
    this.#firstIds.set(key, firstId);
    return firstId;
  }

  async #load(reference: Fields, from: MapFile): Promise<Tileset> {
    const { builder } = this;
    const { files } = builder;
    if (!reference.has('source')) return Tileset.load(builder, reference, from);
    const file = await files.find(reference.text('source'), from, 'tileset', (source) => files.open(source));
    return Tileset.load(builder, readDocument(file, 'tileset'), file);
  }

  #add(tileset: Tileset, firstId: number, endId: number): number {
    for (const id of tileset.frames.keys()) {
      if (firstId + id >= endId) continue;
      checkLimit(
        `A tile's id in ${this.builder.file.label}`,
        firstId + id,
        MapLimit.Tiles,
        'Use fewer tiles.',
      );
      const tile = tileset.makeTile(id, firstId, this.grid);
      this.map.tiles[tile.id] = tile;
      this.#tilesets.set(tile, tileset);
    }
    return firstId;
  }
}
