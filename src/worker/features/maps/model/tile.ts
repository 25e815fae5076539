import type { Frame } from '../../../assets/frame.js';

/** One entry of a map's table of tiles. */
export class Tile {
  /** Where its bottom-left corner lies from its cell's. */
  offsetX = 0;
  offsetY = 0;
  alpha = 1;
  /** The frames that it shows in turn, in place of its own. Their durations add up to more than 0. */
  animation: readonly TileFrame[] | null = null;
  /** What the file calls its class, and says about it. */
  type = '';
  properties: Readonly<Record<string, unknown>> = NO_PROPERTIES;
  /** The outlines that the file gives it for collisions, as x and y in turn, from its top-left corner. */
  outlines: readonly (readonly number[])[] = NO_OUTLINES;

  constructor(
    /** What users know it by. A variant that only has another offset or alpha has its original's. */
    readonly id: number,
    /** Null for a tile with no picture, such as a value of an IntGrid. */
    readonly frame: Frame | null,
    /** As it is drawn. */
    readonly width: number,
    readonly height: number,
  ) {}
}

export interface TileFrame {
  readonly frame: Frame | null;
  readonly ms: number;
}

const NO_PROPERTIES = Object.freeze({});
const NO_OUTLINES = Object.freeze([]);
