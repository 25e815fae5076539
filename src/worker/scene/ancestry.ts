// The tree as it will be once the queued changes apply. It never has a cycle.
import type { Node } from './node.js';
import type { Scene } from './scene.js';

export function futureParent(node: Node): Node | null {
  return node.nextParent === undefined ? node.parent : node.nextParent;
}

/** The scene that a node is on, or will be on. */
export function sceneOf(node: Node | null): Scene | null {
  return node && (node.scene ?? sceneOf(futureParent(node)));
}

export function isPaused(node: Node | null): boolean {
  return node !== null && (node.extras.paused || isPaused(futureParent(node)));
}
