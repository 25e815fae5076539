import { PNG } from 'pngjs';
import { drawReference } from './reference.mjs';

export const CHECKED_FRAME = 2;
const BLOCK = 16;
/** A missing or misplaced sprite shifts its block by more; engines' treatment of edges, by less. */
const MAX_BLOCK_ERROR = 20;

/** The mean error of a channel, over the whole picture and in its worst block. */
function compare({ width, height, pixels }, other, channels) {
  const columns = Math.ceil(width / BLOCK);
  const blocks = new Float64Array(columns * Math.ceil(height / BLOCK));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = y * width + x;
      let error = 0;
      for (let c = 0; c < 3; c++) error += Math.abs(pixels[3 * at + c] - other[channels * at + c]);
      blocks[Math.floor(y / BLOCK) * columns + Math.floor(x / BLOCK)] += error / 3;
    }
  }
  return {
    mean: blocks.reduce((sum, error) => sum + error) / (width * height),
    worstBlock: blocks.reduce((worst, error) => Math.max(worst, error)) / BLOCK ** 2,
  };
}

/**
 * Gives a function that judges a PNG screenshot of the scene's checked frame. The allowance is half of what
 * whole pixels or nearest sampling would cost, so no engine can gain time by drawing that way.
 */
export function pictureCheck(scene) {
  const reference = drawReference(scene, CHECKED_FRAME, 'linear');
  const allowed = compare(reference, drawReference(scene, CHECKED_FRAME, 'nearest').pixels, 3).mean / 2;
  return (screenshot) => {
    const { width, height, data } = PNG.sync.read(screenshot);
    if (width !== reference.width || height !== reference.height) {
      throw new Error(`The screenshot is ${width}×${height}, not the scene's size.`);
    }
    const { mean, worstBlock } = compare(reference, data, 4);
    const fault =
      (mean > allowed && `its picture is off by ${mean.toFixed(2)} levels (${allowed.toFixed(2)} allowed)`) ||
      (worstBlock > MAX_BLOCK_ERROR && `part of its picture is off by ${worstBlock.toFixed(0)} levels`);
    return { mean, worstBlock, allowed, fault };
  };
}
