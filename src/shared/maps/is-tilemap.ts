import type { TilemapReference } from './types.js';

export const isTilemap = (value: object): value is TilemapReference =>
  typeof (value as TilemapReference).$tilemap === 'string';
