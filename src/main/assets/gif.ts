import { checkAnimationSize, type DecodedAnimation } from '../../shared/decoded-animation.js';
import { fail, SpriteThreadError } from '../../shared/errors.js';
import { joinBytes } from '../../shared/join-bytes.js';
import { checkPixels } from '../../shared/limits.js';
import { nextTask } from '../../shared/next-task.js';
import { type GifFrame, readBlocks } from './gif-blocks.js';
import { expandCodes } from './gif-codes.js';

/** The page gets its thread back this often, in milliseconds. */
const SLICE = 6;

const enum Disposal {
  Clear = 2,
  Restore = 3,
  /** Early encoders set the wrong bit, and browsers honour that. */
  RestoreMiscoded = 4,
}

/** The first row and the step of each pass. */
const INTERLACED = [
  [0, 8],
  [4, 8],
  [2, 4],
  [1, 2],
];
const IN_ORDER = [[0, 1]];

/** For browsers without ImageDecoder. This file is a chunk of its own, which the others never fetch. */
export async function decodeGif(bytes: Uint8Array, file: string): Promise<DecodedAnimation<ImageBitmap>> {
  const decoded: DecodedAnimation<ImageBitmap> = { images: [], delays: [], plays: 1 };
  let sliceStart = performance.now();
  for (const { pixels, width, delay, plays } of readGif(bytes, file)) {
    decoded.images.push(await createImageBitmap(new ImageData(pixels, width)));
    decoded.delays.push(delay);
    decoded.plays = plays;
    if (performance.now() - sliceStart > SLICE) {
      await nextTask();
      sliceStart = performance.now();
    }
  }
  return decoded;
}

/** Yields each composited frame. `pixels` is one buffer, and good until the next. */
export function* readGif(bytes: Uint8Array, file: string) {
  try {
    const { frames, plays, ...declared } = readBlocks(bytes);
    // Frames may reach past the declared size. Browsers grow the image for the first and cut the others.
    const [first] = frames;
    const width = first && Math.max(declared.width, first.x + first.width);
    const height = first && Math.max(declared.height, first.y + first.height);
    if (!(width && height)) throw new Error('It has no image.');
    const widest = frames.reduce((most, frame) => Math.max(most, frame.width), width);
    const tallest = frames.reduce((most, frame) => Math.max(most, frame.height), height);
    checkPixels(file, widest, tallest);
    checkAnimationSize(file, frames.length, widest, tallest);
    let pixels = new Uint8ClampedArray(width * height * 4);
    for (const frame of frames) {
      const { x, y, disposal, delay } = frame;
      const restores = disposal === Disposal.Restore || disposal === Disposal.RestoreMiscoded;
      const before = restores ? pixels.slice() : pixels;
      paintFrame(frame, pixels, width);
      yield { pixels, width, delay, plays };
      pixels = before;
      for (let row = y; disposal === Disposal.Clear && row < y + frame.height; row++) {
        pixels.fill(0, (row * width + x) * 4, (row * width + Math.min(x + frame.width, width)) * 4);
      }
    }
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    fail('bad-image', `${file} is cut off or damaged. Check the file.`, error);
  }
}

function paintFrame(frame: GifFrame, pixels: Uint8ClampedArray, stride: number): void {
  const { x, y, width, height, palette, transparent } = frame;
  const indices = new Uint8Array(width * height);
  if (expandCodes(joinBytes(frame.codes), frame.literalBits, indices) < indices.length) {
    throw new Error('A frame lacks pixels.');
  }
  const columns = Math.min(width, stride - x);
  let from = 0;
  for (const [firstRow, step] of frame.interlaced ? INTERLACED : IN_ORDER) {
    for (let row = firstRow; row < height; row += step, from += width) {
      for (let column = 0, to = ((y + row) * stride + x) * 4; column < columns; column++, to += 4) {
        const index = indices[from + column];
        if (index === transparent) continue;
        // Past the end of the palette these are stored as 0, and browsers show black too.
        pixels[to] = palette[index * 3];
        pixels[to + 1] = palette[index * 3 + 1];
        pixels[to + 2] = palette[index * 3 + 2];
        pixels[to + 3] = 255;
      }
    }
  }
}
