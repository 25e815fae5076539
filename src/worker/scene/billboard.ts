import type { Matrix } from './matrix.js';
import type { Node } from './node.js';

/** What a node keeps of its `billboard`. */
export interface KeptBillboard {
  /** Makes the node's own transform undo the turns and scales of all that is above it. */
  place(node: Node, own: Matrix): void;
  /** The node is about to be drawn, with a pen that is in its space. */
  prepare(pen: object): void;
}
