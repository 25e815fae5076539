import { fail } from '../../../shared/errors.js';
import { readRegion } from '../../assets/pages.js';
import { readBack } from '../../assets/read-back.js';
import type { Feature } from '../../registry/feature.js';
import type { DrawList } from '../draw-list.js';
import { EntryKind } from '../draw-list.js';
import { asQuads } from '../entry-handlers.js';
import { openOutput } from '../output-2d.js';
import type { Renderer, RendererOptions } from '../renderer.js';
import { fitCanvas } from '../surface.js';
import { Compositor } from './compositor.js';
import { BAND_HEIGHT, compileKernel, type Present } from './kernel.js';
import { Surface } from './surface.js';

let shared: Promise<Compositor> | undefined;

async function create(shown: OffscreenCanvas, options: RendererOptions): Promise<Renderer> {
  const compositor = await loadCompositor();
  const { memory } = compositor.kernel;
  const { context, show } = openOutput(shown, true);
  const { canvas } = context;
  let surface: Surface | undefined;
  let band: ImageData | undefined;

  const present: Present = (bandTop, x, y, width, height) => {
    const { pixels, stride } = surface as Surface;
    // A view of the kernel's memory, whose offset reads 0 once the memory has grown.
    if (band?.data.byteOffset !== pixels || band.width !== stride) {
      band = new ImageData(new Uint8ClampedArray(memory.buffer, pixels, stride * BAND_HEIGHT * 4), stride);
    }
    context.putImageData(band, 0, bandTop, x, y, width, height);
  };

  function restore(): void {
    surface?.destroy();
    options.redraw();
  }
  canvas.addEventListener('contextrestored', restore);

  function draw(list: DrawList): void {
    fitCanvas(canvas, list);
    surface ??= new Surface(compositor.kernel, list, true);
    compositor.draw(surface, present);
    show();
  }

  return {
    draw,
    takes: (entry) => compositor.handlers.takes(entry),
    snapshot(list) {
      draw(list);
      return readBack.read(context, list.width, list.height);
    },
    destroy() {
      canvas.removeEventListener('contextrestored', restore);
      surface?.destroy();
    },
  };
}

async function loadCompositor(): Promise<Compositor> {
  if (readBack.falsified) fail('unsupported', "the browser's privacy settings keep it from reading images");
  try {
    shared ??= compileKernel().then((module) => new Compositor(module, (texels) => readRegion(texels).data));
    return await shared;
  } catch (error) {
    fail(
      'unsupported',
      "The software renderer needs WebAssembly with SIMD and, under a Content Security Policy, 'wasm-unsafe-eval' in script-src.",
      error,
    );
  }
}

export const softwareFeature: Feature = {
  renderers: { software: { prepare: loadCompositor, create } },
  entries: [
    { kind: EntryKind.Layer, software: ({ layers }) => layers },
    // Damage is tracked quad by quad.
    { kind: EntryKind.Copies, software: asQuads },
  ],
};
