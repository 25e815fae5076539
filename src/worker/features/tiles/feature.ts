import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { TilesLook } from './tiles.js';

/** An image repeated over its sprite. */
export const tilesFeature: Feature = {
  props: ['tiled'],
  looks: [
    {
      precedence: Precedence.Tiles,
      suits: ({ frame, extras }) => frame !== null && extras.tiled,
      Look: TilesLook,
    },
  ],
};
