import type { Grid } from '../../../../shared/maps/grid.js';
import type { MapObjectOf } from '../../../../shared/maps/types.js';
import type { Frame } from '../../../assets/frame.js';
import type { Layer, TileLayer, TileObject } from './layers.js';
import type { KeptMap, MapModel } from './map-model.js';

export type MapObject = MapObjectOf<Frame>;

/** What one handle stands for: the whole map, a group, or what the file calls one layer. */
export class Section implements KeptMap {
  /** Those that it draws, back to front: its own, and those of the sections in it that show. */
  readonly layers: Layer[] = [];
  /** Those whose cells it reads, back to front. */
  readonly cellLayers: TileLayer[] = [];
  /** Of all its layers, whether they show or not. */
  objects: readonly MapObject[] = [];
  /** Where the cell in column 0 and row 0 is measured from. */
  originX = 0;
  originY = 0;
  scale = 1;

  constructor(
    readonly map: MapModel,
    readonly grid: Grid,
    readonly isWhole = false,
  ) {}

  /** Takes in the layers of a section that it holds, above those that it has. */
  include({ layers, cellLayers }: Section): void {
    for (const layer of layers) this.layers.push(layer);
    for (const layer of cellLayers) this.cellLayers.push(layer);
  }
}

/** What draws each object that shows a tile. */
export const tileObjects = new WeakMap<MapObject, TileObject>();
