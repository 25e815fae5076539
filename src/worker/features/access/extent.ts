import { type Bounds, UNIT_SQUARE } from '../../scene/bounds.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { localMatrix, localQuad, stageMatrix } from '../../scene/placement.js';

const ORIGIN = { left: 0, top: 0, right: 0, bottom: 0 };

const quad = new Matrix();
/** For each level of the walk, from its space to the stage's. */
const spaces = [new Matrix()];

/** Around a sprite's rectangle on the stage. One that has none takes its descendants', or else is a point. */
export function extentOf(node: Node, out: Bounds, parentToStage?: Matrix): Bounds {
  const outer = parentToStage ?? stageMatrix(node.parent as Node, spaces[0]);
  include(node, outer, 1, out.clear());
  return out.left > out.right ? out.includeUnder(quad.multiply(outer, localMatrix(node, quad)), ORIGIN) : out;
}

function include(node: Node, outer: Matrix, depth: number, out: Bounds): void {
  const items = node.look?.items;
  const { a, b, c, d } = quad.multiply(outer, localQuad(node, quad));
  if (!items && (a || b || c || d)) {
    out.includeUnder(quad, UNIT_SQUARE);
    return;
  }
  spaces[depth] ??= new Matrix();
  const inner = spaces[depth].multiply(outer, localMatrix(node, quad));
  if (node.group)
    for (const child of node.group.children) if (child.visible) include(child, inner, depth + 1, out);
  for (let i = 0; items && i < items.count; i++) {
    const item = items.item(i);
    if (item.visible) include(item, inner, depth + 1, out);
  }
}
