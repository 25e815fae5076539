import { Column } from '../../../shared/props.js';
import type { Frame } from '../../assets/frame.js';
import type { Columns, Copies } from '../../render/draw-list.js';
import { DrawList, Item } from '../../render/draw-list.js';
import { Pen } from '../../render/pen.js';
import type { Node } from '../../scene/node.js';
import { SINES, Turn } from '../../scene/sines.js';

export interface CopiedItems extends Columns {
  /** What the numbers of the image column stand for. */
  readonly palette: readonly (Frame | null)[];
  /** The entry that stands for the items, where a renderer takes it. */
  readonly copies: Copies;
}

/** Fewer copies than this are not worth a draw call of their own. */
const FEWEST_HANDED_OVER = 2048;
/** A renderer adds in float32, which is good to 1/1000 pixel while the parent's origin is this near. */
const FARTHEST_ORIGIN = 2 ** 14;

/** Draws the unturned items that copies are made from, one for each image. */
const templates = new Pen(new DrawList());
templates.space.clip = { left: -(2 ** 29), top: -(2 ** 29), right: 2 ** 29, bottom: 2 ** 29, turned: null };

/**
 * Draws items that differ from `model` only in x, y, rotation and image. Trim, anchor,
 * colour and the shrunk copy to sample are settled once for each image, which leaves a fraction of the work of
 * `pen.sprite`. Returns false, having drawn nothing, where a turn would change an item's shape on screen.
 */
export function drawCopies(pen: Pen, model: Node, items: CopiedItems): boolean {
  const { space } = pen;
  const { a, b, c, d, x, y } = space.matrix;
  const scale = Math.sqrt(a * a + b * b);
  if (!(Math.abs(a - d) + Math.abs(b + c) < scale * 0.01)) return false;

  model.block.fill(0, model.row + Column.X, model.row + Column.ScaleX);
  templates.cursor = 0;
  templates.reserve(items.palette.length);
  templates.space.matrix.a = templates.space.matrix.d = scale;
  templates.space.alpha = space.alpha;
  templates.space.state = space.state;
  templates.list.count = items.palette.length;
  const { floats, words } = templates.list;
  for (let i = 0, at = 0; i < items.palette.length; i++, at += Item.Words) {
    model.frame = items.palette[i];
    templates.sprite(model);
    // In place of a stamp, how far any corner is from the anchor.
    const left = floats[at + Item.X];
    const top = floats[at + Item.Y];
    const reachX = Math.max(Math.abs(left), Math.abs(left + floats[at + Item.A] + floats[at + Item.C]));
    const reachY = Math.max(Math.abs(top), Math.abs(top + floats[at + Item.B] + floats[at + Item.D]));
    floats[at + Item.Stamp] = words[at + Item.Region]
      ? Math.sqrt(reachX * reachX + reachY * reachY) * 1.02
      : NaN;
  }
  const near = Math.max(Math.abs(x), Math.abs(y)) < FARTHEST_ORIGIN;
  if (items.count < FEWEST_HANDED_OVER || !near || !handOver(pen, items.copies)) {
    pen.reserve(items.count);
    turnAndPlace(pen, items);
    pen.wrote(items.count);
  }
  return true;
}

/** Writes one entry for them all, if the renderer will do the turning and placing. */
function handOver(pen: Pen, copies: Copies): boolean {
  const { list, cursor, space } = pen;
  const { floats, words, count } = templates.list;
  const kept = copies.templates;
  kept.reserve(count);
  kept.count = count;
  let shown = -1;
  for (let at = 0; at < count * Item.Words; at += Item.Words) {
    for (let word = at; word <= at + Item.Y; word++)
      kept.floats[word] = floats[word] / templates.space.matrix.a;
    kept.words[at + Item.Region] = words[at + Item.Region];
    if (words[at + Item.Region]) shown = at;
  }
  if (!list.takes(copies)) return false;
  if (shown < 0) return true;

  pen.reserve(1);
  const { a, b, c, d, x, y } = space.matrix;
  const at = cursor * Item.Words;
  list.floats.set([a, b, c, d, x, y], at);
  // Any region will do to say that it is not blank, and all templates have one colour.
  list.words[at + Item.Region] = words[shown + Item.Region];
  list.words[at + Item.Color] = words[shown + Item.Color];
  list.words[at + Item.State] = space.state;
  pen.wrote(1);
  // Finding the items' own bounds would take the pass over them that this entry saves.
  copies.bounds.copy(space.clip);
  list.attach(cursor, copies);
  return true;
}

function turnAndPlace({ space, list, cursor, stamp }: Pen, { count, columns, masks }: Columns): void {
  const { a, b, c, d, x, y } = space.matrix;
  const { left, top, right, bottom } = space.clip;
  // The templates have the scale already.
  const unscale = 1 / templates.space.matrix.a;
  const unitA = a * unscale;
  const unitB = b * unscale;
  const unitC = c * unscale;
  const unitD = d * unscale;
  const xs = columns[Column.X];
  const ys = columns[Column.Y];
  const rotations = columns[Column.Rotation];
  const images = columns[Column.Image];
  const xMask = masks[Column.X];
  const yMask = masks[Column.Y];
  const rotationMask = masks[Column.Rotation];
  const imageMask = masks[Column.Image];
  const { floats, words } = list;
  const { floats: unturned, words: shared } = templates.list;
  const sines = SINES;

  for (let i = 0, at = cursor * Item.Words; i < count; i++, at += Item.Words) {
    const from = (images[i & imageMask] | 0) * Item.Words;
    const localX = xs[i & xMask];
    const localY = ys[i & yMask];
    const placeX = a * localX + c * localY + x;
    const placeY = b * localX + d * localY + y;
    const reach = unturned[from + Item.Stamp];
    const steps = rotations[i & rotationMask] * Turn.StepsPerRadian;
    const step = Math.floor(steps + 0.5);
    const rest = (steps - step) * Turn.RadiansPerStep;
    // Written so that a NaN fails it too.
    if (
      !(
        placeX + reach > left &&
        placeX - reach < right &&
        placeY + reach > top &&
        placeY - reach < bottom &&
        rest < 1
      )
    ) {
      words[at + Item.Region] = 0;
      continue;
    }
    const shrink = 1 - 0.5 * rest * rest;
    const index = step & Turn.Mask;
    const tabledSin = sines[index];
    const tabledCos = sines[(index + Turn.Quarter) & Turn.Mask];
    const sin = tabledSin * shrink + tabledCos * rest;
    const cos = tabledCos * shrink - tabledSin * rest;
    const turnedA = unitA * cos + unitC * sin;
    const turnedB = unitB * cos + unitD * sin;
    const turnedC = unitC * cos - unitA * sin;
    const turnedD = unitD * cos - unitB * sin;
    // The matrix's three columns: across, down, and the corner.
    const acrossX = unturned[from + Item.A];
    const acrossY = unturned[from + Item.B];
    const downX = unturned[from + Item.C];
    const downY = unturned[from + Item.D];
    const cornerX = unturned[from + Item.X];
    const cornerY = unturned[from + Item.Y];
    floats[at + Item.A] = turnedA * acrossX + turnedC * acrossY;
    floats[at + Item.B] = turnedB * acrossX + turnedD * acrossY;
    floats[at + Item.C] = turnedA * downX + turnedC * downY;
    floats[at + Item.D] = turnedB * downX + turnedD * downY;
    floats[at + Item.X] = turnedA * cornerX + turnedC * cornerY + placeX;
    floats[at + Item.Y] = turnedB * cornerX + turnedD * cornerY + placeY;
    words[at + Item.Region] = shared[from + Item.Region];
    words[at + Item.Color] = shared[from + Item.Color];
    words[at + Item.State] = shared[from + Item.State];
    words[at + Item.Stamp] = stamp + i;
  }
}
