import type { Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';

const fromStage = new Matrix();
const stage = new Bounds();

/** The stage's rectangle in the pixels of a pen that has the node's space. */
export function viewIn(pen: Pen, node: Node, out: Bounds): Bounds {
  stage.left = stage.top = 0;
  stage.right = node.home?.width ?? 0;
  stage.bottom = node.home?.height ?? 0;
  fromStage.multiply(pen.space.matrix, stageMatrix(node, fromStage).invert());
  return out.clear().includeUnder(fromStage, stage);
}

/** Whether two matrices differ by no more than rounding. */
export function isAlike(one: Matrix, other: Matrix): boolean {
  const axes =
    Math.abs(one.a - other.a) +
    Math.abs(one.b - other.b) +
    Math.abs(one.c - other.c) +
    Math.abs(one.d - other.d);
  return axes < 1e-10 && Math.abs(one.x - other.x) + Math.abs(one.y - other.y) < 1e-6;
}
