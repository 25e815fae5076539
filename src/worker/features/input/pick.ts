import { readRegion } from '../../assets/pages.js';
import { type Region, RenderTarget } from '../../assets/texture.js';
import { Bounds } from '../../scene/bounds.js';
import type { ChildIndex } from '../../scene/child-index.js';
import { Box, boxOf } from '../../scene/geometry.js';
import type { Group } from '../../scene/group.js';
import { indexOf } from '../../scene/indexing.js';
import { HIT_SLACK, hitSlack } from '../../scene/look.js';
import type { KeptMask } from '../../scene/mask.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { boundsOfChildren, localMatrix, localQuad } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';

export interface Hit {
  readonly node: Node;
  /** Which item, in a batch. */
  readonly index: number | undefined;
}

/** A fainter pixel, such as one of a glow, is not hit. */
export const LEAST_ALPHA = 32;

const box = new Box();
const inverse = new Matrix();
/** The point being tested, in the space of each level of the walk. */
const points = [new Matrix()];
/** The same, as areas to search. */
const spots: Bounds[] = [];
const pixels = new WeakMap<Region, Uint8ClampedArray>();

export const takesPointer = (node: Node): boolean =>
  node.shows && node.extras.pointerEvents && !node.destroyed;

/** The topmost sprite at a point of the stage. */
export function pick({ root }: Scene, x: number, y: number): Hit | null {
  points[0].x = x;
  points[0].y = y;
  return search(root, 1, root);
}

/** `owner` is the node itself, or the batch that it is an item of. */
function search(node: Node, depth: number, owner: Node): Hit | null {
  if (!takesPointer(node)) return null;
  if (node.flags & Flag.Complex) return searchComplex(node, depth);
  const { a, b, c, d, x, y } = localQuad(node, inverse);
  const point = points[depth - 1];
  const area = a * d - b * c;
  const u = ((point.x - x) * d - (point.y - y) * c) / area;
  const v = ((point.y - y) * a - (point.x - x) * b) / area;
  const inside = u >= 0 && u < 1 && v >= 0 && v < 1;
  return inside && (owner.extras.hitArea !== 'alpha' || isOpaque(node, u, v))
    ? { node, index: undefined }
    : null;
}

function searchComplex(node: Node, depth: number): Hit | null {
  if (node.flags & Flag.IsMask) return null;
  points[depth] ??= new Matrix();
  const point = points[depth].multiply(localMatrix(node, inverse).invert(), points[depth - 1]);
  const { extras, group } = node;
  const mask = extras.mask as KeptMask | null;
  const admitted = mask?.admits(node, point) ?? true;
  if (!admitted && !mask?.childrenOnly) return null;
  const { left, top, width, height } = boxOf(node, box);
  const { look } = node;
  const u = (point.x - left) / width;
  const v = (point.y - top) / height;
  let inside = u >= 0 && u < 1 && v >= 0 && v < 1;

  const hit = group && admitted && (inside || !extras.clip) ? searchChildren(node, group, depth) : null;
  if (hit) return hit;
  if (look?.items) {
    if (extras.flipX) point.x *= -1;
    if (extras.flipY) point.y *= -1;
    for (let index = look.items.count; index-- > 0; ) {
      if (search(look.items.item(index), depth + 1, node)) return { node, index };
    }
    return null;
  }
  if (look?.hit) inside = look.hit(point.x, point.y, slackIn(point)) >= 0;
  else if (inside && !look && extras.hitArea === 'alpha') inside = isOpaque(node, u, v);
  return inside ? { node, index: undefined } : null;
}

/** A point's matrix leads from the stage to its space. */
const slackIn = ({ a, b, c, d }: Matrix): number => HIT_SLACK * Math.sqrt(Math.abs(a * d - b * c));

function searchChildren(node: Node, group: Group, depth: number): Hit | null {
  spots[depth] ??= new Bounds();
  const spot = spots[depth];
  spot.left = spot.right = points[depth].x;
  spot.top = spot.bottom = points[depth].y;
  if (hitSlack.isTaken) spot.pad(slackIn(points[depth]), slackIn(points[depth]));
  const index = indexOf(group);
  if (index) return searchIndex(group, index, depth);

  // The root's children are about to be asked one by one, which is all that finding its bounds would take.
  if (node.parent && !node.extras.clip) {
    if (!(node.flags & Flag.Bounded)) group.wasted += group.size >> 1;
    if (boundsOfChildren(node).isFarFrom(spot)) return null;
  }
  const children = group.paintOrder;
  let hit: Hit | null = null;
  let i = children.length;
  while (!hit && i-- > 0) hit = search(children[i], depth + 1, children[i]);
  // Asking a child costs about half of what drawing it does.
  group.wasted += (children.length - i) >> 1;
  return hit;
}

function searchIndex(group: Group, index: ChildIndex, depth: number): Hit | null {
  let best: Hit | null = null;
  let topmost = -1;
  index.search(spots[depth], (at) => {
    if (topmost >= 0 && !group.isAbove(at, topmost)) return false;
    const child = group.at(at);
    const hit = search(child, depth + 1, child);
    if (!hit) return true;
    best = hit;
    topmost = at;
    return false;
  });
  return best;
}

/** For a point in fractions of the node's rectangle. With no frame, all of that counts. */
export function isOpaque({ frame, extras }: Node, u: number, v: number): boolean {
  if (!frame) return true;
  const { region } = frame;
  let across = ((extras.flipX ? 1 - u : u) - frame.trimX) / frame.trimWidth;
  let down = ((extras.flipY ? 1 - v : v) - frame.trimY) / frame.trimHeight;
  if (!region || Math.min(across, down) < 0 || Math.max(across, down) > 1) return false;
  // Under Node an image is only measured.
  if (region.texture.source instanceof RenderTarget) return true;
  for (let turn = 0; turn < frame.turns; turn++) [across, down] = [1 - down, across];
  const data = pixels.get(region) ?? readRegion(region).data;
  pixels.set(region, data);
  const texel = (fraction: number, size: number): number => Math.min(Math.floor(fraction * size), size - 1);
  return (
    data[(texel(down, region.height) * region.width + texel(across, region.width)) * 4 + 3] >= LEAST_ALPHA
  );
}
