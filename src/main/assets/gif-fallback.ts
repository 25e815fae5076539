import type { DecodedAnimation } from '../../shared/decoded-animation.js';
import { fetchModule } from '../launch/fetch-module.js';

export function fetchGifDecoder(): Promise<typeof import('./gif.js')> {
  return fetchModule('The GIF decoder', () => import('./gif.js'));
}

/** For a worker that has no ImageDecoder. */
export async function decodeGif(bytes: Uint8Array, file: string): Promise<DecodedAnimation<ImageBitmap>> {
  return (await fetchGifDecoder()).decodeGif(bytes, file);
}
