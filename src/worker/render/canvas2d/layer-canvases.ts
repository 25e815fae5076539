import { pageThread } from '../../assets/page-thread.js';
import { blankContext, paintedOn, SCRATCH_SIDE } from '../../assets/scratch-canvas.js';
import type { Bitmap, Texture } from '../../assets/texture.js';
import type { DrawList, Layer } from '../draw-list.js';
import type { EntryHandler } from '../entry-handlers.js';

type Context = OffscreenCanvasRenderingContext2D;

interface Painted {
  image: Bitmap | null;
  version: number;
  context: Context | null;
  /** For a canvas of its own. */
  waiting: boolean;
}

/** A canvas has room for its layer to grow a little. */
const roundUp = (side: number): number => (side > 2048 ? side : Math.ceil(side / 64) * 64);

/** Draws each layer on a canvas of its own, which lasts as long as the layer's texture. */
export class LayerCanvases implements EntryHandler<Layer> {
  readonly #painted = new Map<Texture, Painted>();
  readonly #prepare: (list: DrawList) => void;
  readonly #paint: (context: Context, list: DrawList) => void;
  /** Serves any layer until its own canvas can be made without waiting for the page. */
  #spare: Context | undefined;

  constructor(prepare: (list: DrawList) => void, paint: (context: Context, list: DrawList) => void) {
    this.#prepare = prepare;
    this.#paint = paint;
  }

  warmUp(): void {
    if (pageThread.holdsNewCanvases) this.#spare ??= blankContext(SCRATCH_SIDE, SCRATCH_SIDE);
  }

  /** `finish` paints over the list, on the same context. */
  prepare({ list, texture }: Layer, finish?: (context: Context) => void): void {
    const layer = this.#painted.get(texture) ?? { image: null, version: -1, context: null, waiting: false };
    if (layer.version === texture.version) return;
    this.#painted.set(texture, layer);
    this.#prepare(list);
    const { width, height } = list;
    const spare = Math.max(width, height) <= SCRATCH_SIDE && this.#spare;
    const paint = (context: Context): void => {
      this.#paint(context, list);
      finish?.(context);
    };
    if (spare && !holds(layer.context, list)) {
      layer.image = paintedOn(spare, width, height, paint);
      // A layer that never changes needs no canvas.
      if (layer.version >= 0 && !layer.waiting) this.#makeCanvasLater(layer, list);
    } else {
      const context = canvasFor(layer, list);
      paint(context);
      layer.image = context.canvas;
    }
    layer.version = texture.version;
  }

  /** For the texture of a layer that has been prepared. */
  imageOf(texture: Texture): Bitmap {
    return this.#painted.get(texture)?.image as Bitmap;
  }

  /** Gives the pixels of a texture that another kind of entry draws on. */
  provide(texture: Texture, image: Bitmap): void {
    this.#painted.set(texture, { image, version: texture.version, context: null, waiting: false });
  }

  /** Whether its pixels are those of its present version. */
  isCurrent(texture: Texture): boolean {
    return this.#painted.get(texture)?.version === texture.version;
  }

  drop(texture: Texture): void {
    this.#painted.delete(texture);
  }

  dropAll(): void {
    this.#painted.clear();
  }

  #makeCanvasLater(layer: Painted, list: DrawList): void {
    layer.waiting = true;
    pageThread.whenFree(() => {
      layer.waiting = false;
      if (!holds(layer.context, list)) canvasFor(layer, list).clearRect(0, 0, 1, 1);
    });
  }
}

/** One that is far too large does not count. */
function holds(context: Context | null, { width, height }: DrawList): boolean {
  const { width: across = 0, height: down = 0 } = context?.canvas ?? {};
  return across >= width && down >= height && across * down <= 4 * roundUp(width) * roundUp(height);
}

function canvasFor(layer: Painted, list: DrawList): Context {
  if (!holds(layer.context, list)) {
    const canvas = new OffscreenCanvas(roundUp(list.width), roundUp(list.height));
    layer.context = canvas.getContext('2d', { willReadFrequently: false });
  }
  return layer.context as Context;
}
