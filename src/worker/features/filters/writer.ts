import type { DrawContents, LayerKind, LayerWriter } from '../../render/layers/layer-kind.js';
import type { Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import { lookOf } from '../../scene/look.js';
import { Flag, type Node } from '../../scene/node.js';
import { boundsOfSubtree } from '../../scene/placement.js';
import { type ColorStep, type Filter, filterOf } from './css/filter.js';
import { FilteredBuffer } from './filtered-buffer.js';
import { FilteredFrame } from './filtered-frame.js';
import { drawRecoloredShape, isFlatShape } from './own-colors.js';

const onScreen = new Bounds();

/** Draws a node that has a filter in the cheapest way that suits it. */
export class FilterWriter implements LayerWriter {
  inner: LayerWriter | null = null;
  #drawn: Filter | undefined;
  #frame: FilteredFrame | undefined;
  #buffer: FilteredBuffer | undefined;

  constructor(readonly kind: LayerKind) {}

  isStale(node: Node): boolean {
    return filterOf(node) !== this.#drawn;
  }

  draw(pen: Pen, node: Node, flags: number, drawContents: DrawContents): void {
    const filter = filterOf(node);
    const isNew = filter !== this.#drawn || (flags & (Flag.Inside | Flag.Repainted)) !== 0;
    this.#drawn = filter;
    // The composer has culled what only moved.
    if (isNew && node.group?.layer === this && isOutOfView(pen, node)) {
      // The flag has its descendants tell of their changes, which no draw is taking in.
      node.flags |= Flag.Culled;
      this.release();
    } else if (this.#drawAlone(pen, node, filter, flags, drawContents)) this.#dropBuffer();
    else {
      this.#frame?.release();
      this.#buffer ??= new FilteredBuffer(this.kind);
      this.#buffer.inner = this.inner;
      this.#buffer.draw(pen, node, flags, drawContents);
    }
  }

  release(): void {
    this.#frame?.release();
    if (this.#buffer) this.#dropBuffer();
    else this.inner?.release();
  }

  /** False unless it is a single sprite that can do without a buffer. */
  #drawAlone(pen: Pen, node: Node, filter: Filter, flags: number, drawContents: DrawContents): boolean {
    if (this.inner || node.group?.size) return false;
    if (!lookOf(node) && node.frame?.region) {
      this.#frame ??= new FilteredFrame(node);
      return this.#frame.draw(pen, filter, flags, drawContents);
    }
    if (!filter.onlyRecolors || !isFlatShape(node)) return false;
    this.#frame?.release();
    drawRecoloredShape(pen, node, filter.steps[0] as ColorStep, drawContents);
    return true;
  }

  #dropBuffer(): void {
    this.#buffer?.release();
    this.#buffer = undefined;
  }
}

function isOutOfView({ space }: Pen, node: Node): boolean {
  const bounds = boundsOfSubtree(node);
  return onScreen.clear().includeUnder(space.matrix, bounds).isFarFrom(space.clip);
}
