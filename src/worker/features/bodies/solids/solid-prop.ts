import type { Solid } from '../../../../shared/bodies.js';
import { invalid } from '../../../../shared/errors.js';
import type { Node } from '../../../scene/node.js';
import type { PropHandler } from '../../../scene/prop-handler.js';
import { Bodies } from '../bodies.js';
import { checkedSolid } from './settings.js';

function review(node: Node): void {
  node.home?.system(Bodies).slide.solids.review(node);
}

export const solidHandler: PropHandler<Solid | boolean> = {
  accept(value, node) {
    if (value && (node === node.home?.camera || node === node.home?.root))
      invalid('solid', 'left unset on the camera and the stage', value);
    return typeof value === 'boolean' ? value : checkedSolid(value as Solid);
  },
  changed: review,
  crossed: review,
};
