import { fail } from '../../../shared/errors.js';
import type { Region } from '../../assets/texture.js';
import type { DrawList } from '../draw-list.js';
import type { RendererFactory } from '../renderer.js';
import { Compositor } from './compositor.js';
import type { Present } from './kernel.js';
import { Surface } from './surface.js';

let shared: Compositor | undefined;
let scratch: OffscreenCanvasRenderingContext2D | undefined;

export const createSoftwareRenderer: RendererFactory = (canvas, options) => {
  const compositor = loadCompositor();
  const { memory } = compositor.kernel;
  const context = contextOf(canvas);
  let surface: Surface | undefined;
  let view: ImageData | undefined;
  let wiped = false;

  /** The surface's own pixels, not a copy. */
  function viewOf({ pixels, stride }: Surface, height: number): ImageData {
    if (view?.data.byteOffset !== pixels || view.width !== stride || view.height !== height) {
      view = new ImageData(new Uint8ClampedArray(memory.buffer, pixels, stride * height * 4), stride);
    }
    return view;
  }

  const present: Present = (x, y, width, height) => {
    if (surface) context.putImageData(viewOf(surface, canvas.height), 0, 0, x, y, width, height);
  };

  function restore(): void {
    wiped = true;
    options.redraw();
  }
  canvas.addEventListener('contextrestored', restore);

  function draw(list: DrawList): Surface {
    if (canvas.width !== list.width) canvas.width = list.width;
    if (canvas.height !== list.height) canvas.height = list.height;
    surface ??= new Surface(compositor.kernel, list);
    compositor.draw(surface, present);
    if (wiped) present(0, 0, list.width, list.height);
    wiped = false;
    return surface;
  }

  return {
    draw,
    snapshot(list) {
      const { data, width: stride } = viewOf(draw(list), list.height);
      const image = new ImageData(list.width, list.height);
      for (let y = 0; y < list.height; y++) {
        image.data.set(data.subarray(y * stride * 4, (y * stride + list.width) * 4), y * list.width * 4);
      }
      return image;
    },
    destroy() {
      canvas.removeEventListener('contextrestored', restore);
      surface?.destroy();
    },
  };
};

function loadCompositor(): Compositor {
  try {
    shared ??= new Compositor(readRegion);
    return shared;
  } catch (error) {
    fail(
      'unsupported',
      "The software renderer needs WebAssembly with SIMD and, under a Content Security Policy, 'wasm-unsafe-eval' in script-src.",
      error,
    );
  }
}

function contextOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  // Keeps the canvas in main memory, where the pixels are going to and coming from.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  return context ?? fail('unsupported', 'The browser gave no 2D context for the software renderer.');
}

function readRegion({ texture, x, y, width, height }: Region): Uint8ClampedArray {
  scratch ??= contextOf(new OffscreenCanvas(1, 1));
  const { canvas } = scratch;
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  scratch.clearRect(0, 0, width, height);
  scratch.drawImage(texture.source as CanvasImageSource, x, y, width, height, 0, 0, width, height);
  const { data } = scratch.getImageData(0, 0, width, height);
  // A small canvas is kept for text that changes every frame.
  if (canvas.width * canvas.height > 1 << 20) canvas.width = canvas.height = 1;
  return data;
}
