import { fail } from '../../../shared/errors.js';
import type { Feature } from '../../registry/feature.js';
import { EntryKind } from '../draw-list.js';
import type { Renderer, RendererOptions } from '../renderer.js';
import { fitCanvas, readPixels } from '../surface.js';
import { Context } from './context.js';
import { InstancedCopies } from './instanced-copies.js';
import { LayerTextures } from './layer-textures.js';

/** How long a snapshot waits for a lost context. */
const enum Patience {
  Tries = 100,
  Interval = 50,
}

let sharedContext: Context | undefined;
let trial: Promise<void> | undefined;

/** A canvas keeps its first context for life, so try the shaders on a scratch one. */
async function tryShaders(): Promise<void> {
  const context = new Context(new OffscreenCanvas(1, 1));
  await context.ready.finally(() => context.destroy());
}

function prepare(): Promise<void> {
  trial ??= tryShaders().catch((error) => {
    // The browser may have been short of contexts just then.
    trial = undefined;
    throw error;
  });
  return trial;
}

function share(): Context {
  if (!sharedContext?.stages.size) sharedContext = new Context(new OffscreenCanvas(1, 1));
  return sharedContext;
}

/** Stages that share a worker take turns on one hidden canvas, and each is handed its picture as a bitmap. */
async function create(canvas: OffscreenCanvas, options: RendererOptions): Promise<Renderer> {
  const context = options.shared ? share() : new Context(canvas);
  // A copy, because it also serves as this stage's identity.
  const stage = { ...options };
  context.stages.set(stage, null);
  await context.ready.catch((error) => {
    context.leave(stage);
    throw error;
  });
  const presenter = options.shared && canvas.getContext('bitmaprenderer');
  return {
    draw(list) {
      if (!context.render(stage, list) || !presenter) return;
      fitCanvas(canvas, list);
      presenter.transferFromImageBitmap(context.canvas.transferToImageBitmap());
    },
    async snapshot(list) {
      for (let tries = 0; tries < Patience.Tries && context.stages.has(stage); tries++) {
        // The browser drops the picture once it is shown, so draw it again.
        if (context.render(stage, list)) return readPixels(context.canvas);
        await new Promise((resume) => setTimeout(resume, Patience.Interval));
      }
      fail('unsupported', "The WebGL2 context is lost. Try again later, or use renderer: 'software'.");
    },
    takes: (entry) => context.takes(entry),
    destroy: () => context.leave(stage),
  };
}

export const webgl2Feature: Feature = {
  renderers: { webgl2: { prepare, create } },
  entries: [
    { kind: EntryKind.Layer, webgl2: (device) => new LayerTextures(device) },
    { kind: EntryKind.Copies, webgl2: (device) => new InstancedCopies(device) },
  ],
};
