import { cssColor } from '../../../shared/color.js';
import { type DrawList, Item, SHAPE_MARGIN, ShapeWord, State } from '../draw-list.js';

type Context = OffscreenCanvasRenderingContext2D;

/** A canvas smooths the edges of anything thinner unevenly, so that is drawn this thick and fainter. */
const THINNEST = 1;

const styles = new Map<number, string>();
const radii = { x: 0, y: 0 };

/** Paints the shape whose first slot is at `at` as paths, and leaves the context's transform changed. */
export function paintShape(context: Context, { floats, words }: DrawList, at: number): void {
  const next = at + Item.Words;
  const halfWidth = floats[next + ShapeWord.HalfWidth];
  const halfHeight = floats[next + ShapeWord.HalfHeight];
  const across = 2 * (halfWidth + SHAPE_MARGIN);
  const down = 2 * (halfHeight + SHAPE_MARGIN);
  const a = floats[at + Item.A];
  const b = floats[at + Item.B];
  const c = floats[at + Item.C];
  const d = floats[at + Item.D];
  const thickenX = Math.max(1, THINNEST / 2 / halfWidth);
  const thickenY = Math.max(1, THINNEST / 2 / halfHeight);
  context.setTransform(
    (a / across) * thickenX,
    (b / across) * thickenX,
    (c / down) * thickenY,
    (d / down) * thickenY,
    floats[at + Item.X] + (a + c) / 2,
    floats[at + Item.Y] + (b + d) / 2,
  );
  const isThin = thickenX * thickenY > 1;
  if (isThin) context.globalAlpha = 1 / (thickenX * thickenY);

  const fill = words[at + Item.Color];
  const stroke = words[next + ShapeWord.Stroke];
  const overlap = words[next + ShapeWord.Overlap];
  if (floats[next + ShapeWord.LineX] === 0) paintBand(context, floats, next, fill, 0, Infinity);
  else if (overlap === stroke) {
    // Where the stroke hides it, the fill reaches under, so that nothing shows between the two.
    const isHidden = stroke >>> 24 === 255 && !(words[at + Item.State] & State.BlendMask);
    paintBand(context, floats, next, fill, isHidden ? 0.5 : 1, Infinity);
    paintBand(context, floats, next, stroke, 0, 1);
  } else {
    paintBand(context, floats, next, fill, 1, Infinity);
    paintBand(context, floats, next, overlap, 0.5, 1);
    paintBand(context, floats, next, stroke, 0, 0.5);
  }
  if (isThin) context.globalAlpha = 1;
}

/** Fills what lies between two insets, given in widths of the line. */
function paintBand(
  context: Context,
  floats: Float32Array,
  at: number,
  color: number,
  outer: number,
  inner: number,
): void {
  if (color >>> 24 === 0) return;
  if (styles.size > 4096) styles.clear();
  if (!styles.has(color)) styles.set(color, cssColor(color ^ 0xff000000));
  context.fillStyle = styles.get(color) as string;
  context.beginPath();
  addBox(context, floats, at, outer);
  addBox(context, floats, at, inner);
  context.fill('evenodd');
}

function addBox(context: Context, floats: Float32Array, at: number, inset: number): void {
  const insetX = floats[at + ShapeWord.LineX] * inset;
  const insetY = floats[at + ShapeWord.LineY] * inset;
  const right = floats[at + ShapeWord.HalfWidth] - insetX;
  const bottom = floats[at + ShapeWord.HalfHeight] - insetY;
  if (!(right > 0 && bottom > 0)) return;
  radii.x = Math.max(0, floats[at + ShapeWord.RadiusX] - insetX);
  radii.y = Math.max(0, floats[at + ShapeWord.RadiusY] - insetY);
  context.roundRect(-right, -bottom, 2 * right, 2 * bottom, radii);
}
