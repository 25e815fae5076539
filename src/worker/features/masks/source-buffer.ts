import { drawLayerContents, newStamp } from '../../render/compose.js';
import { DrawList, State } from '../../render/draw-list.js';
import { LayerBuffer } from '../../render/layers/layer-buffer.js';
import { Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { viewIn } from './spaces.js';
import { mayPaint } from './texels.js';

const pixels = new Bounds();
const view = new Bounds();
const toPen = new Matrix();
let lastVersion = 0;

/** A mask sprite's picture, which all its users share. Like a cache, it is not composited again when it only moves. */
export class SourceBuffer extends LayerBuffer {
  /** Changes with the picture, and no other buffer ever has it. */
  version = 0;
  /** Tells the buffer its scale and the view. Nothing is written with it. */
  readonly #viewer = new Pen(new DrawList());
  #shows = false;
  #updatedIn = -1;

  /**
   * Brings it up to date, at most once in the draw that has this number. `pen` has the space of `user`, and
   * `toUser` leads there from the mask's. Returns whether it took in the `changes`.
   */
  update(mask: Node, changes: number, draw: number, pen: Pen, user: Node, toUser: Matrix): boolean {
    if (this.#updatedIn === draw && this.#shows && this.raster.live) return false;
    this.#updatedIn = draw;
    const viewer = this.#viewer;
    const { space } = viewer;
    const { left, top, right, bottom } = viewIn(pen, user, view);
    space.clip.left = Math.floor(left);
    space.clip.top = Math.floor(top);
    space.clip.right = Math.ceil(right);
    space.clip.bottom = Math.ceil(bottom);
    space.matrix.multiply(pen.space.matrix, toUser);
    space.state = isNearest(mask) ? State.Nearest : 0;
    viewer.cursor = 0;
    // The walk of the tree, which would do this, passes over a mask.
    if (changes & (Flag.Repainted | Flag.Restacked)) mask.stamp = newStamp();
    this.#shows = false;
    this.draw(viewer, mask, changes, drawLayerContents);
    return true;
  }

  /** Where it lies under a matrix from the mask's space. */
  measure(matrix: Matrix, out: Bounds): Bounds {
    if (!this.#shows) return out.clear();
    pixels.left = pixels.top = 0;
    pixels.right = this.entry.list.width;
    pixels.bottom = this.entry.list.height;
    return out.clear().includeUnder(toPen.multiply(matrix, toPen.copy(this.matrix).invert()), pixels);
  }

  /** Whether its picture is known to be clear at a point of the mask's space. */
  isClearAt({ x, y }: Matrix): boolean {
    if (!this.#shows || !this.raster.live) return false;
    const pixel = this.matrix.apply(x, y);
    return !mayPaint(this.entry.list, pixel.x, pixel.y);
  }

  /** For a pen in the mask's space. */
  show(pen: Pen, mask: Node): void {
    if (!this.#shows) return;
    pen.space.alpha = Math.min(1, mask.alpha);
    pen.space.state = this.#viewer.space.state;
    pen.tint = mask.tint;
    this.place(pen, this.raster.frames[0], this.entry);
  }

  protected override present(_outer: Pen, _node: Node, isNew: boolean): void {
    this.#shows = true;
    if (isNew) this.version = ++lastVersion;
  }
}

function isNearest(node: Node | null): boolean {
  if (!node) return false;
  const { sampling } = node.extras;
  return sampling === 'nearest' || (sampling !== 'linear' && isNearest(node.parent));
}
