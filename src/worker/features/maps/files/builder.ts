import { AssetLimit } from '../../../../shared/asset-limits.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { PartData } from '../../../../shared/maps/map-part.js';
import type { MapLevel } from '../../../../shared/maps/types.js';
import { Frame } from '../../../assets/frame.js';
import { Region } from '../../../assets/texture.js';
import { decodeImage } from '../../images/image.js';
import { keepFrames, newAssetId } from '../../images/keep-frames.js';
import { MapLimit } from '../limits.js';
import type { Layer } from '../model/layers.js';
import type { Section } from '../model/section.js';
import { type Tilemap, TilemapOf } from '../tilemap.js';
import type { MapFile, MapFiles } from './map-files.js';

export type Part = PartData<Frame>;

/** What a reader says of a layer. The rest follows from its section. */
type Description = Pick<Part, 'name' | 'kind'> &
  Partial<Pick<Part, 'type' | 'properties' | 'visible' | 'area' | 'layers'>>;

/** A rectangle of an image's pixels. */
export type Cut = readonly [name: string, x: number, y: number, width: number, height: number];

/** `Cells` keeps its tiles in squares of this side. */
const BLOCK_SIDE = 32;
const LIMITS = {
  tiles: MapLimit.Tiles,
  layers: MapLimit.Layers,
  objects: MapLimit.Objects,
  values: MapLimit.Values,
};

/** What every reader does on its way from a file to a map, within the limits. */
export class MapBuilder {
  readonly #id = newAssetId();
  readonly #sections = new Map<Part, Section>();
  readonly #counts = { tiles: 0, layers: 0, objects: 0, values: 0 };
  readonly #images = new Map<string, Promise<Region>>();
  #cells = 0;
  #pixels = 0;

  constructor(
    readonly files: MapFiles,
    readonly file: MapFile,
  ) {}

  count(what: keyof typeof LIMITS, amount: number): void {
    this.#counts[what] += amount;
    checkLimit(`The number of ${what} in ${this.file.label}`, this.#counts[what], LIMITS[what], 'Split it.');
  }

  /** Called before they are read, so that a small file cannot take much memory. */
  countCells(columns: number, rows: number): void {
    this.#cells += Math.ceil(columns / BLOCK_SIDE) * Math.ceil(rows / BLOCK_SIDE) * BLOCK_SIDE ** 2;
    checkLimit(`The number of cells in ${this.file.label}`, this.#cells, MapLimit.Cells, 'Split it.');
  }

  countPixels({ width, height }: Region): void {
    this.#pixels += width * height;
    checkLimit(`The number of pixels in ${this.file.label}`, this.#pixels, AssetLimit.Pixels, 'Split it.');
  }

  loadImage(path: string, from: MapFile): Promise<Region> {
    const { files } = this;
    const key = files.keyOf(path, from);
    const load = async (source: unknown): Promise<Region> => {
      const { region } = await decodeImage(files.scope, source, false, true);
      this.countPixels(region);
      return region;
    };
    const image = this.#images.get(key) ?? files.find(path, from, 'image', load);
    this.#images.set(key, image);
    return image;
  }

  /** Frames that last as long as the map. What lies past the image's right or bottom edge is transparent. */
  cut(image: Region, cuts: readonly Cut[]): Frame[] {
    const frames = cuts.map(([name, x, y, width, height]) => {
      const frame = new Frame(name, width, height);
      const across = Math.min(width, image.width - x);
      const down = Math.min(height, image.height - y);
      if (across <= 0 || down <= 0) return frame;
      frame.trimWidth = across / width;
      frame.trimHeight = down / height;
      frame.region = new Region(image.texture, image.x + x, image.y + y, across, down);
      return frame;
    });
    keepFrames(this.files.scope, frames);
    return frames;
  }

  /** Puts a layer on top of the map, as a section's own. */
  addLayer(section: Section, layer: Layer): void {
    section.map.layers.push(layer);
    section.layers.push(layer);
  }

  /** Makes a part of a section. A group or the map takes in the layers that show, and the objects of all. */
  describe(section: Section, description: Description): Part {
    const { layers = [], kind } = description;
    const isGroup = kind === 'group' || kind === 'map';
    if (isGroup) {
      for (const layer of layers) if (layer.visible) section.include(this.#sections.get(layer) as Section);
      section.objects = layers.flatMap((layer) => layer.objects);
    }
    const { orientation, columns, rows, cellWidth, cellHeight } = section.grid.shape;
    const part: Part = {
      $tilemap: kind === 'map' ? this.#id : `${this.#id}/${this.#sections.size}`,
      type: '',
      properties: {},
      visible: true,
      width: section.map.width,
      height: section.map.height,
      orientation,
      columns,
      rows,
      cellWidth,
      cellHeight,
      area: { column: 0, row: 0, columns, rows },
      layerNames: isGroup
        ? layers.flatMap((each) => (each.kind === 'group' ? each.layerNames : each.name))
        : [],
      objects: section.objects,
      levels: [],
      level: null,
      ...description,
      layers,
    };
    this.#sections.set(part, section);
    return part;
  }

  finish(part: Part, levels: readonly MapLevel[] = [], level: MapLevel | null = null): Tilemap {
    return new TilemapOf(this.files.scope, Object.assign(part, { levels, level }), this.#sections);
  }
}
