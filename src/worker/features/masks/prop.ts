import { checkType } from '../../../shared/checks.js';
import { fail, invalid } from '../../../shared/errors.js';
import type { SpriteReference } from '../../../shared/sprite-reference.js';
import { warnOfUnknownOptions } from '../../../shared/warnings.js';
import { listen } from '../../scene/events.js';
import type { KeptMask } from '../../scene/mask.js';
import type { Node } from '../../scene/node.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import { nodeNamed } from '../motion/reference.js';
import { checkChain } from './chains.js';
import { SHAPE_MASK } from './shape-mask.js';
import { SpriteMask, sourceOf } from './sprite-mask.js';

/** For each node that is masked by a sprite, how to let go of that sprite. */
const holds = new WeakMap<Node, () => void>();

const isSprite = (value: unknown): value is SpriteReference =>
  typeof value === 'object' && value !== null && ('destroyed' in value || '$sprite' in value);

export const maskProp: PropHandler<KeptMask> = {
  accept(value, node) {
    if (value === 'shape') return SHAPE_MASK;
    const options = isSprite(value) ? { sprite: value } : (value as Record<string, unknown>);
    const { sprite, invert = false } = options;
    warnOfUnknownOptions('A mask', options, ['sprite', 'invert']);
    if (!isSprite(sprite)) invalid('mask.sprite', 'a sprite', sprite);
    checkType('mask.invert', invert, 'boolean');
    const mask = nodeNamed(sprite, node);
    if (!mask || mask.destroyed) fail('destroyed', 'A destroyed sprite cannot be a mask. Make a new one.');
    if (mask === mask.home?.camera || node === node.home?.camera)
      fail('invalid-value', 'The camera cannot be a mask or have one. Mask a group instead.');
    checkChain(node, mask);
    const kept = node.extras.mask;
    const isSame = kept instanceof SpriteMask && kept.source.node === mask && kept.invert === invert;
    return isSame ? kept : new SpriteMask(sourceOf(mask), invert as boolean);
  },

  read(kept, present) {
    if (!(kept instanceof SpriteMask)) return 'shape';
    const { node } = kept.source;
    if (node.destroyed) return null;
    return kept.invert ? { sprite: present(node), invert: true } : present(node);
  },

  changed(node) {
    node.group?.release();
    const letGo = holds.get(node);
    holds.delete(node);
    if (node.extras.mask instanceof SpriteMask && !node.destroyed) hold(node, node.extras.mask);
    // Afterwards, so that a sprite that stays the mask is never without a user.
    letGo?.();
  },
};

function hold(user: Node, { source }: SpriteMask): void {
  source.retain();
  const letGo = (): void => {
    if (holds.get(user) === letGo) holds.delete(user);
    stopListening();
    source.release();
  };
  const stopListening = listen(user, 'destroy', letGo);
  holds.set(user, letGo);
}
