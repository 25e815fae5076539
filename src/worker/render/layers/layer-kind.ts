import type { Resource } from '../../scene/group.js';
import type { Node } from '../../scene/node.js';
import type { Pen } from '../pen.js';

/** A node's layers, from the outermost in. */
export const enum Nesting {
  /** All that a mask sprite draws. */
  MaskSource,
  Mask,
  Shader,
  Filter,
  Cache,
}

/** Writes the node's own look and its descendants with this pen: what has changed, or `everything`. */
export type DrawContents = (pen: Pen, node: Node, everything: boolean) => void;

/** Draws one node and its descendants in a way of its own, as a rule through a buffer. */
export interface LayerWriter extends Resource {
  readonly kind: LayerKind;
  /** The node's next layer in. If there is one, it stands for the contents. */
  inner: LayerWriter | null;
  /** Whether it will draw something new, although neither the node's look nor its descendants have changed. */
  isStale?(node: Node): boolean;
  /** `flags` tells what has changed. The pen has the node's space, alpha, tint and blend. */
  draw(pen: Pen, node: Node, flags: number, drawContents: DrawContents): void;
}

export interface LayerKind {
  readonly nesting: Nesting;
  suits(node: Node): boolean;
  readonly Writer: new (kind: LayerKind) => LayerWriter;
}
