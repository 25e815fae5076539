import { Box } from '../../scene/geometry.js';
import type { Pen } from '../pen.js';
import { affordable } from './raster.js';

/** An image of up to this many texels, or twice the view's, is painted whole. */
const ALWAYS_WHOLE = 2 ** 20;
/** Of a larger one, so much more than shows is painted on each side, in fractions of the view. */
const MARGIN = 1 / 8;
/** Keeps a rounding error from adding a row of texels. */
const HAIR = 1e-3;

/** Which part of a look is painted, and on what grid of texels. The grid passes through the look's origin. */
export class RasterWindow {
  /** In the look's units. */
  readonly box = new Box();
  /** The same in texels. */
  left = 0;
  top = 0;
  columns = 0;
  rows = 0;
  scaleX = 0;
  scaleY = 0;
  whole = false;

  covers({ left, top, width, height }: Box): boolean {
    const { scaleX, scaleY } = this;
    return (
      this.whole ||
      (left * scaleX + HAIR >= this.left &&
        top * scaleY + HAIR >= this.top &&
        (left + width) * scaleX - HAIR <= this.left + this.columns &&
        (top + height) * scaleY - HAIR <= this.top + this.rows)
    );
  }

  /** Goes over all of `ink`, or around its `visible` part, at these scales or as near as is affordable. */
  place({ space: { clip } }: Pen, ink: Box, visible: Box, scaleX: number, scaleY: number): void {
    const viewWidth = clip.right - clip.left;
    const viewHeight = clip.bottom - clip.top;
    const { box } = this;
    this.whole =
      ink.width * scaleX * ink.height * scaleY <= Math.max(ALWAYS_WHOLE, 2 * viewWidth * viewHeight);
    const marginX = this.whole ? Infinity : (viewWidth * MARGIN) / scaleX;
    const marginY = this.whole ? Infinity : (viewHeight * MARGIN) / scaleY;
    const left = Math.max(ink.left, visible.left - marginX);
    const top = Math.max(ink.top, visible.top - marginY);
    const right = Math.min(ink.left + ink.width, visible.left + visible.width + marginX);
    const bottom = Math.min(ink.top + ink.height, visible.top + visible.height + marginY);

    const across = (right - left) * scaleX;
    const down = (bottom - top) * scaleY;
    this.scaleX = scaleX * (affordable(across, down) / across);
    this.scaleY = scaleY * (affordable(down, across) / down);
    this.left = Math.floor(left * this.scaleX + HAIR);
    this.top = Math.floor(top * this.scaleY + HAIR);
    this.columns = Math.ceil(right * this.scaleX - this.left - HAIR) || 1;
    this.rows = Math.ceil(bottom * this.scaleY - this.top - HAIR) || 1;
    box.left = this.left / this.scaleX;
    box.top = this.top / this.scaleY;
    box.width = this.columns / this.scaleX;
    box.height = this.rows / this.scaleY;
  }

  /** Covers the same box with at most `side` texels each way. */
  coarsen(side: number): void {
    this.columns = Math.min(this.columns, side);
    this.rows = Math.min(this.rows, side);
    this.scaleX = this.columns / this.box.width;
    this.scaleY = this.rows / this.box.height;
    this.left = this.box.left * this.scaleX;
    this.top = this.box.top * this.scaleY;
  }

  /** Makes a context whose corner is the window's take the look's units. */
  enter(context: OffscreenCanvasRenderingContext2D): void {
    context.transform(this.scaleX, 0, 0, this.scaleY, -this.left, -this.top);
  }
}
