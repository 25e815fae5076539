import { Bounds, UNIT_SQUARE } from '../../scene/bounds.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { boundsOfChildren, localMatrix, localQuad } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { takesPointer } from '../input/pick.js';

/** Only the topmost sprites are told of, which bounds the page's work after each draw. */
const MOST_SPRITES = 4096;

/** For each level of the walk: from its space to the stage's, and the part of the stage that its children show in. */
const levels = [{ toStage: new Matrix(), clip: new Bounds() }];
const quad = new Matrix();
const bounds = new Bounds();
let found: Float32Array;
let length = 0;

/** The left, top, right and bottom on the stage of each sprite that the pointer could hit. */
export function hitBounds({ root, width, height }: Scene): Float32Array {
  found ??= new Float32Array(MOST_SPRITES * 4);
  length = 0;
  levels[0].clip.copy({ left: 0, top: 0, right: width, bottom: height });
  collect(root, 1);
  return found.slice(0, length);
}

function collect(node: Node, depth: number): void {
  if (length === found.length || !takesPointer(node)) return;
  const outer = levels[depth - 1];
  const { a, b, c, d } = quad.multiply(outer.toStage, localQuad(node, quad));
  bounds.clear();
  if (a * d !== b * c) bounds.includeUnder(quad, UNIT_SQUARE).cutTo(outer.clip);
  const { look, group, extras } = node;
  // Particles are never hit, whatever size their emitter has, and a batch is hit only in its items.
  if (!bounds.empty && !extras.particles && !look?.items) {
    found[length++] = bounds.left;
    found[length++] = bounds.top;
    found[length++] = bounds.right;
    found[length++] = bounds.bottom;
  }
  if (!group && !look?.items) return;

  levels[depth] ??= { toStage: new Matrix(), clip: new Bounds() };
  const { toStage, clip } = levels[depth];
  clip.copy(extras.clip ? bounds : outer.clip);
  toStage.multiply(outer.toStage, localMatrix(node, toStage));
  if (
    group &&
    !(node.parent && bounds.clear().includeUnder(toStage, boundsOfChildren(node)).isFarFrom(clip))
  ) {
    const view = bounds.clear().includeUnder(quad.copy(toStage).invert(), clip);
    const children = group.spatial?.childrenNear(view) ?? group.paintOrder;
    for (let i = children.length; i-- > 0; ) collect(children[i], depth + 1);
  }
  clip.copy(outer.clip);
  if (look?.items) for (let i = look.items.count; i-- > 0; ) collect(look.items.item(i), depth + 1);
}
