import type { Node } from './node.js';

/** The groups whose children are the rows of a collection. */
export const rowHolders = new WeakSet<Node>();
