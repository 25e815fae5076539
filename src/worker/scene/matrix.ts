import type { Box } from './geometry.js';

/** An affine transform. A point (u, v) lands on (a·u + c·v + x, b·u + d·v + y). */
export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  x = 0;
  y = 0;

  set(a: number, b: number, c: number, d: number, x: number, y: number): this {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.x = x;
    this.y = y;
    return this;
  }

  /** Unlike `set`, it boxes no number. */
  copy(other: Matrix): this {
    return this.multiply(IDENTITY, other);
  }

  /** Makes the unit square land where this rectangle did. */
  stretchOver({ left, top, width, height }: Box): this {
    this.x += this.a * left + this.c * top;
    this.y += this.b * left + this.d * top;
    this.a *= width;
    this.b *= width;
    this.c *= height;
    this.d *= height;
    return this;
  }

  /** Becomes `inner` followed by `outer`. Either may be this matrix. */
  multiply(outer: Matrix, inner: Matrix): this {
    const { a, b, c, d, x, y } = outer;
    const { a: ia, b: ib, c: ic, d: id, x: ix, y: iy } = inner;
    this.a = a * ia + c * ib;
    this.b = b * ia + d * ib;
    this.c = a * ic + c * id;
    this.d = b * ic + d * id;
    this.x = a * ix + c * iy + x;
    this.y = b * ix + d * iy + y;
    return this;
  }

  /** A flat matrix has no inverse, and turns into one that is not finite. */
  invert(): this {
    const { a, b, c, d, x, y } = this;
    const scale = 1 / (a * d - b * c);
    this.a = d * scale;
    this.b = -b * scale;
    this.c = -c * scale;
    this.d = a * scale;
    this.x = (c * y - d * x) * scale;
    this.y = (b * x - a * y) * scale;
    return this;
  }

  apply(u: number, v: number): { x: number; y: number } {
    return { x: this.a * u + this.c * v + this.x, y: this.b * u + this.d * v + this.y };
  }
}

export const IDENTITY = new Matrix();
