// A filter at one scale, as passes over 8-bit premultiplied pixels. Every renderer runs the same passes, which is why
// they agree.
import { Bounds, type Edges } from '../../scene/bounds.js';
import type { ColorStep, Filter, Rgba, Step } from './css/filter.js';
import { dilation, gaussian, type Taps } from './taps.js';

/** A picture is halved until its blur is under this many texels, so no radius needs more taps than that. */
const WIDEST_BLUR = 3.5;
/** A narrower one moves no pixel by a level. */
const NARROWEST_BLUR = 0.25;

/** Where a plane's pixels are kept. */
export const enum Store {
  /** The stores below this are scratch: one to read, one to write, and one for what a shadow goes under. */
  Input = 3,
  Output,
}

/** Whole texels, counted from the sprite's origin so that no grid shifts as the contents move. All around is clear. */
export class Plane extends Bounds {
  store: Store | number = Store.Input;

  get width(): number {
    return this.right - this.left;
  }

  get height(): number {
    return this.bottom - this.top;
  }
}

/** Samples bilinearly, at `(centre − shift) × scale`. */
export interface Resample {
  readonly kind: 'resample';
  readonly scaleX: number;
  readonly scaleY: number;
  readonly shiftX: number;
  readonly shiftY: number;
}

/** Adds up its weighted taps, or keeps the largest. */
export interface Gather {
  readonly kind: 'sum' | 'max';
  readonly taps: Taps;
  /** Set if this pass and the next are a blur of this one radius, across and then down. */
  readonly roundBlur?: number;
}

export type Operation =
  | Resample
  | ColorStep
  | Gather
  /** Puts `front` over this colour, which takes the alpha of the pass's source. */
  | { readonly kind: 'underlay'; readonly front: Plane; readonly color: Rgba };

export interface Pass {
  readonly operation: Operation;
  readonly from: Plane;
  readonly to: Plane;
  /** The texels that it reads, which may reach outside `from`. */
  readonly reads: Plane;
}

/** Where a resampling pass's first texel samples, in texels from the centre of the first that it reads. */
export const firstSampleX = ({ to, reads }: Pass, { scaleX, shiftX }: Resample): number =>
  (to.left + 0.5 - shiftX) * scaleX - 0.5 - reads.left;
export const firstSampleY = ({ to, reads }: Pass, { scaleY, shiftY }: Resample): number =>
  (to.top + 0.5 - shiftY) * scaleY - 0.5 - reads.top;

export class Plan {
  readonly passes: Pass[] = [];
  readonly input: Plane;
  output: Plane;
  /** Pixels of the input for a texel of the output. A last blur stays small, and is enlarged as it is drawn. */
  shrinkX = 1;
  shrinkY = 1;
  /** The pixels in which the output is right: all that were wanted, and for ever on a side where nothing was cut. */
  readonly valid = new Bounds();
  /** What the step being planned started from. */
  #front: Plane;

  /** The scales are pixels for a unit of the sprite. `input` and `wanted` are in whole pixels. */
  constructor(
    readonly filter: Filter,
    readonly scaleX: number,
    readonly scaleY: number,
    input: Edges,
    wanted: Edges,
  ) {
    this.input = this.output = this.#front = new Plane().copy(input);
    for (const step of filter.steps) this.#addStep(step);
    if (this.passes.length === 0) this.#resample(1, 1);
    this.output.store = Store.Output;
    this.#cutTo(wanted);
  }

  #addStep(step: Step): void {
    const { scaleX, scaleY } = this;
    this.#enlarge();
    const front = this.output;
    this.#front = front;
    if (step.kind === 'color') this.#add(step);
    else if (step.kind === 'blur') this.#blur(step.radiusX * scaleX, step.radiusY * scaleY);
    else {
      if (step.kind === 'shadow') {
        this.#blur(step.radius * scaleX, step.radius * scaleY);
        this.#enlarge(step.x * scaleX, step.y * scaleY);
      } else
        for (const taps of dilation(step.width * scaleX, step.width * scaleY))
          this.#gather({ kind: 'max', taps });
      this.#add({ kind: 'underlay', front, color: step.color }).include(front);
    }
  }

  #blur(sigmaX: number, sigmaY: number): void {
    for (;;) {
      const across = sigmaX >= WIDEST_BLUR * this.shrinkX ? 2 : 1;
      const down = sigmaY >= WIDEST_BLUR * this.shrinkY ? 2 : 1;
      if (across * down === 1) break;
      this.#resample(across, down);
      this.shrinkX *= across;
      this.shrinkY *= down;
    }
    const x = sigmaLeft(sigmaX, this.shrinkX);
    const y = sigmaLeft(sigmaY, this.shrinkY);
    const roundBlur = y > NARROWEST_BLUR && Math.abs(x / y - 1) < 0.05 ? x : undefined;
    if (x > NARROWEST_BLUR) this.#gather({ kind: 'sum', taps: gaussian(x, false), roundBlur });
    if (y > NARROWEST_BLUR) this.#gather({ kind: 'sum', taps: gaussian(y, true) });
  }

  /** Back to a texel for each pixel. */
  #enlarge(shiftX = 0, shiftY = 0): void {
    if (this.shrinkX * this.shrinkY > 1 || shiftX || shiftY)
      this.#resample(1 / this.shrinkX, 1 / this.shrinkY, shiftX, shiftY);
    this.shrinkX = this.shrinkY = 1;
  }

  #resample(scaleX: number, scaleY: number, shiftX = 0, shiftY = 0): void {
    const plane = this.#add({ kind: 'resample', scaleX, scaleY, shiftX, shiftY });
    plane.left = Math.floor((plane.left - 0.5) / scaleX + shiftX + 0.5);
    plane.top = Math.floor((plane.top - 0.5) / scaleY + shiftY + 0.5);
    plane.right = Math.ceil((plane.right + 0.5) / scaleX + shiftX - 0.5);
    plane.bottom = Math.ceil((plane.bottom + 0.5) / scaleY + shiftY - 0.5);
  }

  #gather(gather: Gather): void {
    padByTaps(this.#add(gather), gather.taps);
  }

  /** Gives the pass's plane, as yet the size of the one before. */
  #add(operation: Operation): Plane {
    const from = this.output;
    const to = new Plane().copy(from);
    to.store = 0;
    while (to.store === from.store || to.store === this.#front.store) to.store++;
    this.passes.push({ operation, from, to, reads: new Plane() });
    this.output = to;
    return to;
  }

  /** From the last pass to the first, cuts each plane to what is read of it. */
  #cutTo({ left, top, right, bottom }: Edges): void {
    const { output, shrinkX, shrinkY, valid } = this;
    // With a texel to spare for sampling.
    const shown = new Bounds().copy({
      left: Math.floor(left / shrinkX) - 1,
      top: Math.floor(top / shrinkY) - 1,
      right: Math.ceil(right / shrinkX) + 1,
      bottom: Math.ceil(bottom / shrinkY) + 1,
    });
    valid.left = output.left < shown.left ? left : -Infinity;
    valid.top = output.top < shown.top ? top : -Infinity;
    valid.right = output.right > shown.right ? right : Infinity;
    valid.bottom = output.bottom > shown.bottom ? bottom : Infinity;

    const needs = new Map([[output, shown]]);
    const need = (plane: Plane, area: Edges): unknown =>
      needs.set(plane, (needs.get(plane) ?? new Bounds()).include(area));
    for (let index = this.passes.length - 1; index >= 0; index--) {
      const pass = this.passes[index];
      const { operation, from, to } = pass;
      to.cutTo(needs.get(to) as Bounds);
      to.right = Math.max(to.right, to.left + 1);
      to.bottom = Math.max(to.bottom, to.top + 1);
      need(from, findReads(pass));
      if (operation.kind === 'underlay') need(operation.front, to);
    }
  }
}

/** In texels, less what shrinking by a box and enlarging by a tent blur by themselves. */
function sigmaLeft(sigma: number, shrink: number): number {
  const variance = shrink > 1 ? (shrink * shrink - 1) / 12 + (shrink * shrink) / 6 : 0;
  return Math.sqrt(sigma * sigma - variance) / shrink;
}

function padByTaps(plane: Plane, taps: Taps): void {
  let across = 0;
  let down = 0;
  for (let at = 0; at < taps.length; at += 3) {
    across = Math.max(across, Math.abs(taps[at]));
    down = Math.max(down, Math.abs(taps[at + 1]));
  }
  plane.pad(across, down);
}

function findReads({ operation, to, reads }: Pass): Plane {
  reads.copy(to);
  if ('taps' in operation) padByTaps(reads, operation.taps);
  else if (operation.kind === 'resample') {
    const { scaleX, scaleY, shiftX, shiftY } = operation;
    reads.left = Math.floor((to.left + 0.5 - shiftX) * scaleX - 0.5);
    reads.top = Math.floor((to.top + 0.5 - shiftY) * scaleY - 0.5);
    reads.right = Math.floor((to.right - 0.5 - shiftX) * scaleX - 0.5) + 2;
    reads.bottom = Math.floor((to.bottom - 0.5 - shiftY) * scaleY - 0.5) + 2;
  }
  return reads;
}
