// What the engine paints on a 2D canvas is kept in one of two ways, so that no draw waits for the page. As a rule it is
// painted on canvases that are made at the start, in tiles if need be, and read back as ImageData. Where reading waits
// or is falsified, it is painted on a new canvas and kept as a bitmap.

import { pageThread } from './page-thread.js';
import { chooseReadBack, readBack } from './read-back.js';
import type { Bitmap } from './texture.js';

type Context = OffscreenCanvasRenderingContext2D;
/** It may be called once for each tile, so it adds to the context's transform and does not set it. */
type Paint = (context: Context) => void;
export type Painting = ImageData | ImageBitmap;

interface ScratchCanvas {
  readonly context: Context;
  readonly side: number;
  /** What `drawPart` left on it. */
  showing?: ImageData;
  busy?: boolean;
}

export const SCRATCH_SIDE = 1024;
/** The texels around a tile that filtering may reach. */
const FRINGE = 2;

/** Smallest first, since a larger one takes longer to clear or copy. */
const scratches: ScratchCanvas[] = [];

export const keepsBitmaps = (): boolean => pageThread.holdsImageData || readBack.falsified;

/** A context whose pixels stay in main memory, where reading is cheap and no lost GPU can take them. */
export function blankContext(width: number, height: number, options?: object): Context {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true, ...options }) as Context;
  // Any wait comes now, and not at a later draw.
  context.clearRect(0, 0, 1, 1);
  return context;
}

export function setUpScratchCanvases(): void {
  const smallest = blankContext(128, 128);
  chooseReadBack(smallest);
  scratches.push({ context: smallest, side: 128 });
  if (keepsBitmaps()) return;
  for (const side of [512, SCRATCH_SIDE]) scratches.push({ context: blankContext(side, side), side });
}

/** The smallest that is free and holds so much, or else the largest. */
function scratchFor(width: number, height: number): ScratchCanvas {
  const free = scratches.filter(({ busy }) => !busy);
  return free.find(({ side }) => side >= Math.max(width, height)) ?? free[free.length - 1];
}

/** What `paint` leaves on a clear context, whose canvas may be larger than was asked for. */
export function painted(width: number, height: number, paint: Paint): Painting {
  if (!keepsBitmaps()) return pixelsPainted(width, height, paint);
  const context = blankContext(width, height);
  paint(context);
  return context.canvas.transferToImageBitmap();
}

/** As `painted`, for code that must have the pixels themselves. */
export function pixelsPainted(width: number, height: number, paint: Paint): ImageData {
  if (keepsBitmaps()) return paintedOn(blankContext(width, height), width, height, paint);
  const scratch = scratchFor(width, height);
  const { context, side } = scratch;
  scratch.showing = undefined;
  scratch.busy = true;
  try {
    if (Math.max(width, height) <= side) return paintedOn(context, width, height, paint);
    const whole = new ImageData(width, height);
    for (let y = 0; y < height; y += side) {
      for (let x = 0; x < width; x += side) {
        const tile = paintedOn(context, Math.min(side, width - x), Math.min(side, height - y), () => {
          context.translate(-x, -y);
          paint(context);
        });
        copyPixels(tile, whole, x, y);
      }
    }
    return whole;
  } finally {
    scratch.busy = false;
  }
}

export function paintedOn(context: Context, width: number, height: number, paint: Paint): ImageData {
  if (context.reset) context.reset();
  else context.canvas.width += 0;
  paint(context);
  return readBack.read(context, width, height);
}

/** Copies as much of `from` as fits, with its corner at `x`, `y` of `to`. */
export function copyPixels(from: ImageData, to: ImageData, x: number, y: number): ImageData {
  const left = Math.max(0, -x);
  const right = Math.min(from.width, to.width - x);
  for (let row = Math.max(0, -y); row < Math.min(from.height, to.height - y); row++) {
    const start = row * from.width;
    const line = from.data.subarray((start + left) * 4, (start + right) * 4);
    to.data.set(line, ((row + y) * to.width + x + left) * 4);
  }
  return to;
}

/** As `drawImage`, for ImageData too. */
export function drawPart(
  context: Context,
  image: Bitmap,
  x: number,
  y: number,
  width: number,
  height: number,
  toX = 0,
  toY = 0,
  toWidth = width,
  toHeight = height,
): void {
  if (!(image instanceof ImageData)) {
    context.drawImage(image, x, y, width, height, toX, toY, toWidth, toHeight);
    return;
  }
  const scratch = scratchFor(
    Math.min(image.width, width + 2 * FRINGE),
    Math.min(image.height, height + 2 * FRINGE),
  );
  // The target is cut on whole units, where its parts leave no seam.
  const room = scratch.side - 2 * FRINGE;
  const stepX = image.width <= scratch.side ? toWidth : Math.max(1, Math.floor((room * toWidth) / width));
  const stepY = image.height <= scratch.side ? toHeight : Math.max(1, Math.floor((room * toHeight) / height));
  for (let down = 0; down < toHeight; down += stepY) {
    for (let across = 0; across < toWidth; across += stepX) {
      const columns = Math.min(stepX, toWidth - across);
      const rows = Math.min(stepY, toHeight - down);
      const fromX = x + (across * width) / toWidth;
      const fromY = y + (down * height) / toHeight;
      const left = image.width <= scratch.side ? 0 : Math.floor(fromX) - FRINGE + 1;
      const top = image.height <= scratch.side ? 0 : Math.floor(fromY) - FRINGE + 1;
      if (scratch.showing !== image) scratch.context.putImageData(image, -left, -top);
      scratch.showing = Math.max(image.width, image.height) <= scratch.side ? image : undefined;
      context.drawImage(
        scratch.context.canvas,
        fromX - left,
        fromY - top,
        (columns * width) / toWidth,
        (rows * height) / toHeight,
        toX + across,
        toY + down,
        columns,
        rows,
      );
    }
  }
}
