import { GifReader } from 'omggif';
import { checkAnimationSize, type DecodedAnimation } from '../../shared/decoded-animation.js';
import { fail, SpriteThreadError } from '../../shared/errors.js';
import { checkPixels } from '../../shared/limits.js';
import { hasSoundCodes } from './gif-codes.js';

/** The page gets its thread back this often, in milliseconds. */
const SLICE = 6;

const enum Disposal {
  Clear = 2,
  Restore = 3,
}

/** For browsers without ImageDecoder. This file is a chunk of its own, which the others never fetch. */
export async function decodeGif(bytes: Uint8Array, file: string): Promise<DecodedAnimation<ImageBitmap>> {
  const decoded: DecodedAnimation<ImageBitmap> = { images: [], delays: [], plays: 1 };
  let sliceStart = performance.now();
  for (const { pixels, stride, width, height, delay, plays } of readGif(bytes, file)) {
    decoded.images.push(await createImageBitmap(new ImageData(pixels, stride), 0, 0, width, height));
    decoded.delays.push(delay);
    decoded.plays = plays;
    if (performance.now() - sliceStart > SLICE) {
      await new Promise((resolve) => setTimeout(resolve));
      sliceStart = performance.now();
    }
  }
  return decoded;
}

/** Yields each composited frame. `pixels` is one buffer, `stride` pixels wide and good until the next. */
export function* readGif(bytes: Uint8Array, file: string) {
  try {
    const { reader, frames, width, height } = openGif(bytes, file);
    const stride = reader.width;
    // The count is of repeats. Without one, a GIF plays once.
    const repeats: number | null = reader.loopCount();
    const plays = repeats === 0 ? 0 : (repeats ?? 0) + 1;
    let pixels = new Uint8ClampedArray(stride * reader.height * 4);
    for (const [index, frame] of frames.entries()) {
      if (!hasSoundCodes(bytes, frame.data_offset, frame.width * frame.height)) {
        throw new Error(`Frame ${index} does not decompress.`);
      }
      const before = frame.disposal === Disposal.Restore ? pixels.slice() : pixels;
      reader.decodeAndBlitFrameRGBA(index, pixels);
      yield { pixels, stride, width, height, delay: frame.delay * 10, plays };
      pixels = before;
      for (let y = frame.y; frame.disposal === Disposal.Clear && y < frame.y + frame.height; y++) {
        pixels.fill(0, (y * stride + frame.x) * 4, (y * stride + frame.x + frame.width) * 4);
      }
    }
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    fail('bad-image', `${file} is cut off or damaged. Check the file.`, error);
  }
}

/**
 * Frames may reach past the declared size. Browsers grow the image for the first and cut the others, but
 * the library would wrap them round, so it is told of an image that holds them all.
 */
function openGif(bytes: Uint8Array, file: string) {
  const declared = new GifReader(bytes);
  const frames = Array.from({ length: declared.numFrames() }, (_, index) => declared.frameInfo(index));
  const extent = (some: typeof frames) => [
    some.reduce((most, frame) => Math.max(most, frame.x + frame.width), declared.width),
    some.reduce((most, frame) => Math.max(most, frame.y + frame.height), declared.height),
  ];
  const [width, height] = extent(frames.slice(0, 1));
  const [right, bottom] = extent(frames);
  if (!(width && height && frames.length)) throw new Error('It has no image.');
  checkPixels(file, right, bottom);
  checkAnimationSize(file, frames.length, right, bottom);
  const widened = bytes.slice();
  widened.set([right, right >> 8, bottom, bottom >> 8], 6);
  return { reader: new GifReader(widened), frames, width, height };
}
