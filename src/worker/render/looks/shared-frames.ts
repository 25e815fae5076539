import { Frame } from '../../assets/frame.js';
import { drawable, painted } from '../../assets/scratch-canvas.js';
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

/** One look's hold on pictures that are shared by all who ask under the same key. */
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

/** Texels of `region`, one of the frame's levels, for one unit of the frame's width. */
export function densityOf(frame: Frame, region: Region): number {
  return (frame.turns & 1 ? region.height : region.width) / (frame.trimWidth * frame.width);
}

/** The smallest of the frame's levels that has a texel for each device pixel, or else the largest. */
export function regionAt(frame: Frame, scale: number): Region | null {
  const level = frame.region ? Math.floor(Math.log2(densityOf(frame, frame.region) / scale) + 1e-6) : 0;
  return frame.level(level, level);
}

/** A copy of one of the frame's levels as it was before packing: upright and untrimmed. */
export function unpack(frame: Frame, { texture, x, y, width, height }: Region): ImageData {
  const { turns } = frame;
  const across = turns & 1 ? height : width;
  const down = turns & 1 ? width : height;
  const fullWidth = Math.round(across / frame.trimWidth);
  const fullHeight = Math.round(down / frame.trimHeight);
  return painted(fullWidth, fullHeight, (context) => {
    context.imageSmoothingEnabled = false;
    context.translate(
      Math.round(frame.trimX * fullWidth) + across / 2,
      Math.round(frame.trimY * fullHeight) + down / 2,
    );
    context.rotate((-turns * Math.PI) / 2);
    context.drawImage(
      drawable(texture.source as ImageBitmap),
      x,
      y,
      width,
      height,
      -width / 2,
      -height / 2,
      width,
      height,
    );
  });
}
