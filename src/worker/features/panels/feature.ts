import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { PanelLook } from './panel.js';

/** An image that stretches between its corners. */
export const panelsFeature: Feature = {
  props: ['nineSlice'],
  looks: [
    {
      precedence: Precedence.Panel,
      suits: ({ frame, extras }) => frame !== null && extras.nineSlice !== null,
      Look: PanelLook,
    },
  ],
};
