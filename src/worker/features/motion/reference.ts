import type { SpriteReference } from '../../../shared/actions/index.js';
import { fail } from '../../../shared/errors.js';
import type { SpriteRef } from '../../../shared/protocol.js';
import { sceneOf } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import { nodeOf } from '../../scene/script.js';

/** The node that an action of `user` names, if it still exists. */
export function nodeNamed(reference: SpriteReference, user: Node): Node | undefined {
  const scene = user.home ?? sceneOf(user);
  let node: Node | undefined;
  let isForeign: boolean;
  if ('destroyed' in reference) {
    node = nodeOf(reference);
    isForeign = (node.home ?? scene) !== (scene ?? node.home);
  } else {
    if (!scene) fail('not-on-stage', 'An action names a sprite as JSON. Add its runner to the stage first.');
    node = scene.host.nodeById(reference.$sprite, (reference as SpriteRef).$client);
    isForeign = reference.$stage !== (scene.host.reference(scene.camera) as typeof reference)?.$stage;
  }
  return isForeign ? fail('foreign-handle', 'An action names a sprite of another stage.') : node;
}
