// Where everything is, for drawing, culling, picking, overlays and collisions alike. Each transform and each group's
// bounds are worked out once after a change, by whichever of those asks first, and not at all if none does.
//
// All are kept relative to the parent, and the world's and the camera's are applied on the way down. So moving the
// camera or a group rewrites nothing inside it.
//
// A row holds the two axes of a transform, whose origin follows from `x` and `y`. A plain node has no children and no
// use for a space of its own, so its axes are the sides of its quad.
import { checkNumber } from '../../shared/checks.js';
import type { Point } from '../../shared/events.js';
import { Column } from '../../shared/props.js';
import { Bounds, type Edges, EVERYWHERE } from './bounds.js';
import { Box, boxOf, computeTransform, isVolatile } from './geometry.js';
import type { Group } from './group.js';
import { IDENTITY, Matrix } from './matrix.js';
import { Flag, type Node } from './node.js';
import { Cell, ROW_MASK } from './rows.js';
import { SINES, Turn } from './sines.js';

const step = new Matrix();
const quad = new Matrix();
const box = new Box();
const own = new Bounds();
const placed = new Bounds();
const extent = new Bounds();

/** Writes the sides of a plain node's quad in its row. With `Pen.quads`, this is the engine's hottest path. */
export function placeQuad(node: Node): void {
  const { block, frame } = node;
  const row = node.row & ROW_MASK;
  const rotation = block[row + Column.Rotation];
  let sin = 0;
  let cos = 1;
  if (rotation !== 0) {
    const steps = rotation * Turn.StepsPerRadian;
    const step = Math.floor(steps + 0.5);
    const rest = (steps - step) * Turn.RadiansPerStep;
    const restCos = 1 - 0.5 * rest * rest;
    const restSin = rest - (1 / 6) * rest * rest * rest;
    const index = step & Turn.Mask;
    const tabledSin = SINES[index];
    const tabledCos = SINES[(index + Turn.Quarter) & Turn.Mask];
    sin = tabledSin * restCos + tabledCos * restSin;
    cos = tabledCos * restCos - tabledSin * restSin;
  }
  let width = frame === null ? 0 : frame.width;
  let height = frame === null ? 0 : frame.height;
  if (node.flags & Flag.Sized) {
    if (node.width !== null) width = node.width;
    if (node.height !== null) height = node.height;
  }
  width *= block[row + Column.ScaleX];
  height *= block[row + Column.ScaleY];
  block[row + Cell.A] = cos * width;
  block[row + Cell.B] = sin * width;
  block[row + Cell.C] = -sin * height;
  block[row + Cell.D] = cos * height;
  node.flags |= Flag.Placed;
}

function readRow({ block, row }: Node, out: Matrix): Matrix {
  out.a = block[row + Cell.A];
  out.b = block[row + Cell.B];
  out.c = block[row + Cell.C];
  out.d = block[row + Cell.D];
  out.x = block[row + Column.X];
  out.y = block[row + Column.Y];
  return out;
}

/** From the node's space to its parent's. The root's parent space is the stage, so its matrix is the camera's. */
export function localMatrix(node: Node, out: Matrix): Matrix {
  if (!(node.flags & Flag.Complex)) return computeTransform(node, out);
  if (node.flags & Flag.Placed) return readRow(node, out);
  if (isVolatile(node)) return computeTransform(node, out);
  const { block, row } = node;
  computeTransform(node, out);
  block[row + Cell.A] = out.a;
  block[row + Cell.B] = out.b;
  block[row + Cell.C] = out.c;
  block[row + Cell.D] = out.d;
  node.flags |= Flag.Placed;
  return out;
}

/** From the unit square to the node's untrimmed rectangle, as it lies in its parent's space. */
export function localQuad(node: Node, out: Matrix): Matrix {
  if (node.flags & Flag.Complex) return localMatrix(node, out).stretchOver(boxOf(node, box));
  if (!(node.flags & Flag.Placed)) placeQuad(node);
  const { a, b, c, d } = readRow(node, out);
  const { block, row, frame } = node;
  let anchorX = block[row + Column.AnchorX];
  let anchorY = block[row + Column.AnchorY];
  if (Number.isNaN(anchorX)) anchorX = frame === null ? 0 : frame.pivotX;
  if (Number.isNaN(anchorY)) anchorY = frame === null ? 0 : frame.pivotY;
  out.x -= a * anchorX + c * anchorY;
  out.y -= b * anchorX + d * anchorY;
  return out;
}

/** Takes `matrix`, which ends in the parent's space, on to the world's, or to that around the topmost ancestor. */
export function toWorld({ parent }: Node, matrix: Matrix): Matrix {
  for (let above = parent; above && above !== above.home?.root; above = above.parent) {
    // A hook may ask for coordinates itself, and so come back in here.
    matrix.multiply(localMatrix(above, above.flags & Flag.HasTransform ? new Matrix() : step), matrix);
  }
  return matrix;
}

/** From the node's space to the stage's, or to the space around its topmost ancestor if it is off the stage. */
export function stageMatrix(node: Node, out: Matrix): Matrix {
  toWorld(node, localMatrix(node, out));
  return node.scene && node.parent ? out.multiply(localMatrix(node.scene.root, step), out) : out;
}

/** A point of the node's space on the stage, or the other way round. */
export function convert(node: Node, x: number, y: number, toLocal: boolean): Point {
  checkNumber('x', x);
  checkNumber('y', y);
  node.scene?.confineCamera?.();
  const matrix = stageMatrix(node, new Matrix());
  return (toLocal ? matrix.invert() : matrix).apply(x, y);
}

/** Around all that a group's children and their descendants paint or can be hit in, in the group's own space. */
export function boundsOfChildren(node: Node): Bounds {
  const group = node.group as Group;
  if (group.spatial) return group.spatial.bounds();
  group.bounds ??= new Bounds();
  const { bounds, children } = group;
  if (node.flags & Flag.Bounded) return bounds;
  bounds.clear();
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    child.flags |= Flag.Counted;
    if (child.shows) bounds.include(boundsInParent(child, placed));
  }
  node.flags |= Flag.Bounded;
  return bounds;
}

/** As `boundsOfSubtree`, in the parent's space. `out` is written last, so the levels of a walk can share it. */
export function boundsInParent(node: Node, out: Bounds): Bounds {
  if (!(node.flags & Flag.Complex)) return out.clear().includeUnder(localQuad(node, quad), ownExtent(node));
  if (isVolatile(node)) return out.copy(EVERYWHERE);
  const subtree = boundsOfSubtree(node);
  return out.clear().includeUnder(localMatrix(node, quad), subtree);
}

/** As `boundsOfChildren`, with the node itself and the reach of its filter. Valid until the next call. */
export function boundsOfSubtree(node: Node): Bounds {
  const children = node.group && !node.extras.clip ? boundsOfChildren(node) : null;
  quad.copy(IDENTITY).stretchOver(boxOf(node, box));
  own.clear().includeUnder(quad, ownExtent(node));
  const margin = node.look?.margin ?? 0;
  own.pad(margin, margin);
  if (children) own.include(children);
  const filter = node.extras.filter as Reaching | null;
  return filter ? addEdges(own, filter.reach) : own;
}

/** What a node keeps of its `filter`. */
export interface Reaching {
  /** Around all that it makes of a point at the origin. */
  readonly reach: Edges;
}

/** Moves each edge by its like. */
export function addEdges(bounds: Bounds, { left, top, right, bottom }: Edges): Bounds {
  bounds.left += left;
  bounds.top += top;
  bounds.right += right;
  bounds.bottom += bottom;
  return bounds;
}

/** The unit square of the node's quad, grown to what its look or a badly trimmed frame has outside that. */
function ownExtent({ look, frame, flags }: Node): Edges {
  let overhang = look?.overhang ?? 0;
  if (look?.extent && overhang < Infinity && !(flags & (Flag.FlipX | Flag.FlipY))) return look.extent;
  if (frame) {
    const { trimX, trimY, trimWidth, trimHeight } = frame;
    overhang = Math.max(overhang, -trimX, -trimY, trimX + trimWidth - 1, trimY + trimHeight - 1);
  }
  extent.left = extent.top = -overhang;
  extent.right = extent.bottom = 1 + overhang;
  return extent;
}
