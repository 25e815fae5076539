import { Matrix } from '../../scene/matrix.js';
import type { Silhouette } from './mesh-entry.js';
import { type Ribbon, Section } from './ribbon.js';

type Context = OffscreenCanvasRenderingContext2D;

/** A stretch whose headings are all within this angle cannot cross itself. */
const LONGEST_TURN = 0.9 * Math.PI;

/** A ribbon of one colour as a path, all of whose parts wind clockwise so that none cancels another. */
export class RibbonSilhouette implements Silhouette {
  /** From the ribbon's space to device pixels. */
  readonly matrix = new Matrix();
  readonly #ribbon: Ribbon;

  constructor(ribbon: Ribbon) {
    this.#ribbon = ribbon;
  }

  fill(context: Context, showsOverlaps: boolean): void {
    const { sections, length } = this.#ribbon;
    const { a, b, c, d, x, y } = this.matrix;
    context.setTransform(a, b, c, d, x, y);
    context.beginPath();
    let start = 0;
    let least = sections[Section.Heading];
    let most = least;
    for (let at = Section.Size; at < length; at += Section.Size) {
      const before = at - Section.Size;
      const heading = sections[at + Section.Heading];
      least = Math.min(least, heading);
      most = Math.max(most, heading);
      if (showsOverlaps && most - least > LONGEST_TURN) {
        this.#outline(context, start, before);
        context.fill();
        context.beginPath();
        start = before;
        least = most = heading;
      }
      if (this.#advances(before, Section.LeftX) && this.#advances(before, Section.RightX)) continue;
      // An outline would wind backwards on the inside of this turn.
      this.#outline(context, start, before);
      this.#fan(context, before, Section.LeftX);
      this.#fan(context, before, Section.RightX);
      start = at;
    }
    this.#outline(context, start, length - Section.Size);
    context.fill();
  }

  /** The x, or with an `axis` of 1 the y, of a section's end. */
  #edge(at: number, side: Section, axis: number): number {
    const { sections, halfWidth } = this.#ribbon;
    return sections[at + axis] + sections[at + side + axis] * halfWidth * sections[at + Section.Life];
  }

  /** Whether an edge goes forwards from the section at `at` to the next. */
  #advances(at: number, side: Section): boolean {
    const heading = this.#ribbon.sections[at + Section.Heading];
    const across = this.#edge(at + Section.Size, side, 0) - this.#edge(at, side, 0);
    const down = this.#edge(at + Section.Size, side, 1) - this.#edge(at, side, 1);
    return across * Math.cos(heading) + down * Math.sin(heading) > -1e-6;
  }

  #outline(context: Context, first: number, last: number): void {
    if (first === last) return;
    context.moveTo(this.#edge(first, Section.RightX, 0), this.#edge(first, Section.RightX, 1));
    for (let at = first; at <= last; at += Section.Size)
      context.lineTo(this.#edge(at, Section.LeftX, 0), this.#edge(at, Section.LeftX, 1));
    for (let at = last; at > first; at -= Section.Size)
      context.lineTo(this.#edge(at, Section.RightX, 0), this.#edge(at, Section.RightX, 1));
  }

  /** The two triangles between the centre line and one edge, from the section at `at` to the next. */
  #fan(context: Context, at: number, side: Section): void {
    const { sections } = this.#ribbon;
    const next = at + Section.Size;
    const x = sections[at + Section.X];
    const y = sections[at + Section.Y];
    const farX = this.#edge(next, side, 0);
    const farY = this.#edge(next, side, 1);
    for (let half = 0; half < 2; half++) {
      const nearX = half ? sections[next + Section.X] : this.#edge(at, side, 0);
      const nearY = half ? sections[next + Section.Y] : this.#edge(at, side, 1);
      const isClockwise = (nearX - x) * (farY - y) > (farX - x) * (nearY - y);
      context.moveTo(x, y);
      if (isClockwise) context.lineTo(nearX, nearY);
      context.lineTo(farX, farY);
      if (!isClockwise) context.lineTo(nearX, nearY);
    }
  }
}
