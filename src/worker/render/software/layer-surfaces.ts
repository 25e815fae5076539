import type { Texture } from '../../assets/texture.js';
import type { Layer } from '../draw-list.js';
import type { EntryHandler } from '../entry-handlers.js';
import type { Compositor } from './compositor.js';
import { Surface } from './surface.js';

/** Composites each layer on a surface of its own, which lasts as long as the layer's texture. */
export class LayerSurfaces implements EntryHandler<Layer> {
  readonly #composited = new Map<Texture, { readonly surface: Surface; version: number }>();
  readonly #compositor: Compositor;

  constructor(compositor: Compositor) {
    this.#compositor = compositor;
  }

  prepare({ list, texture }: Layer): void {
    const { kernel, handlers } = this.#compositor;
    const layer = this.#composited.get(texture) ?? { surface: new Surface(kernel, list, false), version: -1 };
    if (layer.version === texture.version) return;
    this.#composited.set(texture, layer);
    handlers.prepare(list);
    layer.surface.draw();
    layer.version = texture.version;
  }

  surfaceOf(texture: Texture): Surface | undefined {
    return this.#composited.get(texture)?.surface;
  }

  drop(texture: Texture): void {
    this.surfaceOf(texture)?.destroy();
    this.#composited.delete(texture);
  }
}
