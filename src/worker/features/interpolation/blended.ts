import type { Node } from '../../scene/node.js';

/** What a look moves apart from its node's props, and can show between two fixed steps. */
export interface Blended {
  readonly node: Node;
  /** The step that listed it is over. Returns whether there is anything to blend. */
  endStep(): boolean;
  /** Puts it `phase` of the way through that step, until `restore`. */
  blend(phase: number): void;
  restore(): void;
}

/** Set only during a fixed step. Whatever changes in it lists itself, once. */
export const fixedStep: { blended: Blended[] | null } = { blended: null };

/** Half the stage in one step is a wrap-around or a respawn, which must not be seen to travel. */
export const longestStride = ({ home }: Node, along: 'width' | 'height'): number =>
  (home?.[along] ?? Infinity) / 2;

/** The short way round, for an angle that wrapped. */
export const shortTurn = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
