import type { Texture } from '../../assets/texture.js';
import type { Layer } from '../draw-list.js';
import type { EntryHandler } from '../entry-handlers.js';
import type { Painter } from './painter.js';

interface Painted {
  readonly painter: Painter;
  version: number;
}

/** Draws each layer on a canvas of its own, which lasts as long as the layer's texture. */
export class LayerCanvases implements EntryHandler<Layer> {
  readonly #painted = new Map<Texture, Painted>();
  readonly #createPainter: (width: number, height: number) => Painter;

  constructor(createPainter: (width: number, height: number) => Painter) {
    this.#createPainter = createPainter;
  }

  prepare({ list, texture }: Layer): void {
    const layer = this.#painted.get(texture) ?? {
      painter: this.#createPainter(list.width, list.height),
      version: -1,
    };
    if (layer.version === texture.version) return;
    layer.version = texture.version;
    this.#painted.set(texture, layer);
    layer.painter.paint(list);
  }

  /** For the texture of a layer that has been prepared. */
  canvasOf(texture: Texture): OffscreenCanvas {
    return (this.#painted.get(texture) as Painted).painter.canvas;
  }

  drop(texture: Texture): void {
    this.#painted.delete(texture);
  }

  dropAll(): void {
    this.#painted.clear();
  }
}
