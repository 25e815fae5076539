import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { loaderOf } from '../images/feature.js';
import { createMap } from './create-map.js';
import { MapLook } from './draw/map-look.js';
import { sortByYHandler } from './draw/sort-by-y.js';
import { loadMap } from './files/load-map.js';
import { tilemapHandler } from './prop.js';
import type { Tilemap } from './tilemap.js';

/** Tile maps. */
export const mapsFeature: Feature = {
  props: ['tilemap', 'sortByY'],
  propHandlers: { tilemap: tilemapHandler, sortByY: sortByYHandler },
  looks: [{ precedence: Precedence.Map, suits: ({ extras }) => extras.tilemap !== null, Look: MapLook }],
  formats: { map: loadMap },
  commands: {
    createMap: ({ session }, id, plan) => void createMap(loaderOf(session), id, plan),
    useMap: (_context, map, verb, args) => Reflect.apply((map as Tilemap)[verb], map, args),
  },
};
