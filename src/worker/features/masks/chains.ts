// To draw a masked sprite its mask is drawn first, with any masks of its own. That must come to an end.

import { fail, SpriteThreadError } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { futureParent } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import { SpriteMask } from './sprite-mask.js';

/** Masks that are masked in turn. */
export const LONGEST_CHAIN = 16;

export const ringError = (): SpriteThreadError =>
  new SpriteThreadError(
    'cycle',
    'A ring of masks: this mask contains the sprite that it masks, or is masked by it. Use a sprite outside the ring.',
  );

export function checkChainLength(length: number): void {
  checkLimit('The length of a chain of masks', length, LONGEST_CHAIN, 'Put the masks in one group instead.');
}

/** Throws unless `user` can be drawn through `mask`. */
export function checkChain(user: Node, mask: Node): void {
  if (user === mask) fail('cycle', "A sprite cannot mask itself. To cut its children, use mask: 'shape'.");
  const holders = new Set<Node>();
  for (let above: Node | null = user; above; above = futureParent(above)) holders.add(above);
  const lengths = new Map<Node, number>();

  const longestFrom = (node: Node): number => {
    if (holders.has(node)) throw ringError();
    if (!node.group && !node.extras.mask) return 0;
    let length = lengths.get(node);
    if (length !== undefined) return length;
    lengths.set(node, 0);
    const next = node.extras.mask;
    length = next instanceof SpriteMask ? 1 + longestFrom(next.source.node) : 0;
    for (const child of node.group?.children ?? []) length = Math.max(length, longestFrom(child));
    lengths.set(node, length);
    return length;
  };
  checkChainLength(1 + longestFrom(mask));
}
