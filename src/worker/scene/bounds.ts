/** The edges of an upright rectangle. */
export type Edges = Record<'left' | 'top' | 'right' | 'bottom', number>;

/** An upright rectangle around something. A new one is around nothing. */
export class Bounds implements Edges {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  /** True too if an edge is NaN. */
  get empty(): boolean {
    return !(this.left < this.right && this.top < this.bottom);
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

  cutTo({ left, top, right, bottom }: Edges): this {
    this.left = Math.max(this.left, left);
    this.top = Math.max(this.top, top);
    this.right = Math.min(this.right, right);
    this.bottom = Math.min(this.bottom, bottom);
    return this;
  }
}
