import type { Node } from './node.js';

/** What a node keeps of its `trail`. */
export interface KeptTrail {
  /** Writes one slot, with a pen that is in the space of the node's parent. */
  draw(pen: object, node: Node): void;
}
