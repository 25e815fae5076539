import { fail } from '../../shared/errors.js';
import { rasterizeSvg } from './svg.js';

export { Loader } from './loader.js';

/** What the worker asks of the page, because it cannot do it itself. */
export const pageAnswers: Record<string, (...args: never[]) => unknown> = {
  rasterizeSvg,
  async decodeGif(bytes: Uint8Array, file: string) {
    const { decodeGif } = await import('./gif.js').catch((error) =>
      fail('load-failed', `${file} needs the GIF decoder, whose script could not be fetched.`, error),
    );
    return decodeGif(bytes, file);
  },
};
