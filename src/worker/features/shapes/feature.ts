import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import type { Node } from '../../scene/node.js';
import { BoxLook } from './box-look.js';
import { ShapeLook } from './shape.js';

const isShape = ({ frame, extras }: Node): boolean =>
  !frame && (extras.shape ?? extras.fill ?? extras.stroke) !== null;
const isBox = ({ extras: { shape } }: Node): boolean =>
  shape === null || shape === 'rect' || shape === 'ellipse';

/** Rectangles, ellipses and paths. */
export const shapesFeature: Feature = {
  looks: [
    { precedence: Precedence.Shape, suits: (node) => isShape(node) && isBox(node), Look: BoxLook },
    { precedence: Precedence.Shape, suits: isShape, Look: ShapeLook },
  ],
};
