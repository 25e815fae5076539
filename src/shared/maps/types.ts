import type { LoadOptions } from '../assets.js';

/** A map or one of its layers, as the `tilemap` prop takes it on any thread. */
export interface TilemapReference {
  readonly $tilemap: string;
}

/** What an editor's user has attached to a map, a layer, a tile or an object. */
export type MapProperties = Readonly<Record<string, unknown>>;

export interface MapCell {
  column: number;
  row: number;
}

/** A rectangle of cells. */
export interface MapArea extends MapCell {
  columns: number;
  rows: number;
}

/** A tile to put in a cell. */
export interface TilePlacement {
  readonly id: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** Swaps x and y, before the other flips. In a hexagonal map it turns the tile 60° clockwise instead. */
  readonly diagonal?: boolean;
  /** Turns a hexagonal tile 120° clockwise. */
  readonly thirdTurn?: boolean;
}

/** Null and any negative number empty a cell. */
export type TileValue = number | TilePlacement | null;

/** Top to bottom. A row may be a typed array, and shorter than the others. */
export type TileRows = readonly ArrayLike<TileValue>[];

/** A tile that has been read from a cell. */
export interface MapTile extends Required<TilePlacement>, Readonly<MapCell> {
  /** The name of the layer that it is on. */
  readonly layer: string;
  /** Its class in Tiled, or the name of an IntGrid's value. */
  readonly type: string;
  readonly properties: MapProperties;
}

/** An object of Tiled's, or an entity of LDtk's. `F` is the frame type of the thread that holds it. */
export interface MapObjectOf<F> {
  /** A number in Tiled, and the `iid` in LDtk. */
  readonly id: number | string;
  readonly name: string;
  /** Its class in Tiled, and its identifier in LDtk. */
  readonly type: string;
  readonly layer: string;
  readonly shape: 'rect' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'tile' | 'text';
  /** Where its anchor is in the map. These and the next seven mean what the props of their names do. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly anchorX: number;
  readonly anchorY: number;
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly visible: boolean;
  /** Of a polygon or a polyline: x and y in turn, from the anchor and before the rotation. */
  readonly points: readonly number[] | null;
  readonly text: string | null;
  /** The tile that it shows. */
  readonly image: F | null;
  readonly properties: MapProperties;
}

/** A level of an LDtk project. */
export interface MapLevel {
  readonly name: string;
  /** Its `iid`. */
  readonly id: string;
  readonly world: string;
  /** Its rectangle in that world. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** The ids of the levels that it touches. */
  readonly neighbours: readonly string[];
  readonly properties: MapProperties;
}

export interface LoadMapOptions extends LoadOptions {
  /** Of an LDtk project: a level's name, its id, its index in `levels`, or `'world/name'`. By default the first. */
  level?: string | number | undefined;
  /** Stands in for the files that the map names: a list of `File`s, or a record of sources by path or name. */
  files?: Iterable<object> | Readonly<Record<string, string | object>> | undefined;
}

/** What `createMap` can be told of one tile. */
export interface TileOptions {
  type?: string;
  properties?: MapProperties;
  /** The tiles that it shows in turn, each for `duration` milliseconds. */
  animation?: { frames: readonly number[]; duration: number };
}

export interface CreateMapOptionsOf<Tiles> {
  /** The numbers count its frames from 0. */
  atlas: Tiles;
  /** One layer, named `'tiles'`. */
  rows?: TileRows;
  /** In place of `rows`: several layers by name, back to front. */
  layers?: Readonly<Record<string, TileRows>>;
  /** By default those of the first frame. */
  cellWidth?: number;
  cellHeight?: number;
  /** By their numbers. */
  tiles?: Readonly<Record<number, TileOptions>>;
}

/** What another thread can have a map do. */
export type MapVerb =
  'getTile' | 'getTiles' | 'setTile' | 'setTiles' | 'fill' | 'tileAt' | 'cellAt' | 'pointOf' | 'spawn';
