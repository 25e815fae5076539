import { fail } from '../../shared/errors.js';
import { pageThread } from '../assets/page-thread.js';
import { fitCanvas } from './surface.js';

/** A 2D context whose pixels are the stage's picture, and stay from one draw to the next. */
export interface Output2d {
  readonly context: OffscreenCanvasRenderingContext2D;
  /** Call it after each draw. */
  show(): void;
}

/** One that is `readable` stays in main memory. */
export function openOutput(canvas: OffscreenCanvas, readable: boolean): Output2d {
  const presenter = pageThread.holdsShownCanvases && canvas.getContext('bitmaprenderer');
  const target = presenter ? new OffscreenCanvas(1, 1) : canvas;
  const context =
    target.getContext('2d', { willReadFrequently: readable }) ??
    fail('unsupported', 'the browser gives workers no 2D context');
  const present = (bitmap: ImageBitmap): void => {
    fitCanvas(canvas, bitmap);
    (presenter as ImageBitmapRenderingContext).transferFromImageBitmap(bitmap);
  };
  return {
    context,
    show() {
      // A canvas whose context is lost has no picture, and is drawn again once it is restored.
      if (presenter) createImageBitmap(target).then(present, () => {});
    },
  };
}
