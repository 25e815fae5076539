import type { Point } from '../../../shared/events.js';
import type { Picked, Rectangle } from '../../../shared/viewport.js';
import { Bounds, UNIT_SQUARE } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { lookOf } from '../../scene/look.js';
import type { KeptMask } from '../../scene/mask.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { boundsOfChildren, localMatrix, localQuad } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { isOpaque, takesPointer } from '../input/pick.js';
import { checkedRectangle } from './checks.js';
import { innerSpace, itemSpace } from './measure.js';
import { cornersOf, cut, type Polygon, somePoint } from './polygon.js';

/** What only points can be tried against, such as a path, is tried this far apart on the stage. */
const STEP = 2;
/** A box with no size is this large, so that it still has an inside. */
const HAIR = 1e-6;

/** The part of the box, on the stage, that the clips and masks of a node's ancestors let through. */
interface Area {
  readonly polygon: Polygon;
  readonly bounds: Bounds;
  /** True while no clip has cut it, so `bounds` says all. */
  readonly isUpright: boolean;
  readonly admits: ((point: Point) => boolean) | undefined;
}

const quad = new Matrix();
const probe = new Matrix();
const placed = new Bounds();
const box = new Box();

/** All that a box on the stage touches and the pointer could hit there, topmost first. */
export function pickAll(scene: Scene, rectangle: Rectangle): Picked<Node>[] {
  const { x, y, width, height } = checkedRectangle("pickAll's box", rectangle);
  const bounds = new Bounds();
  bounds.left = Math.min(x, x + width);
  bounds.top = Math.min(y, y + height);
  bounds.right = bounds.left + (Math.abs(width) || HAIR);
  bounds.bottom = bounds.top + (Math.abs(height) || HAIR);
  scene.prepareQuery();
  const found: Picked<Node>[] = [];
  collect(
    scene.root,
    IDENTITY,
    { polygon: cornersOf(bounds), bounds, isUpright: true, admits: undefined },
    found,
  );
  return found;
}

function collect(node: Node, outer: Matrix, area: Area, found: Picked<Node>[]): void {
  if (!takesPointer(node) || node.flags & Flag.IsMask) return;
  const mask = node.extras.mask as KeptMask | null;
  const masked = mask ? behind(mask, node, outer, area) : area;
  if (node.group) collectChildren(node, outer, masked, found);
  const own = mask?.childrenOnly ? area : masked;
  const items = lookOf(node)?.items;
  if (!items) {
    if (touches(node, node, outer, own)) found.push({ target: node, index: undefined });
    return;
  }
  const space = itemSpace(node, innerSpace(node, outer));
  for (let index = items.count; index-- > 0; ) {
    const item = items.item(index);
    if (item.visible && touches(item, node, space, own)) found.push({ target: node, index });
  }
}

function collectChildren(node: Node, outer: Matrix, area: Area, found: Picked<Node>[]): void {
  const group = node.group as NonNullable<Node['group']>;
  const inner = innerSpace(node, outer);
  if (node.extras.clip) {
    const polygon = cut(area.polygon, quad.multiply(outer, localQuad(node, quad)).invert(), UNIT_SQUARE);
    if (polygon.length === 0) return;
    area = { ...area, polygon, isUpright: false };
  } else if (node.parent) {
    const children = boundsOfChildren(node);
    if (placed.clear().includeUnder(inner, children).isFarFrom(area.bounds)) return;
  }
  const near = new Bounds().includeUnder(quad.copy(inner).invert(), area.bounds);
  const children = group.spatial?.childrenNear(near) ?? group.paintOrder;
  for (let i = children.length; i-- > 0; ) collect(children[i], inner, area, found);
}

function behind(mask: KeptMask, node: Node, outer: Matrix, area: Area): Area {
  const fromStage = innerSpace(node, outer).invert();
  const admits = (point: Point): boolean =>
    (area.admits?.(point) ?? true) &&
    mask.admits(node, probe.multiply(fromStage, probe.set(1, 0, 0, 1, point.x, point.y)));
  return { ...area, admits };
}

/** `owner` is the node itself, or the batch that it is an item of. */
function touches(node: Node, owner: Node, outer: Matrix, area: Area): boolean {
  const { left, top, width, height } = boxOf(node, box);
  const { look } = node;
  const { hitArea, particles } = owner.extras;
  const hit = hitArea === 'bounds' ? undefined : look?.hit;
  // A line is hit beyond its rectangle, which may have no height at all.
  const reach = hit ? (look?.margin ?? 0) + (look?.overhang ?? 0) * Math.max(width, height) : 0;
  if (particles || !(reach > 0 ? width + height > 0 : width * height > 0)) return false;

  const { bounds, admits } = area;
  placed.clear().includeUnder(quad.multiply(outer, localQuad(node, quad)), UNIT_SQUARE);
  if (reach === 0 && placed.isFarFrom(bounds)) return false;
  const isInside = area.isUpright && !admits && bounds.contains(placed);
  if (isInside) return placed.right > placed.left || placed.bottom > placed.top;

  const toStage = quad.multiply(outer, localMatrix(node, quad));
  const edges = new Bounds().copy({ left, top, right: left + width, bottom: top + height }).pad(reach, reach);
  if (placed.clear().includeUnder(toStage, edges).isFarFrom(bounds)) return false;
  const fromStage = new Matrix().copy(toStage).invert();
  const polygon = cut(area.polygon, fromStage, edges);
  const byAlpha = hitArea === 'alpha' && !look;
  if (polygon.length === 0 || !(hit || byAlpha || admits)) return polygon.length > 0;

  const slack = (STEP / 2) * Math.sqrt(Math.abs(fromStage.a * fromStage.d - fromStage.b * fromStage.c));
  return somePoint(polygon, STEP, (point) => {
    const { x, y } = fromStage.apply(point.x, point.y);
    if (hit && hit.call(look, x, y, slack) < 0) return false;
    if (byAlpha && !isOpaque(node, (x - left) / width, (y - top) / height)) return false;
    return admits?.(point) ?? true;
  });
}
