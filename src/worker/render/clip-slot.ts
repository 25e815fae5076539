import type { Resource } from '../scene/group.js';
import { Matrix } from '../scene/matrix.js';
import { type Clip, type DrawList, type Rounding, State, type TurnedClip } from './draw-list.js';
import type { Pen } from './pen.js';

const quad = new Matrix();
const freeIndices = new WeakMap<DrawList, number[]>();

/** One entry of a draw list's clips, kept from draw to draw by whatever clips. */
export class ClipSlot implements Resource {
  private readonly clip: Clip = { left: 0, top: 0, right: 0, bottom: 0, turned: null };
  private readonly turned: TurnedClip = {
    a: 1,
    b: 0,
    c: 0,
    d: 1,
    x: 0,
    y: 0,
    rounding: undefined,
    parent: null,
  };
  private list: DrawList | null = null;
  private index = 0;

  /** Cuts the pen's current space to `pen.box`. Items under a clip that moved need a new stamp. */
  apply({ list, space, box }: Pen, rounding?: Rounding): void {
    if (list !== this.list) {
      this.release();
      this.list = list;
      this.index = freeIndices.get(list)?.pop() ?? list.clips.length;
      list.clips[this.index] = this.clip;
    }
    const { clip, turned } = this;
    const { matrix, clip: outer } = space;
    const { a, b, c, d, x, y } = quad.copy(matrix).stretchOver(box);

    // A pixel is in if its centre is. A flat or broken matrix leaves an empty box.
    const solid = Math.abs(a * d - b * c) > 0 && Number.isFinite(a + b + c + d + x + y);
    clip.left = edge(x + Math.min(a, 0) + Math.min(c, 0), outer.left, outer.right);
    clip.top = edge(y + Math.min(b, 0) + Math.min(d, 0), outer.top, outer.bottom);
    clip.right = edge(x + Math.max(a, 0) + Math.max(c, 0), clip.left, solid ? outer.right : clip.left);
    clip.bottom = edge(y + Math.max(b, 0) + Math.max(d, 0), clip.top, outer.bottom);
    clip.turned = outer.turned;

    const isTurned = Math.abs(b) + Math.abs(c) > 1e-6 && Math.abs(a) + Math.abs(d) > 1e-6;
    if (solid && (isTurned || rounding)) {
      turned.a = a;
      turned.b = b;
      turned.c = c;
      turned.d = d;
      turned.x = x;
      turned.y = y;
      turned.rounding = rounding;
      turned.parent = outer.turned;
      clip.turned = turned;
    }
    space.clip = clip;
    space.state = (space.state & ((1 << State.ClipShift) - 1)) | (this.index << State.ClipShift);
  }

  release(): void {
    const { list } = this;
    if (!list) return;
    list.clips[this.index] = undefined;
    if (!freeIndices.get(list)?.push(this.index)) freeIndices.set(list, [this.index]);
    this.list = null;
  }
}

function edge(position: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, Math.ceil(position - 0.5) || 0)) | 0;
}
