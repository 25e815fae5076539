import type { Feature } from '../../registry/feature.js';
import { loaderOf } from '../images/feature.js';
import { createMap } from './create-map.js';
import { tilemapHandler } from './prop.js';
import type { Tilemap } from './tilemap.js';

/** Tile maps. */
export const mapsFeature: Feature = {
  props: ['tilemap'],
  propHandlers: { tilemap: tilemapHandler },
  commands: {
    createMap: ({ session }, id, plan) => void createMap(loaderOf(session), id, plan),
    useMap: (_context, map, verb, args) => Reflect.apply((map as Tilemap)[verb], map, args),
  },
};
