import type { Node } from './node.js';

/** The nodes whose children are the rows of one collection. */
export const collectionGroups = new WeakSet<Node>();

/** The rows that the data no longer has, though they may still show. */
export const leavingRows = new WeakSet<Node>();
