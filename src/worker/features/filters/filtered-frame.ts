import { Frame } from '../../assets/frame.js';
import { type Region, regions } from '../../assets/texture.js';
import { DrawList, Item, State } from '../../render/draw-list.js';
import type { DrawContents } from '../../render/layers/layer-kind.js';
import { affordable } from '../../render/looks/raster.js';
import { Movement } from '../../render/looks/settling.js';
import { scaleAcross, scaleDown } from '../../render/looks/view.js';
import { Pen } from '../../render/pen.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import type { Filter } from './css/filter.js';
import { drawInOwnColors, tintSlot } from './own-colors.js';
import { Filtered } from './result.js';
import { type FrameResult, ResultHold } from './shared-results.js';

/** A larger result is better made through a buffer, which holds only what shows. */
const MOST_TEXELS = 2 ** 21;

const box = new Box();
const saved = new Matrix();
const standIn = new Frame('', 1, 1);
/** Works out the quad that a result is made from. */
const sketch = new Pen(new DrawList());

/** Draws a sprite that is one image, from a result that it shares with all that are like it. */
export class FilteredFrame {
  readonly #node: Node;
  readonly #hold = new ResultHold();
  readonly #zoom: Movement;
  #entry: Filtered | undefined;
  /** What the entry was chosen for. */
  #filter: Filter | undefined;
  #source: Region | undefined;
  #columns = 0;
  #rows = 0;
  #nearest = 0;

  constructor(node: Node) {
    this.#node = node;
    this.#zoom = new Movement(node);
  }

  /** Draws nothing and gives false if the result would be too large. */
  draw(pen: Pen, filter: Filter, flags: number, drawContents: DrawContents): boolean {
    const result = this.#entry?.result as FrameResult | undefined;
    const mayKeep = filter === this.#filter && !(flags & Flag.Repainted) && result?.isCurrent === true;
    return filter.onlyRecolors
      ? this.#drawRecolored(pen, filter, mayKeep, drawContents)
      : this.#drawAtScale(pen, filter, mayKeep);
  }

  release(): void {
    this.#hold.release();
    this.#filter = undefined;
  }

  /** Draws the sprite as ever, and swaps the texels for a recoloured copy, which serves at any size and angle. */
  #drawRecolored(pen: Pen, filter: Filter, mayKeep: boolean, drawContents: DrawContents): boolean {
    const slot = pen.cursor;
    const at = slot * Item.Words;
    drawInOwnColors(pen, this.#node, drawContents);
    const { words } = pen.list;
    const source = regions[words[at + Item.Region]];
    if (!source) return true;
    if (!mayKeep || source !== this.#source) {
      const { width, height } = source;
      const key = [this.#node.frame?.$frame, width, height].join();
      if (!this.#mayTake(filter, key, width, height)) {
        pen.cursor = slot;
        return false;
      }
      standIn.region = source;
      beginSketch(width, height, State.Nearest).frame(standIn, 0, 0, width, height);
      standIn.region = null;
      this.#take(filter, key, 1, 1);
      this.#source = source;
    }
    const entry = this.#entry as Filtered;
    const { raster, texture } = entry.result;
    words[at + Item.Region] = (raster.frames[0].region as Region).id;
    words[at + Item.Stamp] ^= texture.version;
    tintSlot(pen, at + Item.Color);
    entry.attach(pen, slot);
    return true;
  }

  /** Filters the frame as large as it shows. */
  #drawAtScale(pen: Pen, filter: Filter, mayKeep: boolean): boolean {
    const { left, top, width, height } = boxOf(this.#node, box);
    const columns = Math.max(1, Math.round(width * scaleAcross(pen)));
    const rows = Math.max(1, Math.round(height * scaleDown(pen)));
    const nearest = pen.space.state & State.Nearest;
    const isResized = columns !== this.#columns || rows !== this.#rows;
    if (isResized && this.#columns > 0) this.#zoom.note();
    if (!mayKeep || isResized || nearest !== this.#nearest) {
      this.#columns = columns;
      this.#rows = rows;
      this.#nearest = nearest;
      if (!this.#takeAtScale(filter)) return false;
    }
    const { matrix } = pen.space;
    saved.copy(matrix);
    matrix.x += matrix.a * left + matrix.c * top;
    matrix.y += matrix.b * left + matrix.d * top;
    this.#entry?.draw(pen);
    matrix.copy(saved);
    return true;
  }

  #takeAtScale(filter: Filter): boolean {
    const frame = this.#node.frame as Frame;
    const { flipX, flipY } = this.#node.extras;
    const columns = this.#zoom.ongoing ? roundedUp(this.#columns) : this.#columns;
    const rows = this.#zoom.ongoing ? roundedUp(this.#rows) : this.#rows;
    const scaleX = columns / box.width;
    const scaleY = rows / box.height;
    const { left, top, right, bottom } = filter.reach;
    const key = [frame.$frame, columns, rows, box.width, box.height, flipX, flipY, this.#nearest].join();
    if (!this.#mayTake(filter, key, columns + (right - left) * scaleX, rows + (bottom - top) * scaleY))
      return false;
    const [x, y] = [flipX ? columns : 0, flipY ? rows : 0];
    beginSketch(columns, rows, this.#nearest).frame(frame, x, y, columns - 2 * x, rows - 2 * y);
    this.#take(filter, key, scaleX, scaleY);
    return true;
  }

  #mayTake(filter: Filter, key: string, width: number, height: number): boolean {
    return (
      (width * height <= MOST_TEXELS && affordable(width, height) >= width) || this.#hold.has(filter, key)
    );
  }

  /** Takes the result for what has been sketched. */
  #take(filter: Filter, key: string, scaleX: number, scaleY: number): void {
    const { right, bottom } = sketch.space.clip;
    const result = this.#hold.take(filter, key, right, bottom);
    result.show(filter, sketch.list, scaleX, scaleY);
    this.#entry ??= new Filtered(result);
    this.#entry.result = result;
    this.#filter = filter;
  }
}

/** During a zoom, sizes go in steps of √2, which last for many draws and which many sprites share. */
const roundedUp = (side: number): number => Math.round(2 ** (Math.ceil(2 * Math.log2(side)) / 2));

function beginSketch(width: number, height: number, state: number): Pen {
  const { space } = sketch;
  space.clip.right = width;
  space.clip.bottom = height;
  space.state = state;
  sketch.cursor = 0;
  return sketch;
}
