import { RenderTarget, Texture } from '../../assets/texture.js';
import { DrawList, type Entry, EntryKind, type Layer, State } from '../../render/draw-list.js';
import { affordable, Raster } from '../../render/looks/raster.js';
import { Dependence, Pen } from '../../render/pen.js';
import { Bounds, FRINGE } from '../../scene/bounds.js';
import type { Resource } from '../../scene/group.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { isAlike, viewIn } from './spaces.js';

/** A quad of the contents' texture, once that has been multiplied by the matte's alpha, or by one less that. */
export interface Masked extends Entry {
  readonly kind: EntryKind.Masked;
  /** Both are of one size. The version of the contents changes with that of the matte. */
  readonly inputs: readonly [contents: Layer, matte: Layer];
  invert: boolean;
}

/** A buffer has room to grow and move by this much before it is laid out again. */
const STEP = 16;
const MAX_SIDE = 8192;

const placed = new Matrix();
const view = new Bounds();

const roundUp = (side: number): number => Math.ceil(side / STEP) * STEP;

/** The margin keeps a rounding error from adding a row of pixels. */
function roundOut({ left, top, right, bottom }: Bounds, out: Bounds): Bounds {
  out.left = Math.floor(left + 0.01);
  out.top = Math.floor(top + 0.01);
  out.right = Math.max(out.left + 1, Math.ceil(right - 0.01));
  out.bottom = Math.max(out.top + 1, Math.ceil(bottom - 0.01));
  return out;
}

/** A draw list and the texture that it is drawn on. */
class Plane {
  readonly pen = new Pen(new DrawList());
  readonly raster = new Raster();
  readonly layer: Layer = {
    kind: EntryKind.Layer,
    region: 0,
    bounds: new Bounds(),
    list: this.pen.list,
    texture: new Texture(new RenderTarget(), true),
  };

  resize(width: number, height: number): void {
    const { list, texture } = this.layer;
    list.width = width;
    list.height = height;
    this.layer.region = this.raster.retarget(texture, width, height).id;
    texture.version++;
  }
}

/**
 * Contents and their matte, on the very pixels that they will cover, so that masking resamples nothing. It is only as
 * large as what may show.
 */
export class MaskedBuffer implements Resource {
  readonly #contents = new Plane();
  readonly #matte = new Plane();
  readonly #entry: Masked = {
    kind: EntryKind.Masked,
    bounds: new Bounds(),
    inputs: [this.#contents.layer, this.#matte.layer],
    invert: false,
  };
  /** Where it lies, in the outer pen's pixels. */
  readonly #area = new Bounds();
  /** The part of that which is needed. A buffer around this one is fitted to it. */
  readonly #needed = new Bounds();
  readonly #edges = { left: 0, top: 0, right: 0, bottom: 0, turned: null };
  /** From the node's space to its pixels. */
  readonly #matrix = new Matrix();
  #nearest = 0;
  #shows = false;

  /**
   * Lays it over what shows of `wanted`, which it changes. Returns whether everything must be drawn again. If nothing
   * shows, the contents must still be drawn, or their next change would go unheard.
   */
  lay(outer: Pen, node: Node, wanted: Bounds): boolean {
    const { matrix, clip, state } = outer.space;
    wanted.pad(FRINGE, FRINGE).cutTo(clip);
    // Inside another buffer, the clip may be no limit.
    if (!wanted.empty && Math.max(wanted.right - wanted.left, wanted.bottom - wanted.top) > MAX_SIDE) {
      wanted.cutTo(viewIn(outer, node, view));
      outer.dependence |= Dependence.Place;
    }
    this.#shows = !wanted.empty;
    if (!this.#shows) {
      wanted.left = wanted.top = 0;
      wanted.right = wanted.bottom = 1;
    }
    const resized = this.#cover(roundOut(wanted, this.#needed));

    const area = this.#area;
    placed.copy(IDENTITY);
    placed.a = this.#edges.right / (area.right - area.left);
    placed.d = this.#edges.bottom / (area.bottom - area.top);
    placed.x = -area.left * placed.a;
    placed.y = -area.top * placed.d;
    placed.multiply(placed, matrix);
    const nearest = state & State.Nearest;
    if (!resized && nearest === this.#nearest && isAlike(placed, this.#matrix)) return false;
    this.#matrix.copy(placed);
    this.#nearest = nearest;
    return true;
  }

  /** Gives a pen in the node's space. */
  beginMatte(): Pen {
    return this.#begin(this.#matte);
  }

  endMatte(invert: boolean): void {
    this.#matte.pen.finish();
    this.#entry.invert = invert;
    this.#matte.layer.texture.version++;
    this.#contents.layer.texture.version++;
  }

  /** Likewise. Its list is retained, so only what changed needs writing. */
  beginContents(): Pen {
    return this.#begin(this.#contents);
  }

  /** Ends the contents, and writes the result with the pen's paint. Takes one slot. */
  present(outer: Pen): void {
    const { pen, raster, layer } = this.#contents;
    const { count } = pen.list;
    pen.finish();
    if (pen.list.rangeCount > 0 || pen.list.count !== count) layer.texture.version++;
    outer.dependence |= pen.dependence;
    if (!this.#shows) {
      outer.skipTo(outer.cursor + 1);
      return;
    }
    const { left, top, right, bottom } = this.#area;
    placed.copy(outer.space.matrix);
    outer.space.matrix.copy(IDENTITY);
    outer.frame(raster.frames[0], left, top, right - left, bottom - top);
    outer.space.matrix.copy(placed);
    outer.list.measure(outer.cursor - 1, this.#entry.bounds).cutTo(this.#needed);
    outer.list.attach(outer.cursor - 1, this.#entry);
  }

  release(): void {
    this.#contents.raster.release();
    this.#matte.raster.release();
  }

  /** Moves the area if it must. Returns whether it had to be resized too. */
  #cover(wanted: Bounds): boolean {
    const area = this.#area;
    const { left, top } = wanted;
    const across = wanted.right - left;
    const down = wanted.bottom - top;
    let width = area.right - area.left;
    let height = area.bottom - area.top;
    const isLive = this.#contents.raster.live && this.#matte.raster.live;
    const suits =
      isLive && width >= across && height >= down && area.area <= 2 * roundUp(across) * roundUp(down);
    if (suits && area.contains(wanted)) return false;
    if (!suits) {
      width = roundUp(across);
      height = roundUp(down);
      const share = Math.min(1, MAX_SIDE / Math.max(width, height), affordable(width, height) / width);
      this.#edges.right = Math.ceil(width * share);
      this.#edges.bottom = Math.ceil(height * share);
      this.#contents.resize(this.#edges.right, this.#edges.bottom);
      this.#matte.resize(this.#edges.right, this.#edges.bottom);
    }
    area.left = left - ((width - across) >> 1);
    area.top = top - ((height - down) >> 1);
    area.right = area.left + width;
    area.bottom = area.top + height;
    return !suits;
  }

  #begin({ pen }: Plane): Pen {
    const { space } = pen;
    space.matrix.copy(this.#matrix);
    space.alpha = 1;
    space.state = this.#nearest;
    space.clip = this.#edges;
    pen.cursor = 0;
    pen.tint = 0xffffff;
    return pen;
  }
}
