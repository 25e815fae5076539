import { Flag, type Node } from '../scene/node.js';
import { OVERRIDES, type Script, TAKE_IN_FIELDS } from '../scene/script.js';

/** Takes in what a subclass declared, which its constructor had not yet done when that of `Sprite` ran. */
export function adopt(node: Node): void {
  const sprite = node.sprite as Script;
  try {
    sprite[TAKE_IN_FIELDS]();
  } catch (error) {
    if (!node.home) throw error;
    node.home.raise(error, 'A field');
  }
  if (sprite[OVERRIDES]('action')) node.flags |= Flag.HasAction;
  if (sprite[OVERRIDES]('transform')) node.makeComplex(Flag.HasTransform);
  if (sprite[OVERRIDES]('paint')) node.makeComplex(Flag.LookStale);
  if (node.flags & (Flag.HasAction | Flag.HasTransform)) node.wake();
}
