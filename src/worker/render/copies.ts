import { Row } from '../../shared/props.js';
import type { Node } from '../scene/node.js';
import { DrawList, Item } from './draw-list.js';
import { Pen } from './pen.js';
import { SINES, Turn } from './sines.js';

/** Draws the one item that all the copies are made from. */
const template = new Pen(new DrawList());
template.space.clip = { left: -(2 ** 29), top: -(2 ** 29), right: 2 ** 29, bottom: 2 ** 29, turned: null };

/**
 * Draws `count` copies of `model` that differ only in x, y and rotation, into reserved slots. Trim, anchor, colour
 * and the shrunk copy to sample are settled once, which leaves a fraction of the work of `pen.sprite` for each.
 * Returns false, having drawn nothing, where a turn would change a copy's shape on screen.
 */
export function drawCopies(
  pen: Pen,
  model: Node,
  columns: Float64Array[],
  masks: Int32Array,
  count: number,
): boolean {
  const { space, stamp } = pen;
  const { a, b, c, d, x, y } = space.matrix;
  const scale = Math.sqrt(a * a + b * b);
  if (!(Math.abs(a - d) + Math.abs(b + c) < scale * 0.01)) return false;

  model.x = model.y = model.rotation = 0;
  template.cursor = 0;
  template.space.matrix.a = template.space.matrix.d = scale;
  template.space.alpha = space.alpha;
  template.space.state = space.state;
  template.sprite(model);
  const { floats: unturned, words: shared } = template.list;
  const region = shared[Item.Region];
  const color = shared[Item.Color];
  const state = shared[Item.State];
  if (region === 0) return false;
  const acrossX = unturned[Item.A] / scale;
  const acrossY = unturned[Item.B] / scale;
  const downX = unturned[Item.C] / scale;
  const downY = unturned[Item.D] / scale;
  const cornerX = unturned[Item.X] / scale;
  const cornerY = unturned[Item.Y] / scale;

  // A copy can show only if its position is within this reach of the clip.
  const reachX = Math.max(Math.abs(cornerX), Math.abs(cornerX + acrossX + downX));
  const reachY = Math.max(Math.abs(cornerY), Math.abs(cornerY + acrossY + downY));
  const reach = Math.sqrt(reachX * reachX + reachY * reachY) * scale * 1.02;
  const left = space.clip.left - reach;
  const right = space.clip.right + reach;
  const top = space.clip.top - reach;
  const bottom = space.clip.bottom + reach;

  const xs = columns[Row.X];
  const ys = columns[Row.Y];
  const rotations = columns[Row.Rotation];
  const xMask = masks[Row.X];
  const yMask = masks[Row.Y];
  const rotationMask = masks[Row.Rotation];
  const { floats, words } = pen.list;
  const sines = SINES;
  for (let i = 0, at = pen.cursor * Item.Words; i < count; i++, at += Item.Words) {
    const localX = xs[i & xMask];
    const localY = ys[i & yMask];
    const placeX = a * localX + c * localY + x;
    const placeY = b * localX + d * localY + y;
    const steps = rotations[i & rotationMask] * Turn.StepsPerRadian;
    const step = Math.floor(steps + 0.5);
    const rest = (steps - step) * Turn.RadiansPerStep;
    if (!(placeX > left && placeX < right && placeY > top && placeY < bottom && rest < 1)) {
      words[at + Item.Region] = 0;
      continue;
    }
    const shrink = 1 - 0.5 * rest * rest;
    const tabledSin = sines[step & Turn.Mask];
    const tabledCos = sines[((step | 0) + Turn.Quarter) & Turn.Mask];
    const sin = tabledSin * shrink + tabledCos * rest;
    const cos = tabledCos * shrink - tabledSin * rest;
    const turnedA = a * cos + c * sin;
    const turnedB = b * cos + d * sin;
    const turnedC = c * cos - a * sin;
    const turnedD = d * cos - b * sin;
    floats[at + Item.A] = turnedA * acrossX + turnedC * acrossY;
    floats[at + Item.B] = turnedB * acrossX + turnedD * acrossY;
    floats[at + Item.C] = turnedA * downX + turnedC * downY;
    floats[at + Item.D] = turnedB * downX + turnedD * downY;
    floats[at + Item.X] = turnedA * cornerX + turnedC * cornerY + placeX;
    floats[at + Item.Y] = turnedB * cornerX + turnedD * cornerY + placeY;
    words[at + Item.Region] = region;
    words[at + Item.Color] = color;
    words[at + Item.State] = state;
    words[at + Item.Stamp] = (stamp + i) & 0x3fffffff;
  }
  pen.wrote(count);
  return true;
}
