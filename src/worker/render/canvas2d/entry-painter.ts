import type { Bitmap } from '../../assets/texture.js';
import type { Entry } from '../draw-list.js';
import type { EntryHandler } from '../entry-handlers.js';

/** A handler that paints its entries itself, where others leave a quad for the painter. */
export interface EntryPainter<Handled extends Entry = Entry> extends EntryHandler<Handled> {
  /** The context has the slot's clip, blend and alpha, and may be left with any transform. `image` is a `cutout`. */
  paint(context: OffscreenCanvasRenderingContext2D, entry: Handled, image: Bitmap): void;
}
