import type { ChildrenMask } from '../../render/compose.js';
import type { Pen } from '../../render/pen.js';
import { Bounds, UNIT_SQUARE } from '../../scene/bounds.js';
import { Box, boxOf } from '../../scene/geometry.js';
import type { Group, Resource } from '../../scene/group.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { PathShape } from '../shapes/path.js';
import { MaskedBuffer } from './masked-buffer.js';
import { boxContains, isBox, RoundedClip } from './rounded-clip.js';

type DrawChildren = Parameters<ChildrenMask['drawChildren']>[3];

const WHITE = 0xffffff;
const box = new Box();
const quad = new Matrix();
const area = new Bounds();

/** `mask: 'shape'`. What it keeps for a node is in the place of the node's clip, which it makes needless. */
export const SHAPE_MASK: ChildrenMask = {
  childrenOnly: true,
  admits: (node, { x, y }) => !node.group || windowOf(node.group).contains(node, x, y),
  drawChildren: (pen, node, inherited, draw) =>
    windowOf(node.group as Group).draw(pen, node, inherited, draw),
};

function windowOf(group: Group): ShapeWindow {
  group.clip ??= new ShapeWindow();
  return group.clip as ShapeWindow;
}

/** Shows a node's children through its outline: by a clip, or for a path by a buffer. */
class ShapeWindow implements Resource {
  readonly #clip = new RoundedClip();
  #buffer: MaskedBuffer | undefined;
  #asked: string | null = null;
  #path: PathShape | null = null;

  contains(node: Node, x: number, y: number): boolean {
    const path = this.#pathOf(node);
    const { left, top, width, height } = boxOf(node, box);
    if (!path) return boxContains(node, box, x, y);
    const { flipX, flipY } = node.extras;
    return path.contains(box, flipX ? left + width - x : x - left, flipY ? top + height - y : y - top);
  }

  draw(pen: Pen, node: Node, inherited: number, drawChildren: DrawChildren): void {
    const group = node.group as Group;
    const path = this.#pathOf(node);
    if (!path) {
      this.#clip.apply(pen, node);
      drawChildren(pen, group, inherited && inherited | Flag.Restacked);
      return;
    }
    this.#buffer ??= new MaskedBuffer();
    const buffer = this.#buffer;
    const { space } = pen;
    area.clear().includeUnder(quad.copy(space.matrix).stretchOver(boxOf(node, box)), UNIT_SQUARE);
    const everything = buffer.lay(pen, node, area) || inherited !== 0;
    if (everything) {
      drawOutline(buffer.beginMatte(), node, path);
      buffer.endMatte(false);
    }
    // Each child fades by itself, as under any other shape.
    const inner = buffer.beginContents();
    inner.space.alpha = space.alpha;
    drawChildren(inner, group, everything ? Flag.Moved | Flag.Restacked : 0);
    space.alpha = 1;
    pen.tint = WHITE;
    pen.stamp = node.stamp;
    buffer.present(pen);
  }

  release(): void {
    this.#clip.release();
    this.#buffer?.release();
    this.#path?.release();
  }

  /** Like the node's look, which reports bad data, it keeps the last shape that was valid. */
  #pathOf(node: Node): PathShape | null {
    const { shape, stroke, strokeWidth } = node.extras;
    if (shape !== this.#asked) {
      this.#asked = shape;
      try {
        const path = isBox(node) ? null : new PathShape(shape as string);
        this.release();
        this.#path = path;
      } catch {}
    }
    this.#path?.setStyle(true, stroke === null ? 0 : strokeWidth);
    return this.#path;
  }
}

function drawOutline(pen: Pen, node: Node, path: PathShape): void {
  const { flipX, flipY } = node.extras;
  const { left, top, width, height } = boxOf(node, pen.box);
  quad.set(flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, flipX ? 2 * left + width : 0, flipY ? 2 * top + height : 0);
  pen.space.matrix.multiply(pen.space.matrix, quad);
  path.draw(pen, WHITE, WHITE);
}
