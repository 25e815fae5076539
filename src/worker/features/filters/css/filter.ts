import { Bounds } from '../../../scene/bounds.js';
import type { Node } from '../../../scene/node.js';
import { addEdges, type Reaching } from '../../../scene/placement.js';
import { isIdentity, matrixOf } from './color-matrices.js';
import { clamped, type FilterFunction, IDENTITIES, serialize } from './functions.js';

/** A blur is cut off this many standard deviations out. */
export const BLUR_REACH = 3;

/** Premultiplied, from 0 to 1. */
export type Rgba = readonly number[];

export interface ColorStep {
  readonly kind: 'color';
  readonly functions: readonly FilterFunction[];
  /** One for each function. */
  readonly matrices: Float32Array;
}

/** Lengths are in the sprite's units, and a radius is a standard deviation. */
export type Step =
  | ColorStep
  | { readonly kind: 'blur'; readonly radiusX: number; readonly radiusY: number }
  | {
      readonly kind: 'shadow';
      readonly x: number;
      readonly y: number;
      readonly radius: number;
      readonly color: Rgba;
    }
  | { readonly kind: 'outline'; readonly width: number; readonly color: Rgba };

/** What a node keeps of its `filter`. It never changes. */
export class Filter implements Reaching {
  /** Without the functions that change nothing, and with neighbouring colour functions as one. */
  readonly steps: Step[] = [];
  readonly reach = new Bounds().copy({ left: 0, top: 0, right: 0, bottom: 0 });
  #canonical: string | undefined;

  constructor(
    readonly functions: readonly FilterFunction[],
    /** As it was written, unless a tween made it. */
    readonly text?: string,
  ) {
    for (const each of functions) this.#add(each);
  }

  /** The same for equal filters. */
  get canonical(): string {
    this.#canonical ??= serialize(this.functions);
    return this.#canonical;
  }

  get onlyRecolors(): boolean {
    return this.steps.length === 1 && this.steps[0].kind === 'color';
  }

  #add(next: FilterFunction): void {
    const { steps, reach } = this;
    const { name, values } = next;
    if (name === 'blur') {
      const [radiusX, radiusY] = values;
      if (radiusX + radiusY === 0) return;
      steps.push({ kind: 'blur', radiusX, radiusY });
      reach.pad(radiusX * BLUR_REACH, radiusY * BLUR_REACH);
    } else if (name === 'drop-shadow') {
      const [x, y, radius, ...color] = values;
      if (color[3] === 0) return;
      steps.push({ kind: 'shadow', x, y, radius, color });
      const shadow = new Bounds().copy(reach).pad(radius * BLUR_REACH, radius * BLUR_REACH);
      reach.include(addEdges(shadow, { left: x, top: y, right: x, bottom: y }));
    } else if (name === 'outline') {
      const [width, ...color] = values;
      if (width * color[3] === 0) return;
      steps.push({ kind: 'outline', width, color });
      reach.pad(width, width);
    } else if (!isIdentity(matrixOf(next))) {
      const before = steps.at(-1)?.kind === 'color' ? (steps.pop() as ColorStep).functions : [];
      const functions = [...before, next];
      steps.push({ kind: 'color', functions, matrices: Float32Array.from(functions.flatMap(matrixOf)) });
    }
  }
}

export const NO_FILTER = new Filter([]);

export const filterOf = ({ extras }: Node): Filter => (extras.filter as Filter | null) ?? NO_FILTER;

/** As in CSS: function by function, with the shorter list made up by identities. Lists that differ swap half way. */
export function mixFilters(from: Filter, to: Filter): (progress: number) => Filter {
  const longer = from.functions.length > to.functions.length ? from : to;
  const shorter = longer === to ? from : to;
  if (shorter.functions.some(({ name }, at) => name !== longer.functions[at].name))
    return (progress) => (progress < 0.5 ? from : to);
  return (progress) => {
    const mixed = longer.functions.map(({ name }, at) => {
      const start: readonly number[] = from.functions[at]?.values ?? IDENTITIES[name];
      const end: readonly number[] = to.functions[at]?.values ?? IDENTITIES[name];
      const values = start.map((value, index) => value + (end[index] - value) * progress);
      return clamped(name, values);
    });
    return new Filter(mixed);
  };
}
