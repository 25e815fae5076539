import { checkNumber } from '../../../shared/checks.js';
import { fail, invalid } from '../../../shared/errors.js';
import type { Point } from '../../../shared/events.js';
import { MapPart, type PartData } from '../../../shared/maps/map-part.js';
import type { MapArea, MapCell, MapTile, TileRows, TileValue } from '../../../shared/maps/types.js';
import type { Frame } from '../../assets/frame.js';
import type { LoadScope } from '../../assets/load-scope.js';
import { loadedMaps } from '../../assets/maps.js';
import type { Script } from '../../scene/script.js';
import type { TileLayer } from './model/layers.js';
import type { Section } from './model/section.js';
import { type ObjectClasses, spawnObjects } from './spawn.js';
import { cellFor, checkArea, checkPlace, tileIn, topCell, writeRows } from './tile-values.js';

/** A map or one of its layers, as worker code sees it. `Sprite` is what its objects become. */
export class TilemapOf<Sprite> extends MapPart<Frame> {
  readonly #section: Section;
  #isUnloaded = false;

  /** @internal Handles can name it until the scope lets go. */
  constructor(scope: LoadScope, data: PartData<Frame>, sections: ReadonlyMap<PartData<Frame>, Section>) {
    super(data, (layer) => new TilemapOf(scope, layer, sections));
    const section = sections.get(data) as Section;
    this.#section = section;
    loadedMaps.set(this.$tilemap, this);
    scope.onRelease(() => {
      this.#isUnloaded = true;
      loadedMaps.delete(this.$tilemap);
      section.layers.length = section.cellLayers.length = 0;
      // Its layers have come first.
      if (section.isWhole) section.map.clear();
    });
  }

  /** @internal Throws once it is unloaded. */
  get section(): Section {
    if (this.#isUnloaded) fail('unloaded', `${this.name} was unloaded. Load the map again.`);
    return this.#section;
  }

  /** The topmost tile in a cell. */
  getTile(column: number, row: number): MapTile | null {
    checkCell(column, row);
    const { map, cellLayers } = this.section;
    for (let i = cellLayers.length - 1; i >= 0; i--) {
      const tile = tileIn(map, cellLayers[i], column, row);
      if (tile) return tile;
    }
    return null;
  }

  /** The ids in each row of an area, with -1 for an empty cell. By default it reads `area`. */
  getTiles(area: MapArea = this.area): Int32Array[] {
    checkArea(area);
    const { map, cellLayers } = this.section;
    return Array.from({ length: area.rows }, (_, y) => {
      const ids = new Int32Array(area.columns).fill(-1);
      for (const layer of cellLayers) {
        for (let x = 0; x < ids.length; x++)
          ids[x] = map.tileOf(topCell(layer, area.column + x, area.row + y))?.id ?? ids[x];
      }
      return ids;
    });
  }

  setTile(column: number, row: number, tile: TileValue): void {
    checkPlace(column, row);
    const { map } = this.section;
    const layer = this.#onlyLayer();
    map.setCell(layer, column, row, cellFor(map, layer, tile));
  }

  /** Writes rows of tiles, with the first tile in this cell. */
  setTiles(column: number, row: number, rows: TileRows): void {
    writeRows(this.section.map, this.#onlyLayer(), column, row, rows);
  }

  fill(area: MapArea, tile: TileValue): void {
    checkArea(area);
    const { map } = this.section;
    const layer = this.#onlyLayer();
    const cell = cellFor(map, layer, tile);
    for (let y = 0; y < area.rows; y++)
      for (let x = 0; x < area.columns; x++) map.setCell(layer, area.column + x, area.row + y, cell);
  }

  /** The topmost tile whose cell has this point of the map. */
  tileAt(x: number, y: number): MapTile | null {
    checkPoint(x, y);
    const { map, cellLayers } = this.section;
    const cell = { column: 0, row: 0 };
    for (let i = cellLayers.length - 1; i >= 0; i--) {
      const { grid, offsetX, offsetY, scale } = cellLayers[i];
      grid.locate((x - offsetX) / scale, (y - offsetY) / scale, cell);
      const tile = tileIn(map, cellLayers[i], cell.column, cell.row);
      if (tile) return tile;
    }
    return null;
  }

  cellAt(x: number, y: number): MapCell {
    checkPoint(x, y);
    const { grid, originX, originY, scale } = this.section;
    return grid.locate((x - originX) / scale, (y - originY) / scale, { column: 0, row: 0 });
  }

  /** The centre of a cell. */
  pointOf(column: number, row: number): Point {
    checkCell(column, row);
    const { grid, originX, originY, scale } = this.section;
    return {
      x: originX + (grid.leftOf(column, row) + grid.cellWidth / 2) * scale,
      y: originY + (grid.topOf(column, row) + grid.cellHeight / 2) * scale,
    };
  }

  /**
   * Adds a sprite to `parent` for each object whose type is the name of a served class, or is a key of `classes`. The
   * map no longer draws those objects.
   */
  spawn(parent: Sprite, classes?: ObjectClasses<Sprite>): Sprite[] {
    return spawnObjects(this.section.map, this.objects, parent as Script, classes) as Sprite[];
  }

  #onlyLayer(): TileLayer {
    const { cellLayers } = this.section;
    if (cellLayers.length === 1) return cellLayers[0];
    const count = cellLayers.length || 'no';
    fail(
      'invalid-value',
      `${this.name} shows ${count} layers of tiles. Name the one to change with layer(name).`,
    );
  }
}

function checkCell(column: number, row: number): void {
  if (!Number.isInteger(column)) invalid('column', 'a whole number', column);
  if (!Number.isInteger(row)) invalid('row', 'a whole number', row);
}

function checkPoint(x: number, y: number): void {
  checkNumber('x', x);
  checkNumber('y', y);
}

export type Tilemap = TilemapOf<unknown>;
