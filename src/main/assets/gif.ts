import { GifReader } from 'omggif';
import { checkFilm, type Film } from '../../shared/asset-film.js';
import { fail, SpriteThreadError } from '../../shared/errors.js';

/** The page gets its thread back this often, in milliseconds. */
const SLICE = 6;

const enum Disposal {
  Clear = 2,
  Restore = 3,
}

/** For browsers without ImageDecoder. This file is a chunk of its own, which the others never fetch. */
export async function decodeGif(bytes: Uint8Array, file: string): Promise<Film<ImageBitmap>> {
  const film: Film<ImageBitmap> = { images: [], delays: [], plays: 1 };
  let sliceStart = performance.now();
  for (const { pixels, width, delay, plays } of readGif(bytes, file)) {
    film.images.push(await createImageBitmap(new ImageData(pixels, width)));
    film.delays.push(delay);
    film.plays = plays;
    if (performance.now() - sliceStart > SLICE) {
      await new Promise((resolve) => setTimeout(resolve));
      sliceStart = performance.now();
    }
  }
  return film;
}

/** Yields each composited frame. `pixels` is one buffer, good until the next. */
export function* readGif(bytes: Uint8Array, file: string) {
  try {
    const reader = new GifReader(bytes);
    const { width, height } = reader;
    checkFilm(file, reader.numFrames(), width, height);
    if (!(width * height * reader.numFrames())) throw new Error('It has no picture.');
    // The count is of repeats. Without one, a GIF plays once.
    const repeats: number | null = reader.loopCount();
    const plays = repeats === 0 ? 0 : (repeats ?? 0) + 1;
    let pixels = new Uint8ClampedArray(width * height * 4);
    for (let index = 0; index < reader.numFrames(); index++) {
      const frame = reader.frameInfo(index);
      const before = frame.disposal === Disposal.Restore ? pixels.slice() : pixels;
      reader.decodeAndBlitFrameRGBA(index, pixels);
      yield { pixels, width, delay: frame.delay * 10, plays };
      pixels = before;
      for (let y = frame.y; frame.disposal === Disposal.Clear && y < frame.y + frame.height; y++) {
        pixels.fill(0, (y * width + frame.x) * 4, (y * width + frame.x + frame.width) * 4);
      }
    }
  } catch (error) {
    if (error instanceof SpriteThreadError) throw error;
    fail('bad-image', `${file} is cut off or damaged. Check the file.`, error);
  }
}
