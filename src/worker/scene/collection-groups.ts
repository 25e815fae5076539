import type { Node } from './node.js';

/** The nodes whose children are the rows of one collection. */
export const collectionGroups = new WeakSet<Node>();
