import type { SpriteReference } from '../sprite-reference.js';

/** A place in the line's own space, or a sprite whose anchor the line follows. */
export type LinePoint = readonly [x: number, y: number] | SpriteReference;

export interface Line {
  /** A list of points, or their coordinates in turn: x, y, x, y and so on. */
  readonly points: readonly LinePoint[] | ArrayLike<number>;
  /** Leads back to the first point. A closed line can have a `fill`. */
  readonly closed?: boolean;
  /** Curves through the points. */
  readonly smooth?: boolean;
  /** The ends of the line and of each dash. `'butt'` by default. */
  readonly cap?: 'butt' | 'round' | 'square';
  /** `'round'` by default. */
  readonly join?: 'round' | 'miter' | 'bevel';
  /** The lengths of dashes and gaps in turn. */
  readonly dash?: readonly number[];
  /** Which ends have an arrowhead. True is `'end'`. */
  readonly arrow?: boolean | 'start' | 'end' | 'both';
  /** How far it stops short of its first and last points, such as by the radius of the sprites that it links. */
  readonly inset?: number | readonly [start: number, end: number];
  /** The stroke, its dashes and its arrowheads keep their size on the stage at any zoom or scale. */
  readonly fixedWidth?: boolean;
}
