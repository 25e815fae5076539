import { AssetLimit } from './asset-limits.js';
import { checkLimit } from './limits.js';

/** An animated image as either decoder gives it: whole, composited frames. */
export interface DecodedAnimation<Image> {
  images: Image[];
  /** Milliseconds, as the file has them. */
  delays: number[];
  /** 0 is endless. */
  plays: number;
}

export function checkAnimationSize(file: string, frames: number, width: number, height: number): void {
  const remedy = 'Make it shorter or smaller.';
  checkLimit(`The number of frames in ${file}`, frames, AssetLimit.Frames, remedy);
  checkLimit(`The number of pixels in ${file}`, frames * width * height, AssetLimit.Pixels, remedy);
}
