// Without a GPU, Chromium makes a worker wait for the page's thread whenever a 2D canvas gets its pixels: at the
// first draw after it is made or its size is set. So the engine paints and reads on canvases that are made at the
// start, and keeps the result as ImageData.

import type { Bitmap } from './texture.js';

type Context = OffscreenCanvasRenderingContext2D;

interface ScratchCanvas {
  readonly context: Context;
  /** What `drawable` left on it. */
  showing?: ImageData;
  busy?: boolean;
}

/** Smallest first, since a larger one takes longer to clear or copy. */
const scratches: ScratchCanvas[] = [];

/** A context whose pixels stay in main memory, where reading is cheap and no lost GPU can take them. */
export function blankContext(width: number, height: number, options?: object): Context {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true, ...options }) as Context;
  // Any wait comes now, and not at a later draw.
  context.clearRect(0, 0, 1, 1);
  return context;
}

export function setUpScratchCanvases(): void {
  for (const side of [128, 512, 1024]) scratches.push({ context: blankContext(side, side) });
}

function scratchFor(width: number, height: number): ScratchCanvas {
  const fits = ({ context, busy }: ScratchCanvas): boolean =>
    !busy && context.canvas.width >= Math.max(width, height);
  return scratches.find(fits) ?? { context: blankContext(width, height) };
}

/** The pixels that `paint` leaves on a clear context, whose canvas may be larger than was asked for. */
export function painted(width: number, height: number, paint: (context: Context) => void): ImageData {
  const scratch = scratchFor(width, height);
  const { context } = scratch;
  if (context.reset) context.reset();
  else context.canvas.width += 0;
  scratch.showing = undefined;
  scratch.busy = true;
  try {
    paint(context);
  } finally {
    scratch.busy = false;
  }
  return context.getImageData(0, 0, width, height);
}

/** The image as `drawImage` takes it. ImageData lands on a corner of a scratch canvas, so draw it at once. */
export function drawable(image: Bitmap): ImageBitmap | OffscreenCanvas {
  if (!(image instanceof ImageData)) return image;
  const scratch = scratchFor(image.width, image.height);
  if (scratch.showing !== image) scratch.context.putImageData(image, 0, 0);
  scratch.showing = image;
  return scratch.context.canvas;
}
