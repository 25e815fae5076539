import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { ShapeLook } from './shape.js';

/** Rectangles, ellipses and paths. */
export const shapesFeature: Feature = {
  looks: [
    {
      precedence: Precedence.Shape,
      suits: ({ frame, extras }) => !frame && (extras.shape ?? extras.fill ?? extras.stroke) !== null,
      Look: ShapeLook,
    },
  ],
};
