import type { Node } from '../../scene/node.js';
import type { SceneHost } from '../../scene/scene.js';

/** Counts down, so that no page's stage has the same. */
let lastStageId = 0;

/** How JSON names the sprites of a scene that has no page to number them. */
export function headlessReferences(): Pick<SceneHost, 'reference' | 'nodeById' | 'destroyed'> {
  const $stage = --lastStageId;
  const ids = new WeakMap<Node, number>();
  const nodes = new Map<number, Node>();
  let lastId = 0;
  return {
    reference(node) {
      const $sprite = ids.get(node) ?? ++lastId;
      ids.set(node, $sprite);
      if (!node.destroyed) nodes.set($sprite, node);
      return { $sprite, $stage };
    },
    nodeById: (id) => nodes.get(id),
    destroyed: (node) => void nodes.delete(ids.get(node) ?? 0),
  };
}
