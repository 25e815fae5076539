import type { Color } from './color.js';
import type { SpriteEvent } from './events.js';

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How the user may move the camera. A gesture that is left out is left to the page. */
export interface Controls {
  /** Dragging with a mouse, a pen or a finger moves the view. */
  readonly pan?: boolean;
  /** The wheel zooms about the pointer or, with `'pan'`, scrolls the view. */
  readonly wheel?: boolean | 'pan';
  /** Two fingers zoom, on a screen or a trackpad, and so does the wheel with Ctrl. */
  readonly pinch?: boolean;
  /** The canvas takes the focus, and then the arrows pan, and `+` and `-` zoom. */
  readonly keys?: boolean;
  /** Whether a pan goes on after a flick. By default it does. */
  readonly inertia?: boolean;
  /** How far gestures and `fit` may zoom. */
  readonly zoom?: readonly [min: number, max: number];
  /** A drag draws a box and raises `boxselect`. With `pan`, it takes Shift. */
  readonly select?: boolean;
  readonly selectColor?: Color;
}

/** A sprite, or one item of a batch. */
export interface Picked<Target> {
  target: Target;
  index: number | undefined;
}

/** Its rectangle is the box, on the stage. */
export interface BoxSelectEvent<Target> extends SpriteEvent<Target>, Readonly<Rectangle> {
  /** What `pickAll` gives for the box. */
  readonly hits: Picked<Target>[];
  readonly altKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly shiftKey: boolean;
}
