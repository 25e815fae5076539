// How the scene meets users' `Sprite`s. The keys are symbols, since every name on a `Sprite` is its subclasses' to use.

import { invalid } from '../../shared/errors.js';
import type { Matrix } from './matrix.js';
import { Node } from './node.js';

export const NODE = Symbol();
export const OVERRIDES = Symbol();
export const ADOPT = Symbol();
export const TAKE_IN_FIELDS = Symbol();
export const END_STAY = Symbol();

/** A `Sprite`, to the scene. */
export interface Script {
  action(dt: number): void;
  onEnter(stage: unknown): void;
  onLeave(stage: unknown): void;
  transform(matrix: Matrix): void;
  paint(context: unknown): void;

  readonly [NODE]: Node | undefined;
  [OVERRIDES](hook: 'action' | 'transform' | 'paint'): boolean;
  /** Takes in the fields and hooks that a subclass declared. */
  [ADOPT](): void;
  /** Turns a subclass's fields that are named like props into those props. */
  [TAKE_IN_FIELDS](): void;
  /** It has left the stage or been destroyed, which ends the subscriptions that it owns. */
  [END_STAY](): void;
}

/** The node that a value is or stands for, if any. */
export function nodeBehind(value: unknown): Node | undefined {
  return value instanceof Node ? value : (value as Script | undefined)?.[NODE];
}

export function nodeOf(sprite: unknown): Node {
  return nodeBehind(sprite) ?? invalid('This', 'a Sprite', sprite);
}

export function classNameOf({ sprite }: Node): string {
  // A minifier renames our own class.
  return sprite && !Object.hasOwn(Object.getPrototypeOf(sprite), NODE) ? sprite.constructor.name : 'Sprite';
}
