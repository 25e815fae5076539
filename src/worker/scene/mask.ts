import type { Matrix } from './matrix.js';
import type { Node } from './node.js';

/** What a node keeps of its `mask`, as far as the scene knows it. */
export interface KeptMask {
  /** False if it cuts the node's own look too. */
  readonly childrenOnly: boolean;
  /** Whether it lets a point of the node's space through. The point is the matrix's origin. */
  admits(node: Node, point: Matrix): boolean;
}
