import { type ReleaseWatcher, releaseWatchers } from '../../assets/texture.js';
import type { Feature } from '../../registry/feature.js';
import { EntryKind } from '../draw-list.js';
import { asQuads } from '../entry-handlers.js';
import { openOutput } from '../output-2d.js';
import type { Renderer, RendererOptions } from '../renderer.js';
import { fitCanvas, readPixels } from '../surface.js';
import { dropAllCutouts, dropCutouts } from './cutouts.js';
import { handlers, layerCanvases, Painter } from './painter.js';

/** Cutouts and layers serve every stage of the worker, and last as long as their regions. */
const watcher: ReleaseWatcher = {
  regionReleased: (region) => dropCutouts(region.id),
  textureReleased: (texture) => layerCanvases.drop(texture),
};

function create(shown: OffscreenCanvas, options: RendererOptions): Renderer {
  const { context, show } = openOutput(shown, false);
  const { canvas } = context;
  const painter = new Painter(context);
  const restore = (): void => {
    // What took this canvas's pixels took those of our copies too.
    dropAllCutouts();
    layerCanvases.dropAll();
    options.redraw();
  };
  // Unlike WebGL's, a 2D context comes back unless `contextlost` is cancelled.
  canvas.addEventListener('contextrestored', restore);
  releaseWatchers.add(watcher);
  layerCanvases.warmUp();
  return {
    draw(list) {
      handlers.prepare(list);
      fitCanvas(canvas, list);
      painter.paint(list);
      show();
    },
    takes: (entry) => handlers.takes(entry),
    snapshot: () => readPixels(canvas),
    destroy: () => canvas.removeEventListener('contextrestored', restore),
  };
}

export const canvas2dFeature: Feature = {
  renderers: { canvas2d: { create } },
  entries: [
    { kind: EntryKind.Layer, canvas2d: () => layerCanvases },
    { kind: EntryKind.Copies, canvas2d: asQuads },
  ],
};
