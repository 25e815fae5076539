import type { Contact, LiveBody } from '../../shared/bodies.js';
import { MissingFeature } from '../registry/registry.js';
import type { Node } from '../scene/node.js';
import type { Scene } from '../scene/scene.js';
import { nodeOf } from '../scene/script.js';
import { type Sprite, spriteOf } from './sprite.js';

const NO_CONTACTS: readonly Contact<Sprite>[] = Object.freeze([]);

/** @internal Filled in by `spritethread/worker/bodies`, so that other workers do not carry the code. */
export const bodyVerbs: {
  bodyOf?: (node: Node) => LiveBody;
  move?: (scene: Scene, node: Node, dx: number, dy: number) => Contact<Node>[] | null;
} = {};

/** A sprite's `body` itself: the same object for as long as it has one. Needs `spritethread/worker/bodies`. */
export function bodyOf(sprite: Sprite): LiveBody {
  if (!bodyVerbs.bodyOf) throw new MissingFeature('bodies', 'bodyOf');
  return bodyVerbs.bodyOf(nodeOf(sprite));
}

/** @internal */
export function moveSprite(scene: Scene, sprite: Sprite, dx: number, dy: number): readonly Contact<Sprite>[] {
  if (!bodyVerbs.move) throw new MissingFeature('bodies', 'move');
  return bodyVerbs.move(scene, nodeOf(sprite), dx, dy)?.map(withSprite) ?? NO_CONTACTS;
}

const withSprite = (contact: Contact<Node>): Contact<Sprite> => ({
  ...contact,
  other: spriteOf(contact.other),
});
