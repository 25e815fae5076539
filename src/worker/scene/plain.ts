// A plain node is one frame over a rectangle, which it may stretch, flip, tint and blend. Those are drawn in runs,
// several times as fast as a `Complex` node, so a node is complex only for as long as it has a reason to be.
import { Column, Effect, PROPS } from '../../shared/props.js';
import { lookOf } from './look.js';
import { type Extras, Flag, type Node } from './node.js';

/** In the order of the draw list's `Blend`. */
export const BLENDS = ['normal', 'add', 'multiply', 'screen'];
const COMPLEX_PROPS = PROPS.slice(Column.FirstExtra).filter(
  ({ effect }) => !(effect & (Effect.Plain | Effect.Unseen)),
);

/** Copies the props that have `Effect.Plain` into the flags, where a run can read them with no visit to `extras`. */
export function noteStyle(node: Node): void {
  const { width, height, flipX, flipY, blend } = node.extras;
  let flags = (node.flags & ~Flag.Style) | (BLENDS.indexOf(blend) << Flag.BlendShift);
  if (width !== null || height !== null) flags |= Flag.Sized;
  if (flipX) flags |= Flag.FlipX;
  if (flipY) flags |= Flag.FlipY;
  node.flags = flags;
  node.width = width;
  node.height = height;
}

/** Makes a complex node plain again, unless it still has a reason not to be. */
export function simplify(node: Node): void {
  const { extras, group, home } = node;
  if ((node.flags & (Flag.Complex | Flag.HasTransform | Flag.IsMask | Flag.Destroyed)) !== Flag.Complex)
    return;
  if (node === home?.root || node === home?.camera) return;
  if (group && (group.size > 0 || group.arriving.length > 0)) return;
  for (const { name, initial } of COMPLEX_PROPS) if (extras[name as keyof Extras] !== initial) return;
  // A batch, or a sprite that paints itself.
  if (lookOf(node)) return;
  group?.release();
  node.group = null;
  node.flags &= ~(Flag.Complex | Flag.Culled | Flag.Bounded);
  node.touch(Flag.Restacked);
}
