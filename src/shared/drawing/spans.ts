import type { FrameHandle } from '../assets.js';
import type { Color } from '../color.js';

/** What it leaves out is the sprite's own. */
export interface TextSpan {
  readonly text: string;
  /** A colour, or a CSS gradient over the sprite's rectangle. */
  readonly fill?: Color | undefined;
  /** The whole CSS shorthand. */
  readonly font?: string | undefined;
}

/** An image in the line. It has its own size by default, and keeps its proportions if only one side is given. */
export interface ImageSpan {
  readonly image: FrameHandle;
  readonly width?: number | undefined;
  readonly height?: number | undefined;
}

/** A part of a rich text. Nothing in it is parsed as markup. */
export type Span = string | TextSpan | ImageSpan;
