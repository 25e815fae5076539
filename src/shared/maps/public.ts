export type { CreateMapOptions } from './plan.js';
export type {
  LoadMapOptions,
  MapArea,
  MapCell,
  MapLevel,
  MapProperties,
  MapTile,
  TilemapReference,
  TileOptions,
  TilePlacement,
  TileRows,
  TileValue,
} from './types.js';
