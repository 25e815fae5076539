import type { Region } from '../../assets/texture.js';
import { EntryKind, Item, SHAPE_MARGIN, ShapeWord } from '../../render/draw-list.js';
import { solidFrame } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';

/** A rectangle or an ellipse, as a look hands it to the renderer. Lengths are in the node's own units. */
export class RoundedBox {
  radiusX = 0;
  radiusY = 0;
  line = 0;
  /** Packed colours, tinted already. */
  fill = 0;
  stroke = 0;

  /** Draws it over `pen.box`. Takes two slots. */
  draw(pen: Pen): void {
    pen.reserve(2);
    const { matrix, clip, alpha, state } = pen.space;
    const { left, top, width, height } = pen.box;
    // Device pixels for each unit, at right angles to the edges.
    const area = Math.abs(matrix.a * matrix.d - matrix.b * matrix.c);
    const scaleX = area / Math.sqrt(matrix.c * matrix.c + matrix.d * matrix.d);
    const scaleY = area / Math.sqrt(matrix.a * matrix.a + matrix.b * matrix.b);
    const quadWidth = width + (2 * SHAPE_MARGIN) / scaleX;
    const quadHeight = height + (2 * SHAPE_MARGIN) / scaleY;
    const a = matrix.a * quadWidth;
    const b = matrix.b * quadWidth;
    const c = matrix.c * quadHeight;
    const d = matrix.d * quadHeight;
    const x = matrix.a * (left + width / 2) + matrix.c * (top + height / 2) + matrix.x;
    const y = matrix.b * (left + width / 2) + matrix.d * (top + height / 2) + matrix.y;
    const reachX = (Math.abs(a) + Math.abs(c)) / 2;
    const reachY = (Math.abs(b) + Math.abs(d)) / 2;
    // Written so that a NaN fails too.
    const shows =
      // Rounding can leave a flat matrix a hair of area, which would make the margin enormous.
      Math.min(width * scaleX, height * scaleY) > 1e-4 &&
      reachX + reachY < 1e18 &&
      x + reachX > clip.left &&
      x - reachX < clip.right &&
      y + reachY > clip.top &&
      y - reachY < clip.bottom;
    if (!shows) {
      pen.skipTo(pen.cursor + 2);
      return;
    }

    const { floats, words } = pen.list;
    const at = pen.cursor * Item.Words;
    const level = (alpha * 0xffff) | 0;
    floats[at + Item.A] = a;
    floats[at + Item.B] = b;
    floats[at + Item.C] = c;
    floats[at + Item.D] = d;
    floats[at + Item.X] = x - (a + c) / 2;
    floats[at + Item.Y] = y - (b + d) / 2;
    words[at + Item.Region] = (solidFrame().region as Region).id;
    words[at + Item.Color] = faded(this.fill, level);
    words[at + Item.State] = state | EntryKind.Shape;
    words[at + Item.Stamp] = pen.stamp;

    const next = at + Item.Words;
    const line = Math.min(this.line, width / 2, height / 2);
    floats[next + ShapeWord.HalfWidth] = (width / 2) * scaleX;
    floats[next + ShapeWord.HalfHeight] = (height / 2) * scaleY;
    floats[next + ShapeWord.RadiusX] = this.radiusX * scaleX;
    floats[next + ShapeWord.RadiusY] = this.radiusY * scaleY;
    floats[next + ShapeWord.LineX] = line * scaleX;
    floats[next + ShapeWord.LineY] = line * scaleY;
    words[next + Item.Region] = words[next + Item.State] = 0;
    words[next + ShapeWord.Stroke] = faded(this.stroke, level);
    words[next + ShapeWord.Overlap] = faded(over(this.stroke, this.fill), level);
    pen.wrote(2);
  }
}

/** A packed colour as an item holds it, at an alpha of `level` / 0xffff. */
function faded(color: number, level: number): number {
  return ((((255 - (color >>> 24)) * level) / 0xffff + 0.5) << 24) | (color & 0xffffff);
}

/** One packed colour laid over another. */
function over(front: number, back: number): number {
  if (front >>> 24 === 0 || back >>> 24 === 255) return front;
  const ofFront = 255 - (front >>> 24);
  const ofBack = ((255 - (back >>> 24)) * (front >>> 24)) / 255;
  let color = (255.5 - ofFront - ofBack) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((front >> shift) & 255) * ofFront + ((back >> shift) & 255) * ofBack;
    color |= (sum / (ofFront + ofBack) + 0.5) << shift;
  }
  return color;
}
