import { fail } from '../../../shared/errors.js';
import type { Rectangle } from '../../../shared/viewport.js';
import { Bounds, UNIT_SQUARE } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { lookOf } from '../../scene/look.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix, localQuad, toWorld } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { viewHeight, viewWidth } from './limits.js';

const quad = new Matrix();
const box = new Box();

/** From the space that a node's children or items lie in, given that from its parent's. */
export function innerSpace(node: Node, outer: Matrix): Matrix {
  const inner = localMatrix(node, new Matrix());
  return inner.multiply(outer, inner);
}

/** A batch's flips mirror its items about its origin. */
export function itemSpace({ extras }: Node, inner: Matrix): Matrix {
  const flips = new Matrix().set(extras.flipX ? -1 : 1, 0, 0, extras.flipY ? -1 : 1, 0, 0);
  return flips.multiply(inner, flips);
}

/** Measures sprites by their rectangles, with none of the allowances that culling makes for what they may paint. */
export class Measure {
  readonly bounds = new Bounds();
  readonly #fromWorld: Matrix;
  readonly #isPoint: ((node: Node) => boolean) | undefined;

  /** The bounds are upright in the space that `fromWorld` leads to. Nodes that pass `isPoint` count as their anchor. */
  constructor(fromWorld = new Matrix(), isPoint?: (node: Node) => boolean) {
    this.#fromWorld = fromWorld;
    this.#isPoint = isPoint;
  }

  /** Takes in a node and those of its descendants that are visible. If none of them has a size, it takes in its anchor. */
  include(node: Node): this {
    const outer = toWorld(node, new Matrix());
    outer.multiply(this.#fromWorld, outer);
    const found = new Bounds();
    this.#walk(node, outer, found);
    if (found.left > found.right) includeAnchor(node, outer, found);
    this.bounds.include(found);
    return this;
  }

  #walk(node: Node, outer: Matrix, out: Bounds): void {
    if (this.#isPoint?.(node)) {
      includeAnchor(node, outer, out);
      return;
    }
    const { group, extras } = node;
    const items = lookOf(node)?.items;
    if (!items) includeRectangle(node, outer, out);
    if (!group && !items) return;
    const inner = innerSpace(node, outer);
    if (items) {
      const space = itemSpace(node, inner);
      for (let index = 0; index < items.count; index++) {
        const item = items.item(index);
        if (item.visible) includeRectangle(item, space, out);
      }
    }
    if (!group || extras.clip || (extras.mask as { childrenOnly: boolean } | null)?.childrenOnly) return;
    for (const child of group.children) {
      if (!child.visible || child.flags & Flag.IsMask) continue;
      // A label would make its sprite's bounds depend on the zoom, and on what else is near.
      if (child.extras.billboard) includeAnchor(child, inner, out);
      else this.#walk(child, inner, out);
    }
  }
}

function includeRectangle(node: Node, outer: Matrix, out: Bounds): void {
  const { width, height } = boxOf(node, box);
  if (width > 0 || height > 0) out.includeUnder(quad.multiply(outer, localQuad(node, quad)), UNIT_SQUARE);
}

function includeAnchor(node: Node, outer: Matrix, out: Bounds): void {
  const { x, y } = outer.apply(node.x, node.y);
  out.include({ left: x, top: y, right: x, bottom: y });
}

/** In the world, with its descendants. The camera's are those of what it shows. */
export function boundsOf(scene: Scene, node: Node): Rectangle {
  if (node.destroyed) fail('destroyed', 'boundsOf was given a sprite that has been destroyed.');
  if ((node.home ?? scene) !== scene) fail('foreign-handle', 'boundsOf was given a sprite of another stage.');
  scene.prepareQuery();
  if (node === scene.camera) {
    const width = viewWidth(scene) / node.extras.zoom;
    const height = viewHeight(scene) / node.extras.zoom;
    return { x: node.x - width / 2, y: node.y - height / 2, width, height };
  }
  const { left, top, right, bottom } = new Measure().include(node).bounds;
  return { x: left, y: top, width: right - left, height: bottom - top };
}
