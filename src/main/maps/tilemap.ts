import type { Point } from '../../shared/events.js';
import { MapPart, type PartData } from '../../shared/maps/map-part.js';
import { type CreateMapOptions, describePlan, ownRows, planMap } from '../../shared/maps/plan.js';
import type {
  MapArea,
  MapCell,
  MapObjectOf,
  MapTile,
  MapVerb,
  TileRows,
  TileValue,
} from '../../shared/maps/types.js';
import type { Frame } from '../assets/public.js';
import type { AnyHandle, SpriteHandle } from '../handles/sprite-handle.js';
import type { Link } from '../transport/link.js';

export type MapObject = MapObjectOf<Frame>;

/** A map or one of its layers. Its tiles are in the worker, so reading them gives a promise. */
export class Tilemap extends MapPart<Frame> {
  readonly #link: Link;

  /** @internal */
  constructor(link: Link, data: PartData<Frame>) {
    super(data, (layer) => new Tilemap(link, layer));
    this.#link = link;
  }

  /** The topmost tile in a cell. */
  getTile(column: number, row: number): Promise<MapTile | null> {
    return this.#ask('getTile', column, row);
  }

  /** The ids in each row of an area, with -1 for an empty cell. By default it reads `area`. */
  getTiles(area?: MapArea): Promise<Int32Array[]> {
    return this.#ask('getTiles', area);
  }

  setTile(column: number, row: number, tile: TileValue): void {
    this.#send('setTile', column, row, tile);
  }

  /** Writes rows of tiles, with the first tile in this cell. */
  setTiles(column: number, row: number, rows: TileRows): void {
    this.#send('setTiles', column, row, ownRows(rows));
  }

  fill(area: MapArea, tile: TileValue): void {
    this.#send('fill', area, tile);
  }

  /** The topmost tile whose cell has this point of the map. */
  tileAt(x: number, y: number): Promise<MapTile | null> {
    return this.#ask('tileAt', x, y);
  }

  cellAt(x: number, y: number): Promise<MapCell> {
    return this.#ask('cellAt', x, y);
  }

  /** The centre of a cell. */
  pointOf(column: number, row: number): Promise<Point> {
    return this.#ask('pointOf', column, row);
  }

  /**
   * Adds a sprite to `parent` for each object whose type is the name of a served class, or is a key of `classes`. The
   * map no longer draws those objects.
   */
  spawn(parent: AnyHandle, classes?: Readonly<Record<string, string>>): Promise<SpriteHandle[]> {
    this.#link.observer?.runningScript();
    return this.#ask('spawn', parent, classes);
  }

  #ask<Answer>(verb: MapVerb, ...args: unknown[]): Promise<Answer> {
    return this.#link.request('useMap', [this, verb, args]) as Promise<Answer>;
  }

  #send(verb: MapVerb, ...args: unknown[]): void {
    this.#link.assertOpen();
    this.#link.send('useMap', [this, verb, args]);
  }
}

/** @internal */
export function createMapOn(link: Link, options: CreateMapOptions): Tilemap {
  const plan = planMap(options);
  const id = `${link.connection.token}:${link.id}:${link.uniqueId()}`;
  link.assertOpen();
  link.send('createMap', [id, plan]);
  return new Tilemap(link, describePlan(id, plan));
}
