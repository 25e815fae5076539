import type { CreateMapOptions } from '../../shared/maps/plan.js';
import type { Loader } from '../features/images/loader.js';
import type { TilemapOf } from '../features/maps/tilemap.js';
import type { Sprite } from './sprite.js';

export type { MapObject } from '../features/maps/model/section.js';
/** A map or one of its layers. */
export type Tilemap = TilemapOf<Sprite>;

/** @internal Filled in by `spritethread/worker/maps`, so that other workers do not carry the code. */
export const mapMaker: { create?: (loader: Loader, options: CreateMapOptions) => Tilemap } = {};
