import type { Color } from '../../../shared/color.js';
import type { Frame } from '../../assets/frame.js';
import type { Context } from '../../render/looks/shared-frames.js';
import type { Box } from '../../scene/geometry.js';
import type { KeptImage } from './spans.js';
import type { Typeface } from './typeface.js';

export type Verb = 'fill' | 'stroke';

export interface Style {
  readonly typeface: Typeface;
  /** Null for the sprite's. */
  readonly fill: Color | null;
}

/** A stretch of one line with one style and one direction, all of it from one font or an image. */
export abstract class Run {
  /** Its left end, on the baseline. */
  x = 0;
  y = 0;
  width = 0;
  /** How far its ink reaches from there. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  constructor(
    readonly style: Style,
    /** Odd if it runs from right to left. */
    readonly level: number,
  ) {}

  get isBlank(): boolean {
    return !(this.right > this.left && this.bottom > this.top);
  }

  /** What to add to its width where `_next` stands on its right. */
  kerningBefore(_next: Run): number {
    return 0;
  }

  isNear({ left, top, width, height }: Box, margin: number): boolean {
    const { x, y } = this;
    return (
      x + this.right + margin > left &&
      x + this.left - margin < left + width &&
      y + this.bottom + margin > top &&
      y + this.top - margin < top + height
    );
  }
}

export abstract class TextRun extends Run {
  /** Fills or strokes its glyphs in the context's present paint. Those outside `window` may be left out. */
  abstract mark(context: Context, verb: Verb, window: Box): void;
}

/** It is centred on the middle of the sprite's own font, so one that is no taller than a line leaves that as it is. */
export class ImageRun extends Run {
  readonly frame: Frame;

  constructor(style: Style, level: number, { image, width, height }: KeptImage, spacing: number) {
    super(style, level);
    const { ascent, descent } = style.typeface;
    const ratio = image.width / image.height || 1;
    const tall = height ?? (width === undefined ? image.height : width / ratio);
    this.frame = image;
    this.right = width ?? (height === undefined ? image.width : height * ratio);
    this.top = (descent - ascent - tall) / 2;
    this.bottom = this.top + tall;
    this.width = this.right + spacing;
  }
}
