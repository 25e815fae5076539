import type { Node } from './node.js';

/** How a feature deals with the values of one of its props. Null, which unsets a prop, reaches only `changed`. */
export interface PropHandler<Kept = unknown> {
  /**
   * Checks a value from outside, and gives what the node is to keep. It must change nothing, and copy what it needs.
   * An action's values are accepted once, when it is run, however often they are then written.
   */
  accept(value: unknown, node: Node): Kept;
  /** What `get` gives, where that is not what is kept. `present` turns a node into what users know it as. */
  read?(kept: Kept, present: (node: Node) => unknown): unknown;
  /** The node now keeps something other than `before`. */
  changed?(node: Node, before: Kept | null): void;
  /** A node that has the prop set has come on the stage, or left it. */
  crossed?(node: Node): void;
  /** How a tween passes between two values. If it gives nothing, they are mixed as colours. */
  mixer?(from: Kept | null, to: Kept): ((progress: number) => Kept) | undefined;
}
