import { fail } from '../../../shared/errors.js';
import {
  type Region,
  type ReleaseWatcher,
  regions,
  releaseWatchers,
  type Texels,
  type Texture,
} from '../../assets/texture.js';
import type { EntryHandler } from '../entry-handlers.js';
import { EntryHandlers } from '../entry-handlers.js';
import { type Address, type Kernel, type Present, startKernel } from './kernel.js';
import { LayerSurfaces } from './layer-surfaces.js';
import type { Surface } from './surface.js';

/** Gives pixels as RGBA, not premultiplied. */
export type RegionReader = (texels: Texels) => Uint8ClampedArray;

/** One kernel, with the images and layers that all the stages of a worker share. Needs no canvas. */
export class Compositor implements ReleaseWatcher {
  readonly layers = new LayerSurfaces(this);
  readonly handlers = new EntryHandlers<EntryHandler>(({ software }) => software?.(this));
  readonly kernel: Kernel;
  /** The premultiplied pixels, in the kernel's memory, of the textures that other entries than layers draw on. */
  readonly targets = new Map<Texture, { readonly pixels: Address; readonly stride: number }>();

  readonly #read: RegionReader;
  /** The version of its texture that each region's image was made from. */
  readonly #versions = new Map<Region, number>();
  #present: Present | undefined;

  constructor(module: WebAssembly.Module, read: RegionReader) {
    this.#read = read;
    this.kernel = startKernel(module, {
      prepare: (id) => this.#prepare(regions[id]),
      present: (bandTop, x, y, width, height) => this.#present?.(bandTop, x, y, width, height),
    });
    releaseWatchers.add(this);
  }

  /** Brings the surface up to date with its list, and calls `present` for each rectangle that was repainted. */
  draw(surface: Surface, present: Present): void {
    this.#present = present;
    try {
      this.kernel.expireImages();
      this.handlers.prepare(surface.list);
      surface.draw();
    } catch (error) {
      // The allocator traps when the memory cannot grow.
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      fail(
        'limit-exceeded',
        'The software renderer ran out of memory. Unload images or shrink the stage.',
        error,
      );
    } finally {
      this.#present = undefined;
    }
  }

  /** Starts a feature's own WebAssembly, given in base64, in the kernel's memory. */
  link<Exports>(wasm: string): Exports {
    const module = new WebAssembly.Module(Uint8Array.from(atob(wasm), (letter) => letter.charCodeAt(0)));
    return new WebAssembly.Instance(module, { env: { memory: this.kernel.memory } }).exports as Exports;
  }

  regionReleased(region: Region): void {
    if (this.#versions.delete(region)) this.kernel.releaseImage(region.id);
  }

  textureReleased(texture: Texture): void {
    this.layers.drop(texture);
  }

  #prepare(region: Region | undefined): void {
    if (!region || this.#versions.get(region) === region.texture.version) return;
    const { kernel } = this;
    const { id, width, height, gutter, texture, sampled } = region;
    const layer = this.layers.surfaceOf(texture) ?? this.targets.get(texture);
    if (layer) {
      const { pixels, stride } = layer;
      const address = pixels + (sampled.y * stride + sampled.x) * 4;
      kernel.storeImage(id, width, height, gutter, true, address, stride * 4, false);
    } else {
      const rgba = this.#read(sampled);
      // The kernel reads whole vectors.
      const address = kernel.allocate(rgba.length + 16);
      try {
        new Uint8ClampedArray(kernel.memory.buffer).set(rgba, address);
        kernel.storeImage(id, width, height, gutter, texture.repaints, address, sampled.width * 4, true);
      } finally {
        kernel.free(address);
      }
    }
    this.#versions.set(region, texture.version);
  }
}
