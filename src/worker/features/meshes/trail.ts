import { checkNumber } from '../../../shared/checks.js';
import type { Trail } from '../../../shared/drawing/mesh.js';
import { invalid } from '../../../shared/errors.js';
import { isFrame } from '../../../shared/props.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { type Frame, frameOf } from '../../assets/frame.js';
import type { Pen } from '../../render/pen.js';
import type { Node } from '../../scene/node.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import type { KeptTrail } from '../../scene/trail.js';
import { type TrailStyle, trailsOf } from './trails.js';

const FIELDS = ['ms', 'width', 'image'];

/** A trail that has been checked. An action may give the same one to many nodes. */
class TrailData implements KeptTrail, TrailStyle {
  constructor(
    readonly ms: number,
    readonly width: number,
    readonly image: Frame | null,
  ) {}

  draw(pen: Pen, node: Node): void {
    if (node.home) trailsOf(node.home).draw(pen, node);
  }
}

function review(node: Node): void {
  if (node.home) trailsOf(node.home).review(node);
}

export const trailHandler: PropHandler<TrailData> = {
  accept(trail) {
    warnOfUnknownOptions('A trail', trail as Trail, FIELDS);
    const { ms, width, image = null } = trail as Trail;
    checkNumber('trail.ms', ms, 0);
    checkNumber('trail.width', width, 0);
    if (image !== null && !isFrame(image)) invalid('trail.image', 'a frame that has been loaded', image);
    return new TrailData(ms, width, image && frameOf(image));
  },
  read: ({ ms, width, image }): Trail => ({ ms, width, ...(image && { image }) }),
  changed: review,
  crossed: review,
};
