import { unknown } from '../errors.js';
import type { GridShape } from './grid.js';
import type { MapArea, MapLevel, MapObjectOf, MapProperties, TilemapReference } from './types.js';

/** A map or a layer as it crosses between the threads. */
export type PartData<F> = Omit<MapPart<F>, '$asset' | 'layer' | 'layers'> & {
  readonly layers: readonly PartData<F>[];
};

/** What every thread knows of a map, or of one of its layers. `F` is the frame type of that thread. */
export abstract class MapPart<F> implements TilemapReference {
  declare readonly $tilemap: string;
  declare readonly name: string;
  declare readonly kind: 'map' | 'group' | 'tiles' | 'values' | 'objects' | 'image';
  /** Its class in Tiled. */
  declare readonly type: string;
  declare readonly properties: MapProperties;
  /** Whether it shows as a part of what holds it. */
  declare readonly visible: boolean;
  /** Of the whole map, in stage units. */
  declare readonly width: number;
  declare readonly height: number;
  declare readonly orientation: GridShape['orientation'];
  declare readonly columns: number;
  declare readonly rows: number;
  declare readonly cellWidth: number;
  declare readonly cellHeight: number;
  /** From cell 0, 0, that many. In an infinite map, the cells that the file has. */
  declare readonly area: Readonly<MapArea>;
  /** The layers and groups that it holds itself, back to front. */
  declare readonly layers: readonly this[];
  /** Back to front. A group's layers stand in its place. */
  declare readonly layerNames: readonly string[];
  /** Those of all its layers, in the file's order. */
  declare readonly objects: readonly MapObjectOf<F>[];
  /** Of an LDtk project: all the levels, and the one that this is. */
  declare readonly levels: readonly MapLevel[];
  declare readonly level: MapLevel | null;

  /** @internal */
  constructor(data: PartData<F>, partOf: (layer: PartData<F>) => MapPart<F>) {
    Object.assign(this, data, { layers: data.layers.map(partOf) });
  }

  get $asset(): string {
    return this.$tilemap;
  }

  /** A layer or a group, however deep. Of several with that name, it gives the one nearest the top of the tree. */
  layer(name: string): this {
    const all = [...this.layers];
    for (const each of all) {
      if (each.name === name) return each;
      all.push(...each.layers);
    }
    const names = all.map((each) => each.name);
    unknown('unknown-layer', this.name, 'layer', name, names);
  }
}
