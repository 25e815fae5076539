import { type ReleaseWatcher, releaseWatchers, Texture } from '../../assets/texture.js';
import type { Layer } from '../../render/draw-list.js';
import type { EntryHandler } from '../../render/entry-handlers.js';
import type { Compositor } from '../../render/software/compositor.js';
import type { Address } from '../../render/software/kernel.js';
import type { Surface } from '../../render/software/surface.js';
import type { Masked } from './masked-buffer.js';
import { WASM } from './wasm.generated.js';

/** What assembly/index.ts exports. */
interface MaskKernel {
  applyMatte(contents: Address, matte: Address, to: Address, bytes: number, invert: boolean): void;
}

interface Result {
  /** The contents under a texture of their own. Their surface repaints only its damage, so it must stay unmasked. */
  readonly unmasked: Layer;
  pixels: Address;
  stride: number;
  bytes: number;
}

export class MaskedSurfaces implements EntryHandler<Masked>, ReleaseWatcher {
  readonly #compositor: Compositor;
  readonly #kernel: MaskKernel;
  readonly #results = new Map<Texture, Result>();

  constructor(compositor: Compositor) {
    this.#compositor = compositor;
    this.#kernel = compositor.link(WASM);
    releaseWatchers.add(this);
  }

  prepare({ inputs, invert }: Masked): void {
    const { kernel, layers } = this.#compositor;
    const matte = inputs[1];
    const { texture, list } = inputs[0];
    const result = this.#results.get(texture) ?? this.#add(inputs[0]);
    const { unmasked } = result;
    if (result.pixels && unmasked.texture.version === texture.version) return;
    unmasked.texture.version = texture.version;
    layers.prepare(matte);
    layers.prepare(unmasked);
    const { pixels, stride } = layers.surfaceOf(unmasked.texture) as Surface;
    const bytes = stride * list.height * 4;
    if (bytes !== result.bytes) {
      kernel.free(result.pixels);
      result.pixels = result.bytes = 0;
      // The kernel reads whole vectors.
      result.pixels = kernel.allocate(bytes + 16);
      result.bytes = bytes;
    }
    result.stride = stride;
    this.#kernel.applyMatte(
      pixels,
      (layers.surfaceOf(matte.texture) as Surface).pixels,
      result.pixels,
      bytes,
      invert,
    );
  }

  textureReleased(texture: Texture): void {
    const result = this.#results.get(texture);
    if (!result) return;
    const { kernel, layers, targets } = this.#compositor;
    kernel.free(result.pixels);
    layers.drop(result.unmasked.texture);
    targets.delete(texture);
    this.#results.delete(texture);
  }

  #add(contents: Layer): Result {
    const { texture } = contents;
    const unmasked = { ...contents, texture: new Texture(texture.source, true) };
    const result = { unmasked, pixels: 0, stride: 0, bytes: 0 };
    this.#results.set(texture, result);
    this.#compositor.targets.set(texture, result);
    return result;
  }
}
