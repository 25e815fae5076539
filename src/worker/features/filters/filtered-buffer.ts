import { LayerBuffer } from '../../render/layers/layer-buffer.js';
import type { DrawContents } from '../../render/layers/layer-kind.js';
import type { Pen } from '../../render/pen.js';
import { Bounds } from '../../scene/bounds.js';
import type { Node } from '../../scene/node.js';
import { filterOf } from './css/filter.js';
import { Filtered, FilterResult } from './result.js';

/** Contents with up to this many times the area of the view are kept whole, so that moving them costs nothing. */
const WHOLE_VIEWS = 4;
/** What is wanted of a result is rounded out to this many pixels, so that its size seldom changes. */
const GRAIN = 32;

const input = new Bounds();
const shown = new Bounds();

/** Filters a node with its descendants, through a buffer of its own. */
export class FilteredBuffer extends LayerBuffer {
  protected override readonly margin = 1 / 4;
  readonly #filtered = new Filtered(new FilterResult(this.entry));

  override draw(outer: Pen, node: Node, flags: number, drawContents: DrawContents): void {
    this.reach = filterOf(node).reach;
    super.draw(outer, node, flags, drawContents);
  }

  override release(): void {
    super.release();
    this.#filtered.result.raster.release();
  }

  protected override isWorthKeepingWhole(contents: Bounds): boolean {
    return contents.empty || contents.area <= WHOLE_VIEWS * this.view.area;
  }

  protected override present(outer: Pen, node: Node, isNew: boolean): void {
    const filter = filterOf(node);
    const { result } = this.#filtered;
    if (filter.steps.length === 0) {
      if (result.raster.live) result.raster.release();
      super.present(outer, node, isNew);
      return;
    }
    const { a: scaleX, d: scaleY, x, y } = this.matrix;
    const { view } = this;
    shown.left = Math.floor((view.left * scaleX) / GRAIN) * GRAIN;
    shown.top = Math.floor((view.top * scaleY) / GRAIN) * GRAIN;
    shown.right = Math.ceil((view.right * scaleX) / GRAIN) * GRAIN;
    shown.bottom = Math.ceil((view.bottom * scaleY) / GRAIN) * GRAIN;
    const hasChanged = result.raster.live && (isNew || result.plan.filter !== filter);
    if (hasChanged || !result.raster.live || !result.plan.valid.contains(shown)) {
      // What changes is likely to change again before it has moved. What does not gets room to move in.
      if (!hasChanged) shown.pad(shown.right - shown.left, shown.bottom - shown.top);
      input.left = -x;
      input.top = -y;
      input.right = this.entry.list.width - x;
      input.bottom = this.entry.list.height - y;
      result.update(filter, scaleX, scaleY, input, shown);
    }
    this.#filtered.draw(outer);
  }
}
