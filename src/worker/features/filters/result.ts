import { RenderTarget, Texture } from '../../assets/texture.js';
import { type Entry, EntryKind, type Layer, State } from '../../render/draw-list.js';
import { Raster } from '../../render/looks/raster.js';
import type { Pen } from '../../render/pen.js';
import { Bounds, type Edges } from '../../scene/bounds.js';
import type { Filter } from './css/filter.js';
import { Plan } from './plan.js';

/** What a filter makes of a layer. A renderer runs the plan whenever the texture's version is new. */
export class FilterResult {
  readonly texture = new Texture(new RenderTarget(), true);
  readonly raster = new Raster();
  readonly inputs: readonly [Layer];
  plan!: Plan;
  readonly #wanted = new Bounds();

  constructor(input: Layer) {
    this.inputs = [input];
  }

  /** Has it worked out again. The arguments are those of a `Plan`. */
  update(filter: Filter, scaleX: number, scaleY: number, input: Edges, wanted: Edges): void {
    const { plan, raster, texture } = this;
    const isSameJob = plan?.filter === filter && plan.scaleX === scaleX && plan.scaleY === scaleY;
    if (!(isSameJob && equal(plan.input, input) && equal(this.#wanted, wanted))) {
      this.plan = new Plan(filter, scaleX, scaleY, input, wanted);
      this.#wanted.copy(wanted);
    }
    const { width, height } = this.plan.output;
    const target = texture.source as RenderTarget;
    if (!raster.live || target.width !== width || target.height !== height)
      raster.retarget(texture, width, height);
    texture.version++;
  }
}

const equal = (a: Edges, b: Edges): boolean =>
  a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;

/** A quad that shows a result, which others may show too. */
export class Filtered implements Entry {
  readonly kind = EntryKind.Filtered;
  readonly bounds = new Bounds();

  constructor(public result: FilterResult) {}

  get inputs(): readonly [Layer] {
    return this.result.inputs;
  }

  /** Draws the result with its plan's origin at the origin of the pen's space. Takes one slot. */
  draw(pen: Pen): void {
    const { plan, raster } = this.result;
    const { left, top, width, height } = plan.output;
    const unitX = plan.shrinkX / plan.scaleX;
    const unitY = plan.shrinkY / plan.scaleY;
    const { state } = pen.space;
    if (plan.shrinkX * plan.shrinkY > 1) pen.space.state &= ~State.Nearest;
    pen.frame(raster.frames[0], left * unitX, top * unitY, width * unitX, height * unitY);
    pen.space.state = state;
    this.attach(pen, pen.cursor - 1);
  }

  attach({ list }: Pen, slot: number): void {
    list.measure(slot, this.bounds);
    list.attach(slot, this);
  }
}
