import { Limit } from '../../../../shared/limits.js';
import type { Grid } from '../../../../shared/maps/grid.js';
import type { Frame } from '../../../assets/frame.js';
import { baseName } from '../../images/file.js';
import type { Cut, MapBuilder } from '../files/builder.js';
import { Fields, isRecord } from '../files/fields.js';
import type { MapFile } from '../files/map-files.js';
import { MapLimit } from '../limits.js';
import { outlineOf } from '../model/outline.js';
import { Tile } from '../model/tile.js';
import { classOf } from './document.js';
import { imageOf } from './images.js';
import { readProperties } from './properties.js';
import { readShape } from './shapes.js';

/** A tileset whose images have come. */
export class Tileset {
  readonly offsetX: number;
  readonly offsetY: number;
  /** Whether a tile keeps its proportions where it is drawn at another size. */
  readonly keepsAspect: boolean;
  readonly alignment: string;

  private constructor(
    readonly fields: Fields,
    /** By the ids within it, as is the next. A tile that the image does not reach has no frame. */
    readonly frames: ReadonlyMap<number, Frame | null>,
    readonly entries: ReadonlyMap<number, Fields>,
  ) {
    const offset = fields.child('tileoffset', 'a tile offset');
    this.offsetX = offset.number('x', 0);
    this.offsetY = offset.number('y', 0);
    this.keepsAspect = fields.text('fillmode', '') === 'preserve-aspect-fit';
    this.alignment = fields.text('objectalignment', 'unspecified');
  }

  static async load(builder: MapBuilder, fields: Fields, file: MapFile): Promise<Tileset> {
    const entries = new Map(entriesOf(fields).map((tile) => [tile.integer('id', 0, MapLimit.Tiles), tile]));
    const sheet = fields.text('image', '') ? await cutSheet(builder, fields, file) : [];
    const frames = new Map<number, Frame | null>(sheet.entries());
    const others = [...entries].filter(([id]) => id >= sheet.length);
    builder.count('tiles', others.length);
    await Promise.all(
      others.map(async ([id, tile]) =>
        frames.set(id, tile.text('image', '') ? await cutOwn(builder, tile, file) : null),
      ),
    );
    return new Tileset(fields, frames, entries);
  }

  /** How much a frame is stretched, across and down, to be drawn in a rectangle. */
  scalesFor(frame: Frame, width: number, height: number): [number, number] {
    const scales: [number, number] = [width / frame.width, height / frame.height];
    return this.keepsAspect ? scales.fill(Math.min(...scales)) : scales;
  }

  makeTile(id: number, firstId: number, { shape }: Grid): Tile {
    const frame = this.frames.get(id) ?? null;
    const own = frame ?? { width: shape.cellWidth, height: shape.cellHeight };
    const fitsCell = frame !== null && this.fields.text('tilerendersize', '') === 'grid';
    const scales = fitsCell ? this.scalesFor(frame, shape.cellWidth, shape.cellHeight) : [1, 1];
    const tile = new Tile(firstId + id, frame, own.width * scales[0], own.height * scales[1]);
    tile.offsetX = this.offsetX * scales[0] + (fitsCell ? (shape.cellWidth - tile.width) / 2 : 0);
    tile.offsetY = this.offsetY * scales[1] - (fitsCell ? (shape.cellHeight - tile.height) / 2 : 0);
    const entry = this.entries.get(id);
    if (!entry) return tile;
    tile.type = classOf(entry);
    tile.properties = readProperties(entry);
    tile.outlines = entry
      .child('objectgroup', "a tile's outlines")
      .list('objects', 'the outline')
      .map((object) => outlineOf(readShape(object)).map((value, at) => value * scales[at % 2]))
      .filter((outline) => outline.length > 0);
    const animation = entry.list('animation', 'a frame of an animation').map((step) => {
      const shown = step.number('tileid');
      if (!this.frames.has(shown)) entry.fail(`is animated with the tile ${shown}, which its tileset lacks`);
      return { frame: this.frames.get(shown) ?? null, ms: Math.max(0, step.number('duration')) };
    });
    if (animation.some(({ ms }) => ms > 0)) tile.animation = animation;
    return tile;
  }
}

/** Before 1.2, JSON had the tiles in one object by id, and their properties in two more. */
function entriesOf(tileset: Fields): Fields[] {
  const { tiles, tileproperties, tilepropertytypes } = tileset.json;
  if (!isRecord(tiles) && !isRecord(tileproperties)) return tileset.list('tiles', 'the tile');
  return Object.keys({ ...Object(tiles), ...Object(tileproperties) }).map((id) => {
    const typed = { properties: Object(tileproperties)[id], propertytypes: Object(tilepropertytypes)[id] };
    return new Fields({ ...typed, ...Object(tiles)[id], id }, tileset.file, 'the tile');
  });
}

/** Like Tiled, it goes by the image's real size, and not by what the file remembers. */
async function cutSheet(builder: MapBuilder, tileset: Fields, file: MapFile): Promise<Frame[]> {
  const width = tileset.integer('tilewidth', 1, Limit.Side);
  const height = tileset.integer('tileheight', 1, Limit.Side);
  const margin = tileset.integer('margin', 0, Limit.Side, 0);
  const spacing = tileset.integer('spacing', 0, Limit.Side, 0);
  const name = tileset.text('name', '');
  const image = await imageOf(builder, tileset, file);
  const columns = Math.floor((image.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((image.height - margin + spacing) / (height + spacing));
  if (columns < 1 || rows < 1)
    tileset.fail(
      `has tiles of ${width}×${height}, for which its ${image.width}×${image.height} image is too small`,
    );
  builder.count('tiles', columns * rows);
  const cutAt = (_: unknown, id: number): Cut => [
    `${name}/${id}`,
    margin + (id % columns) * (width + spacing),
    margin + Math.floor(id / columns) * (height + spacing),
    width,
    height,
  ];
  return builder.cut(image, Array.from({ length: columns * rows }, cutAt));
}

/** A tile of a collection is its own image, or a rectangle of one. */
async function cutOwn(builder: MapBuilder, tile: Fields, file: MapFile): Promise<Frame> {
  const image = await imageOf(builder, tile, file);
  const x = tile.integer('x', 0, image.width - 1, 0);
  const y = tile.integer('y', 0, image.height - 1, 0);
  const width = tile.integer('width', 0, Limit.Side, 0) || image.width - x;
  const height = tile.integer('height', 0, Limit.Side, 0) || image.height - y;
  return builder.cut(image, [[baseName(tile.text('image')).slice(0, 255), x, y, width, height]])[0];
}
