// Browsers smooth the edges of whatever is turned, and two smoothed edges that meet let the background through. So a
// quad that abuts others is filled as rows of whole pixels.
import { bordered } from '../../assets/pixels.js';
import { drawPart } from '../../assets/scratch-canvas.js';
import type { Bitmap } from '../../assets/texture.js';
import { type DrawList, Item } from '../draw-list.js';
import { patternOf } from './patterns.js';

type Context = OffscreenCanvasRenderingContext2D;

/** Makes the path of the pixels whose centres are in the quad at `at`. */
export function traceQuad(context: Context, { floats, width, height }: DrawList, at: number): void {
  let a = floats[at + Item.A];
  let b = floats[at + Item.B];
  let c = floats[at + Item.C];
  let d = floats[at + Item.D];
  // From the topmost corner both sides lead down, so neighbours work out the edge between them from the same numbers.
  const x = floats[at + Item.X] + (b < 0 ? a : 0) + (d < 0 ? c : 0);
  const y = floats[at + Item.Y] + Math.min(b, 0) + Math.min(d, 0);
  if (b < 0) a = -a;
  if (d < 0) c = -c;
  b = Math.abs(b);
  d = Math.abs(d);
  context.resetTransform();
  context.beginPath();
  const end = Math.min(height, Math.ceil(y + b + d - 0.5));
  for (let row = Math.max(0, Math.ceil(y - 0.5)); row < end; row++) {
    const down = row + 0.5 - y;
    const one = down < b ? x + (down * a) / b : x + a + ((down - b) * c) / d;
    const other = down < d ? x + (down * c) / d : x + c + ((down - d) * a) / b;
    const left = Math.max(0, Math.ceil(Math.min(one, other) - 0.5));
    const right = Math.min(width, Math.ceil(Math.max(one, other) - 0.5));
    if (right > left) context.rect(left, row, right - left, 1);
  }
}

/** Fills the path, under a transform whose origin is the corner inside the cutout's border. */
export function fillWithCutout(context: Context, cutout: Bitmap): void {
  context.translate(-1, -1);
  if (cutout instanceof ImageData) {
    // Pixels make no pattern. They serve until their bitmap arrives, in a wider border that takes the smoothing.
    const wider = bordered(cutout);
    context.save();
    context.clip();
    drawPart(context, wider, 0, 0, wider.width, wider.height, -1, -1);
    context.restore();
  } else {
    context.fillStyle = patternOf(context, cutout);
    context.fill();
  }
}
