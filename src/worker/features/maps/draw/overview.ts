// From so far away that a cell is a few pixels, a quad for each tile would cost far more than it shows. A chunk is then
// worked out texel by texel, from the average colour of each tile.
import type { Cell } from '../../../../shared/maps/grid.js';
import type { Frame } from '../../../assets/frame.js';
import { pageThread } from '../../../assets/page-thread.js';
import { readRegion } from '../../../assets/pages.js';
import { byImageData, divideByAlpha, readBack } from '../../../assets/read-back.js';
import type { Edges } from '../../../scene/bounds.js';
import type { Chunk } from './chunk.js';
import type { Survey } from './survey.js';

/** Red, green and blue from 0 to 255, and how much of the untrimmed rectangle is covered. */
const averages = new WeakMap<Frame, Float32Array>();
const found: Cell = { column: 0, row: 0 };

/** It needs the tiles' pixels, which some browsers give only by asking the page, or not at all. */
export const canPaintOverview = (): boolean =>
  !readBack.falsified && !(pageThread.holdsImageData && readBack.read === byImageData);

/** `rim` is the texels that the whole picture has. A gutter outside those repeats their edge. */
export function paintOverview(chunk: Chunk, surveys: readonly Survey[], rim: Edges): void {
  const { texels } = chunk;
  const pixels = new ImageData(texels.right - texels.left + 2, texels.bottom - texels.top + 2);
  for (const survey of surveys) paintLayer(pixels, chunk, survey, rim);
  divideByAlpha(pixels.data);
  chunk.takePixels(pixels);
}

function paintLayer(
  { data, width, height }: ImageData,
  chunk: Chunk,
  { map, layer }: Survey,
  rim: Edges,
): void {
  const { grid, planes, tint, opacity } = layer;
  const { texels } = chunk;
  const unit = 2 ** chunk.level;
  const offsetX = layer.offsetX / layer.scale;
  const offsetY = layer.offsetY / layer.scale;
  const cellArea = grid.stepX * grid.stepY * (grid.isIsometric ? 2 : 1);
  // Neighbours often hold the same tile.
  let last = 0;
  let red = 0;
  let green = 0;
  let blue = 0;
  let alpha = 0;
  for (const plane of planes) {
    for (let down = 0, at = 0; down < height; down++) {
      const y = (Math.min(Math.max(texels.top + down - 1, rim.top), rim.bottom - 1) + 0.5) * unit - offsetY;
      for (let across = 0; across < width; across++, at += 4) {
        const x = Math.min(Math.max(texels.left + across - 1, rim.left), rim.right - 1) + 0.5;
        grid.locate(x * unit - offsetX, y, found);
        const cell = plane.get(found.column, found.row);
        if (cell === 0) continue;
        if (cell !== last) {
          const tile = map.tileOf(cell);
          const frame = tile?.frame ?? tile?.animation?.[0].frame;
          if (!tile || !frame) continue;
          const average = averages.get(frame) ?? averageOf(frame);
          last = cell;
          alpha = Math.min(1, (average[3] * tile.width * tile.height) / cellArea) * tile.alpha * opacity;
          red = (average[0] * alpha * (tint >> 16)) / 255;
          green = (average[1] * alpha * ((tint >> 8) & 255)) / 255;
          blue = (average[2] * alpha * (tint & 255)) / 255;
        }
        data[at] = red + data[at] * (1 - alpha);
        data[at + 1] = green + data[at + 1] * (1 - alpha);
        data[at + 2] = blue + data[at + 2] * (1 - alpha);
        data[at + 3] = 255 * alpha + data[at + 3] * (1 - alpha);
      }
    }
  }
}

function averageOf(frame: Frame): Float32Array {
  const sums = [0, 0, 0, 0];
  const data = frame.region ? readRegion(frame.region).data : [];
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) sums[channel] += data[at + channel] * data[at + 3];
    sums[3] += data[at + 3];
  }
  const average = Float32Array.from(sums, (sum) => sum / sums[3] || 0);
  average[3] = ((sums[3] / 255) * frame.trimWidth * frame.trimHeight) / (data.length / 4) || 0;
  averages.set(frame, average);
  return average;
}
