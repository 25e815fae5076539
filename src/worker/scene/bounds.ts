import type { Matrix } from './matrix.js';

/** The edges of an upright rectangle. */
export type Edges = Record<'left' | 'top' | 'right' | 'bottom', number>;

export const EVERYWHERE: Edges = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
export const UNIT_SQUARE: Edges = { left: 0, top: 0, right: 1, bottom: 1 };

/** Snapping to pixels and smoothed edges reach no farther than this. */
export const FRINGE = 2;

/** An upright rectangle around something. A new one is around nothing, and a NaN edge may be anywhere. */
export class Bounds implements Edges {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  /** Infinite sums may have left NaN. */
  get endless(): boolean {
    return !(this.left > this.right || this.right - this.left + this.bottom - this.top < Infinity);
  }

  /** True too if an edge is NaN. */
  get empty(): boolean {
    return !(this.left < this.right && this.top < this.bottom);
  }

  get area(): number {
    return (this.right - this.left) * (this.bottom - this.top);
  }

  contains({ left, top, right, bottom }: Edges): boolean {
    return this.left <= left && this.top <= top && this.right >= right && this.bottom >= bottom;
  }

  clear(): this {
    this.left = this.top = Infinity;
    this.right = this.bottom = -Infinity;
    return this;
  }

  copy({ left, top, right, bottom }: Edges): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return this;
  }

  include({ left, top, right, bottom }: Edges): this {
    this.left = Math.min(this.left, left);
    this.top = Math.min(this.top, top);
    this.right = Math.max(this.right, right);
    this.bottom = Math.max(this.bottom, bottom);
    return this;
  }

  /** Includes the rectangle as the matrix places it. */
  includeUnder({ a, b, c, d, x, y }: Matrix, { left, top, right, bottom }: Edges): this {
    if (left > right) return this;
    this.left = Math.min(this.left, x + Math.min(a * left, a * right) + Math.min(c * top, c * bottom));
    this.top = Math.min(this.top, y + Math.min(b * left, b * right) + Math.min(d * top, d * bottom));
    this.right = Math.max(this.right, x + Math.max(a * left, a * right) + Math.max(c * top, c * bottom));
    this.bottom = Math.max(this.bottom, y + Math.max(b * left, b * right) + Math.max(d * top, d * bottom));
    return this;
  }

  /** True only if they are surely apart, by more than snapping to pixels, smoothed edges and rounding can bridge. */
  isFarFrom({ left, top, right, bottom }: Edges): boolean {
    if (this.left > this.right) return true;
    const margin = FRINGE + (this.right - this.left + this.bottom - this.top) / 1000;
    return (
      this.left - margin > right ||
      this.top - margin > bottom ||
      this.right + margin < left ||
      this.bottom + margin < top
    );
  }

  pad(across: number, down: number): this {
    this.left -= across;
    this.top -= down;
    this.right += across;
    this.bottom += down;
    return this;
  }

  cutTo({ left, top, right, bottom }: Edges): this {
    this.left = Math.max(this.left, left);
    this.top = Math.max(this.top, top);
    this.right = Math.min(this.right, right);
    this.bottom = Math.min(this.bottom, bottom);
    return this;
  }
}
