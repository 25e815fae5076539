import { drawPart } from '../../assets/scratch-canvas.js';
import type { LayerCanvases } from '../../render/canvas2d/layer-canvases.js';
import type { EntryHandler } from '../../render/entry-handlers.js';
import { paintRoundedRun } from './canvas2d-clips.js';
import type { Masked } from './masked-buffer.js';

/**
 * Paints the contents, and erases what the matte hides. `destination-in` would not do, since a matte that is kept as
 * pixels may be drawn in several tiles.
 */
export class MaskedCanvases implements EntryHandler<Masked> {
  readonly paintRun = paintRoundedRun;
  readonly #layers: LayerCanvases;

  constructor(layers: LayerCanvases) {
    this.#layers = layers;
  }

  prepare({ inputs, invert }: Masked): void {
    const layers = this.#layers;
    if (layers.isCurrent(inputs[0].texture)) return;
    const [contents, matte] = inputs;
    const { width, height } = contents.list;
    layers.prepare(matte, (context) => {
      if (invert) return;
      context.globalCompositeOperation = 'xor';
      context.fillStyle = '#000';
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = 'source-over';
    });
    layers.prepare(contents, (context) => {
      context.globalCompositeOperation = 'destination-out';
      drawPart(context, layers.imageOf(matte.texture), 0, 0, width, height);
      context.globalCompositeOperation = 'source-over';
    });
  }
}
