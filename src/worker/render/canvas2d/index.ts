import { fail } from '../../../shared/errors.js';
import { type ReleaseWatcher, releaseWatchers } from '../../assets/texture.js';
import type { Renderer, RendererOptions } from '../renderer.js';
import { readPixels } from '../surface.js';
import { dropAllCutouts, dropCutouts } from './cutouts.js';
import { groups, Painter } from './painter.js';

/** Cutouts and cached groups serve every stage of the worker, and last as long as their regions. */
const watcher: ReleaseWatcher = {
  regionReleased: (region) => dropCutouts(region.id),
  textureReleased: (texture) => groups.delete(texture),
};

export function createCanvas2dRenderer(canvas: OffscreenCanvas, options: RendererOptions): Renderer {
  const context = canvas.getContext('2d') ?? fail('unsupported', 'the browser gives workers no 2D context');
  const painter = new Painter(context);
  const restore = (): void => {
    // What took this canvas's pixels took those of our copies too.
    dropAllCutouts();
    groups.clear();
    options.redraw();
  };
  // Unlike WebGL's, a 2D context comes back unless `contextlost` is cancelled.
  canvas.addEventListener('contextrestored', restore);
  releaseWatchers.add(watcher);
  return {
    draw: (list) => painter.paint(list),
    snapshot: () => readPixels(canvas),
    destroy: () => canvas.removeEventListener('contextrestored', restore),
  };
}
