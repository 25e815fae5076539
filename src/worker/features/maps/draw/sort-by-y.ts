import { propOf } from '../../../../shared/props.js';
import { Flag, type Node } from '../../../scene/node.js';
import type { PropHandler } from '../../../scene/prop-handler.js';
import { writeProp } from '../../../scene/props.js';
import type { System } from '../../../scene/scene.js';

const Z_INDEX = propOf('zIndex');

/** Restacks the children of the nodes that have `sortByY`, once all has moved. */
class SortedGroups implements System {
  readonly nodes = new Set<Node>();

  beforeQuery(): void {
    this.beforeDraw();
  }

  beforeDraw(): void {
    this.nodes.forEach(restackChildren);
  }
}

function restackChildren({ flags, group, stamp }: Node): void {
  // A group that was hidden has not been told of its children's moves.
  const telling = Flag.Inside | Flag.Repainted | (stamp < 0 ? Flag.Moved : 0);
  if (!group || !(flags & telling)) return;
  const { children } = group;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (child.extras.zIndex !== child.y) writeProp(child, Z_INDEX, child.y);
  }
}

function review(node: Node): void {
  const nodes = node.home?.system(SortedGroups).nodes;
  if (!node.scene || !node.extras.sortByY) nodes?.delete(node);
  else {
    nodes?.add(node);
    node.touchInside();
  }
}

export const sortByYHandler: PropHandler = { accept: (value) => value, changed: review, crossed: review };
