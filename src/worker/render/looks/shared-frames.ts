import { Frame } from '../../assets/frame.js';
import { Region, Texture } from '../../assets/texture.js';
import { Raster } from './raster.js';

export type Context = OffscreenCanvasRenderingContext2D;

interface Entry {
  readonly key: string;
  readonly raster: Raster;
  users: number;
}

/** An entry goes with its last user, so there are never more of them than sprites on stage. */
const entries = new Map<string, Entry>();
let solid: Frame | undefined;
let scratch: Context | undefined;

/** One look's hold on a raster that is shared by all who ask under the same key. */
export class SharedRaster<Held extends Raster = Raster> {
  #entry: Entry | undefined;

  /** Undefined once it has been evicted, too. */
  get held(): Held | undefined {
    return this.#entry?.raster.live ? (this.#entry.raster as Held) : undefined;
  }

  get users(): number {
    return this.#entry?.users ?? 0;
  }

  take(keyParts: unknown[], make: () => Held): Held {
    const key = keyParts.join();
    let entry = entries.get(key);
    if (!entry?.raster.live) entry = { key, raster: make(), users: 0 };
    entries.set(key, entry);
    entry.users++;
    this.release();
    this.#entry = entry;
    return entry.raster as Held;
  }

  /** Lets go, and has whoever next asks under this key get a new raster. */
  retire(): void {
    const entry = this.#entry;
    if (entry && entries.get(entry.key) === entry) entries.delete(entry.key);
    this.release();
  }

  release(): void {
    const entry = this.#entry;
    this.#entry = undefined;
    if (!entry || --entry.users) return;
    if (entries.get(entry.key) === entry) entries.delete(entry.key);
    entry.raster.release();
  }
}

export function rasterOf(...regions: Region[]): Raster {
  const raster = new Raster();
  for (const region of regions) raster.add(region);
  return raster;
}

/** One white texel, to stretch and tint. Its size is that of the default particle. */
export function solidFrame(): Frame {
  if (!solid) {
    const texel = new ImageData(1, 1);
    texel.data.fill(255);
    solid = new Frame('', 8, 5);
    solid.region = new Region(new Texture(texel));
    solid.level = () => (solid as Frame).region;
  }
  return solid;
}

/** For measuring and hit tests, which need no pixels. Under Node there is none. */
export function scratchContext(): Context | undefined {
  if (typeof OffscreenCanvas !== 'undefined')
    scratch ??= new OffscreenCanvas(1, 1).getContext('2d') as Context;
  return scratch;
}

export function warmFont(font: string): void {
  const context = scratchContext();
  if (!context) return;
  context.font = font;
  context.measureText('0');
}
