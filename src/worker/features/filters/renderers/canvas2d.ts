import { readRegion } from '../../../assets/pages.js';
import { divideByAlpha, readBack } from '../../../assets/read-back.js';
import { keepsBitmaps, painted } from '../../../assets/scratch-canvas.js';
import { type Bitmap, type Region, regions } from '../../../assets/texture.js';
import type { LayerCanvases } from '../../../render/canvas2d/layer-canvases.js';
import type { EntryHandler } from '../../../render/entry-handlers.js';
import type { Plan } from '../plan.js';
import type { Filtered } from '../result.js';
import { runOnContexts } from './context-passes.js';
import { runInScript } from './script-passes.js';

/** Filters a layer's pixels in script. Safari has no `context.filter`, and no browser's has the three extras. */
export class CanvasFilters implements EntryHandler<Filtered> {
  readonly #layers: LayerCanvases;

  constructor(layers: LayerCanvases) {
    this.#layers = layers;
  }

  prepare({ result: { texture, plan, inputs } }: Filtered): void {
    const layers = this.#layers;
    if (layers.isCurrent(texture)) return;
    const [input] = inputs;
    layers.prepare(input);
    const image = layers.imageOf(input.texture);
    (layers.imageOf(texture) as ImageBitmap | undefined)?.close?.();
    const output = readBack.falsified
      ? runOnContexts(plan, image)
      : filterPixels(plan, readRegion(regions[input.region] as Region, image));
    layers.provide(texture, output);
  }
}

function filterPixels(plan: Plan, { data }: ImageData): Bitmap {
  const { width, height } = plan.output;
  const levels = new Uint8ClampedArray(runInScript(plan, premultiplied(data)).buffer);
  divideByAlpha(levels);
  const image = new ImageData(levels, width, height);
  return keepsBitmaps() ? painted(width, height, (context) => context.putImageData(image, 0, 0)) : image;
}

function premultiplied(straight: Uint8ClampedArray): Int32Array {
  const levels = straight.slice();
  for (let at = 0; at < levels.length; at += 4) {
    const alpha = levels[at + 3];
    if (alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++) levels[channel] *= alpha / 255;
  }
  return new Int32Array(levels.buffer);
}
