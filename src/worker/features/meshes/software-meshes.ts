import { readRegion } from '../../assets/pages.js';
import { Region, type ReleaseWatcher, RenderTarget, releaseWatchers, Texture } from '../../assets/texture.js';
import { Item } from '../../render/draw-list.js';
import type { EntryHandler } from '../../render/entry-handlers.js';
import { affordable, Raster } from '../../render/looks/raster.js';
import type { Compositor } from '../../render/software/compositor.js';
import type { Address } from '../../render/software/kernel.js';
import type { MeshEntry } from './mesh-entry.js';
import { WASM } from './wasm.generated.js';

/** What assembly/index.ts exports. */
interface Rasterizer {
  premultiply(pixels: Address, bytes: number): void;
  setTarget(pixels: Address, width: number, height: number): void;
  setBrush(texels: Address, width: number, height: number, color: number, state: number): void;
  fillTriangles(corners: Address, bytes: number, left: number, top: number, scale: number): void;
}

/** A buffer's sides are multiples of this, so that it serves a mesh that changes for a while. */
const SIDE_STEP = 16;
const VECTOR_BYTES = 16;

const roundUp = (side: number): number => Math.ceil(side / SIDE_STEP) * SIDE_STEP;

/** The pixels of one mesh. */
class MeshBuffer extends Raster {
  /** Its pixels for one of the device's: under 1 only where the budget is short. */
  scale = 1;
  /** Of the triangles that it shows. */
  version = 0;
}

/**
 * Draws each mesh on a buffer, and turns its slot into a plain quad of that. Every blend is associative, so triangles
 * that overlap come out as if each had been drawn on the picture.
 */
export class SoftwareMeshes implements EntryHandler<MeshEntry>, ReleaseWatcher {
  readonly #compositor: Compositor;
  readonly #rasterizer: Rasterizer;
  readonly #images = new Map<Region, { readonly texels: Address; readonly version: number }>();
  readonly #targets = new Map<Texture, Address>();
  #corners: Address = 0;
  #cornerBytes = 0;
  #memory = new Float32Array(0);

  constructor(compositor: Compositor) {
    this.#compositor = compositor;
    this.#rasterizer = compositor.link(WASM);
    releaseWatchers.add(this);
  }

  prepare(entry: MeshEntry): void {
    const { triangles, bounds, list, slot } = entry;
    entry.buffer ??= new MeshBuffer();
    const buffer = entry.buffer as MeshBuffer;
    if (buffer.version === triangles.version) {
      if (buffer.live) return;
      // It was evicted while its list was out of use.
      list.touch(slot, slot + 1);
    }
    const region = this.#fit(buffer, bounds.right - bounds.left, bounds.bottom - bounds.top);
    this.#rasterize(entry, region, buffer.scale);
    buffer.version = triangles.version;
    region.texture.version++;

    const { floats, words } = list;
    const at = slot * Item.Words;
    floats[at + Item.A] = region.width / buffer.scale;
    floats[at + Item.B] = floats[at + Item.C] = 0;
    floats[at + Item.D] = region.height / buffer.scale;
    floats[at + Item.X] = bounds.left;
    floats[at + Item.Y] = bounds.top;
    words[at + Item.Region] = region.id;
    words[at + Item.Color] = 0xffffffff;
  }

  regionReleased(region: Region): void {
    this.#compositor.kernel.free(this.#images.get(region)?.texels ?? 0);
    this.#images.delete(region);
  }

  textureReleased(texture: Texture): void {
    const pixels = this.#targets.get(texture);
    if (!pixels) return;
    this.#compositor.kernel.free(pixels);
    this.#compositor.targets.delete(texture);
    this.#targets.delete(texture);
  }

  /** Gives the buffer room for so many device pixels, and little more. */
  #fit(buffer: MeshBuffer, width: number, height: number): Region {
    const old = buffer.frames[0]?.region;
    const holds = old && old.width >= width && old.height >= height && buffer.scale === 1;
    if (holds && old.width * old.height <= 1.25 * roundUp(width) * roundUp(height)) return old;
    buffer.release();
    buffer.scale = Math.min(1, affordable(width, height) / width);
    const target = new RenderTarget();
    target.width = roundUp(width * buffer.scale);
    target.height = roundUp(height * buffer.scale);
    const texture = new Texture(target, true);
    const pixels = this.#compositor.kernel.allocate(target.width * target.height * 4 + VECTOR_BYTES);
    this.#targets.set(texture, pixels);
    this.#compositor.targets.set(texture, { pixels, stride: target.width });
    return buffer.add(new Region(texture)).region as Region;
  }

  #rasterize({ triangles, bounds, region, color, state }: MeshEntry, target: Region, scale: number): void {
    const { kernel } = this.#compositor;
    const { floats, length } = triangles;
    const rasterizer = this.#rasterizer;
    rasterizer.setTarget(this.#targets.get(target.texture) as Address, target.width, target.height);
    rasterizer.setBrush(this.#texelsOf(region), region.width, region.height, color, state);
    if (floats.byteLength > this.#cornerBytes) {
      const corners = kernel.allocate(floats.byteLength);
      kernel.free(this.#corners);
      this.#corners = corners;
      this.#cornerBytes = floats.byteLength;
    }
    // Growing the memory empties every view of it.
    if (!this.#memory.length) this.#memory = new Float32Array(kernel.memory.buffer);
    this.#memory.set(floats, this.#corners / 4);
    rasterizer.fillTriangles(this.#corners, length * 4, bounds.left, bounds.top, scale);
  }

  #texelsOf(region: Region): Address {
    const version = region.texture.repaints ? region.texture.version : 0;
    const known = this.#images.get(region);
    if (known?.version === version) return known.texels;
    const { kernel } = this.#compositor;
    const { data } = readRegion(region);
    const texels = known?.texels ?? kernel.allocate(data.length + region.width * 4 + VECTOR_BYTES);
    new Uint8ClampedArray(kernel.memory.buffer).set(data, texels);
    this.#rasterizer.premultiply(texels, data.length);
    this.#images.set(region, { texels, version });
    return texels;
  }
}
