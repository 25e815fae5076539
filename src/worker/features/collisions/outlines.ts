import { type Items, lookOf } from '../../scene/look.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { localMatrix, localQuad, toWorld } from '../../scene/placement.js';
import { At, outline } from './overlap.js';

/** What a batch collides as, unless it has a size that is not its items': that is one hit box for them all. */
export function collidingItems(node: Node): Items | undefined {
  const { look, extras } = node;
  if (!look?.items || (extras.width && extras.height && !lookOf(node)?.width)) return undefined;
  return lookOf(node)?.items;
}

/** A list of the outlines of sprites and items, in the world. */
export class Outlines {
  shapes = new Float64Array(0);
  count = 0;
  /** From the space of the last sprite's parent, which the next is likely to share. */
  readonly #above = new Matrix();
  #parent: Node | null | undefined;
  readonly #space = new Matrix();
  readonly #quad = new Matrix();

  /** `shapes` keeps its numbers until the next are added. */
  clear(): void {
    this.count = 0;
    this.#parent = undefined;
  }

  /** Adds the node's outline, or one for each of its items from `first` to `end`. Returns whether it was the items. */
  add(node: Node, first = 0, end = Infinity): boolean {
    const items = collidingItems(node);
    if (node.parent !== this.#parent) {
      this.#parent = node.parent;
      toWorld(node, this.#above.copy(IDENTITY));
    }
    if (items) this.#addItems(node, items, first, Math.min(end, items.count));
    else {
      const quad = this.#quad.multiply(this.#above, localQuad(node, this.#quad));
      this.#reserve(1);
      outline(node, quad, this.shapes, this.count++ * At.Size);
    }
    return items !== undefined;
  }

  #addItems(batch: Node, items: Items, first: number, end: number): void {
    const { flipX, flipY } = batch.extras;
    const quad = this.#quad;
    const space = this.#space.multiply(this.#above, localMatrix(batch, quad));
    space.multiply(space, quad.set(flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, 0, 0));
    this.#reserve(end - first);
    const { shapes } = this;
    for (let index = first; index < end; index++) {
      const item = items.item(index);
      const at = this.count++ * At.Size;
      // Only an item with no image has the batch's shape.
      if (item.visible)
        outline(item.look ? batch : item, quad.multiply(space, localQuad(item, quad)), shapes, at);
      else shapes.fill(NaN, at, at + At.Size);
    }
  }

  #reserve(more: number): void {
    const { shapes } = this;
    const size = (this.count + more) * At.Size;
    if (size <= shapes.length) return;
    this.shapes = new Float64Array(size + (size >> 1));
    this.shapes.set(shapes);
  }
}
