import { cssColor } from '../../../shared/color.js';
import { drawPart } from '../../assets/scratch-canvas.js';
import type { Region } from '../../assets/texture.js';
import type { EntryPainter } from '../../render/canvas2d/entry-painter.js';
import { patternOf } from '../../render/canvas2d/patterns.js';
import { Blend, State } from '../../render/draw-list.js';
import { Matrix } from '../../scene/matrix.js';
import type { MeshEntry } from './mesh-entry.js';
import { Corner, TRIANGLE_FLOATS } from './triangles.js';

type Context = OffscreenCanvasRenderingContext2D;

/** A triangle that shows a line or a point of its image is given this many texels' breadth, so that it can be mapped. */
const THINNEST = 1 / 256;

/** From the unit triangle to the device's pixels, and to the cutout's. */
const onDevice = new Matrix();
const onImage = new Matrix();
const mapping = new Matrix();

/** Browsers smooth the edges of a path, which would leave seams. So each triangle is filled as rows of whole pixels. */
export const canvasMeshes: EntryPainter<MeshEntry> = {
  paint(context, entry, image) {
    const { triangles, silhouette, region, color, state } = entry;
    if (silhouette) {
      context.fillStyle = cssColor(color & 0xffffff);
      silhouette.fill(context, color >>> 24 < 255 || (state & State.BlendMask) !== Blend.Normal);
      return;
    }
    if (!(image instanceof ImageData)) context.fillStyle = patternOf(context, image);
    for (let at = 0; at < triangles.length; at += TRIANGLE_FLOATS) {
      if (!traceRows(context, entry, at)) continue;
      const { a, b, c, d, x, y } = map(triangles.floats, at, region);
      context.setTransform(a, b, c, d, x, y);
      if (image instanceof ImageData) drawThroughPath(context, image);
      else context.fill();
    }
  },
};

/** Pixels make no pattern. They serve until their bitmap arrives. */
function drawThroughPath(context: Context, image: ImageData): void {
  const { a, b, c, d, x, y } = onImage;
  const left = Math.max(0, Math.floor(x + Math.min(0, a, c)) - 8);
  const top = Math.max(0, Math.floor(y + Math.min(0, b, d)) - 8);
  const right = Math.min(image.width, Math.ceil(x + Math.max(0, a, c)) + 8);
  const bottom = Math.min(image.height, Math.ceil(y + Math.max(0, b, d)) + 8);
  context.save();
  context.clip();
  drawPart(context, image, left, top, right - left, bottom - top, left, top);
  context.restore();
}

/** From the cutout's pixels to the device's, for the triangle at `at`. */
function map(floats: Float32Array, at: number, { width, height }: Region): Matrix {
  onDevice.x = floats[at + Corner.X];
  onDevice.y = floats[at + Corner.Y];
  onDevice.a = floats[at + Corner.Floats + Corner.X] - onDevice.x;
  onDevice.b = floats[at + Corner.Floats + Corner.Y] - onDevice.y;
  onDevice.c = floats[at + 2 * Corner.Floats + Corner.X] - onDevice.x;
  onDevice.d = floats[at + 2 * Corner.Floats + Corner.Y] - onDevice.y;
  const u = floats[at + Corner.U];
  const v = floats[at + Corner.V];
  onImage.x = 1 + u * width;
  onImage.y = 1 + v * height;
  onImage.a = (floats[at + Corner.Floats + Corner.U] - u) * width;
  onImage.b = (floats[at + Corner.Floats + Corner.V] - v) * height;
  onImage.c = (floats[at + 2 * Corner.Floats + Corner.U] - u) * width;
  onImage.d = (floats[at + 2 * Corner.Floats + Corner.V] - v) * height;
  broaden(onImage);
  return mapping.multiply(onDevice, mapping.copy(onImage).invert());
}

/** If the two sides are all but parallel, moves the end of the shorter off the line of the longer. */
function broaden(sides: Matrix): void {
  if (Math.abs(sides.a) + Math.abs(sides.b) < THINNEST) sides.a = THINNEST;
  const { a, b, c, d } = sides;
  const first = Math.sqrt(a * a + b * b);
  const second = Math.sqrt(c * c + d * d);
  if (Math.abs(a * d - b * c) >= (THINNEST / 2) * Math.max(first, second)) return;
  if (first >= second) {
    sides.c -= (b * THINNEST) / first;
    sides.d += (a * THINNEST) / first;
  } else {
    sides.a += (d * THINNEST) / second;
    sides.b -= (c * THINNEST) / second;
  }
}

/** Makes the path of the pixels that the triangle at `at` covers. False if there are none. */
function traceRows(context: Context, { triangles: { floats }, bounds }: MeshEntry, at: number): boolean {
  let top = at;
  let bottom = at;
  for (let corner = at + Corner.Floats; corner < at + TRIANGLE_FLOATS; corner += Corner.Floats) {
    if (floats[corner + Corner.Y] < floats[top + Corner.Y]) top = corner;
    if (floats[corner + Corner.Y] > floats[bottom + Corner.Y]) bottom = corner;
  }
  const middle = 3 * (at + Corner.Floats) - top - bottom;
  const end = Math.min(bounds.bottom, Math.ceil(floats[bottom + Corner.Y] - 0.5));
  let traced = false;
  for (let row = Math.max(bounds.top, Math.ceil(floats[top + Corner.Y] - 0.5)); row < end; row++) {
    const isUpper = row + 0.5 < floats[middle + Corner.Y];
    const long = crossing(floats, top, bottom, row);
    const short = crossing(floats, isUpper ? top : middle, isUpper ? middle : bottom, row);
    if (long === short) continue;
    if (!traced) {
      context.resetTransform();
      context.beginPath();
      traced = true;
    }
    context.rect(Math.min(long, short), row, Math.abs(long - short), 1);
  }
  return traced;
}

/** The first pixel of a row whose centre is not left of an edge. */
function crossing(floats: Float32Array, upper: number, lower: number, row: number): number {
  const x = floats[upper + Corner.X];
  const y = floats[upper + Corner.Y];
  return Math.ceil(
    x + ((row + 0.5 - y) * (floats[lower + Corner.X] - x)) / (floats[lower + Corner.Y] - y) - 0.5,
  );
}
