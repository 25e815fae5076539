import { Frame } from '../../assets/frame.js';
import { Region, Texture } from '../../assets/texture.js';

export type Context = OffscreenCanvasRenderingContext2D;

interface Entry {
  readonly key: string;
  readonly frames: Frame[];
  users: number;
}

/** An entry goes with its last user, so there are never more of them than sprites on stage. */
const entries = new Map<string, Entry>();
let solid: Frame | undefined;
let scratch: Context | undefined;

/** One look's hold on frames that are shared by all who ask under the same key. */
export class SharedFrames {
  #entry: Entry | undefined;

  get frames(): Frame[] | undefined {
    return this.#entry?.frames;
  }

  take(keyParts: unknown[], make: () => Frame[]): void {
    const key = keyParts.join();
    const entry = entries.get(key) ?? { key, frames: make(), users: 0 };
    entries.set(key, entry);
    entry.users++;
    this.release();
    this.#entry = entry;
  }

  release(): void {
    const entry = this.#entry;
    this.#entry = undefined;
    if (!entry || --entry.users) return;
    entries.delete(entry.key);
    for (const frame of entry.frames) frame.unload();
  }
}

export function frameOver(region: Region, width = region.width, height = region.height): Frame {
  const frame = new Frame('', width, height);
  frame.region = region;
  return frame;
}

/** One white texel, to stretch and tint. Its size is that of the default particle. */
export function solidFrame(): Frame {
  if (!solid) {
    const texel = new ImageData(1, 1);
    texel.data.fill(255);
    solid = frameOver(new Region(new Texture(texel)), 8, 5);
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
