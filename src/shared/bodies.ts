import type { SpriteEvent } from './events.js';
import type { MapProperties } from './maps/types.js';
import type { Rectangle } from './viewport.js';

/** How a body moves. Lengths are in the units of its `x` and `y`, and times in seconds. */
export interface BodyMotion {
  vx: number;
  vy: number;
  /** Acceleration. */
  ax: number;
  ay: number;
  /** Acceleration downwards, or upwards if negative. Only a body that has some stands on things. */
  gravity: number;
  /** Speed falls by a factor of e this many times a second. */
  drag: number;
  /** The speed that it loses in a second on the ground. */
  friction: number;
  /** The share of its speed into a solid that it comes back with. */
  bounce: number;
  /** The fastest that it falls. */
  maxFall: number;
  /** The steepest ground that it stands on, in radians. By default 50°. */
  maxSlope: number;
  /** The highest ledge that it walks onto. */
  stepHeight: number;
  /** While this is true, one-way platforms do not stop it. */
  dropThrough: boolean;
}

/** What a body met in the latest tick. */
export interface BodySenses {
  readonly onGround: boolean;
  readonly onCeiling: boolean;
  /** -1 if it pressed against a wall on its left, 1 on its right, and otherwise 0. */
  readonly onWall: -1 | 0 | 1;
}

/** The `body` prop. A value keeps what it leaves out from the one before it, and `get` gives every field. */
export interface Body extends Partial<BodyMotion>, Partial<BodySenses> {
  /** What collides, from the top-left corner of the sprite's rectangle. By default, or if null, all of that. */
  box?: Readonly<Rectangle> | null;
}

/** What `bodyOf` gives: a sprite's body itself, to read and write in every tick. */
export interface LiveBody extends BodyMotion, BodySenses {}

/** Picks tiles by id, by class, or by properties that they all have. A list picks what any of its entries does. */
export type TileChoice = number | string | MapProperties | readonly (number | string | MapProperties)[];

/** The heights of the ground at the left and right edges, from 0 at the bottom to 1 at the top. */
export type Slope = readonly [left: number, right: number];

/** The `solid` prop, where `true` is not enough. */
export interface Solid {
  /** Stops only what comes from above. For a map, all of its solid tiles or these. */
  oneWay?: boolean | TileChoice;
  /** For a sprite with no map. */
  slope?: Slope;
  /** The tiles that are solid, beside those that `oneWay` and `slopes` name. By default all. */
  tiles?: TileChoice;
  /** By a tile's id or class. */
  slopes?: Readonly<Record<number | string, Slope>>;
  /** The names of the layers that count, drawn or not. By default all those of the `tilemap`. */
  layers?: readonly string[];
  /** False makes a tile fill its cell although the map's file gives it outlines. */
  outlines?: boolean;
}

/** A tile that has been touched. */
export interface ContactTile {
  readonly layer: string;
  readonly column: number;
  readonly row: number;
  readonly id: number;
  readonly type: string;
  readonly properties: MapProperties;
}

/** A meeting with something solid. `Target` is the sprite type of the thread that hears of it. */
export interface Contact<Target> {
  readonly other: Target;
  /** Set where the solid is a map. */
  readonly tile: ContactTile | null;
  /** Of length 1, and pointing away from the other: a floor gives 0, -1. */
  readonly normalX: number;
  readonly normalY: number;
  /** How fast the body was going against the normal. */
  readonly speed: number;
  /** How far it had to be moved out, if it was inside the solid or crushed by it. Otherwise 0. */
  readonly depth: number;
}

export interface ContactEvent<Target> extends SpriteEvent<Target>, Contact<Target> {}
