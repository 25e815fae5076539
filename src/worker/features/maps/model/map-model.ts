import { CellBits } from './cells.js';
import type { Layer, TileLayer } from './layers.js';
import type { Tile } from './tile.js';

/** Whatever keeps something that it has worked out from a map. */
export interface MapWatcher {
  cellChanged(layer: TileLayer, column: number, row: number): void;
  /** Anything else has changed, or the map's frames have been unloaded. */
  mapChanged(): void;
}

/** A map as the engine keeps it, whichever file it came from. It needs no canvas. */
export class MapModel {
  /** Back to front. */
  readonly layers: Layer[] = [];
  /** By the id in a cell. It may have gaps, and is complete before any sprite shows the map. */
  readonly tiles: (Tile | undefined)[] = [undefined];
  /** 0xRRGGBB under all the layers of the whole map, or null. */
  background: number | null = null;
  parallaxOriginX = 0;
  parallaxOriginY = 0;
  readonly watchers = new Set<MapWatcher>();

  constructor(
    /** The rectangle of a sprite that shows it. Tiles may lie outside that. */
    readonly width: number,
    readonly height: number,
  ) {}

  tileOf(cell: number): Tile | undefined {
    return this.tiles[cell & CellBits.Id];
  }

  /** Replaces all that a cell of the layer holds. */
  setCell(layer: TileLayer, column: number, row: number, cell: number): void {
    const { planes } = layer;
    for (let i = 0; i < planes.length; i++) planes[i].set(column, row, i === 0 ? cell : 0);
    for (const watcher of this.watchers) watcher.cellChanged(layer, column, row);
  }

  /** Lets go of all that it holds, as it is unloaded. */
  clear(): void {
    this.layers.length = 0;
    this.tiles.length = 1;
    this.background = null;
    this.changed();
  }

  changed(): void {
    for (const watcher of this.watchers) watcher.mapChanged();
  }
}

/** What a node keeps of its `tilemap`: a whole map, one layer, or the layers of a group. */
export interface KeptMap {
  readonly map: MapModel;
  /** Those that it draws, back to front. */
  readonly layers: readonly Layer[];
  /** Only then is the map's background drawn. */
  readonly isWhole: boolean;
}
