import type { DrawList } from '../draw-list.js';
import { GL } from './constants.js';

/** In floats, four to a texel. */
const enum Size {
  Entry = 8,
  Row = 4096,
}

/** Makes a texture on the given unit, and leaves it bound there. */
export function createTexture(gl: WebGL2RenderingContext, unit: number, filter: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.activeTexture(GL.TEXTURE0 + unit);
  gl.bindTexture(GL.TEXTURE_2D, texture);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, GL.CLAMP_TO_EDGE);
  gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, GL.CLAMP_TO_EDGE);
  return texture;
}

/** The entry being put, rounded as a table holds it. */
const entry = new Float32Array(Size.Entry);

/** Numbers that shaders look up by index, in a float texture. An entry is four values, a link, a point and a flag. */
export class Table {
  #floats = new Float32Array(0);
  /** For each row, where the floats that have changed start and end. The end is 0 if none has. */
  #starts = new Int32Array(0);
  #ends = new Int32Array(0);
  #uploadedRows = 0;
  readonly #gl: WebGL2RenderingContext;
  readonly #unit: number;

  constructor(gl: WebGL2RenderingContext, unit: number) {
    this.#gl = gl;
    this.#unit = unit;
    createTexture(gl, unit, GL.NEAREST);
    this.#grow(1);
  }

  put(index: number, a: number, b: number, c: number, d: number, link: number, x = 0, y = 0, flag = 0): void {
    entry[0] = a;
    entry[1] = b;
    entry[2] = c;
    entry[3] = d;
    entry[4] = link;
    entry[5] = x;
    entry[6] = y;
    entry[7] = flag;
    this.#store(index * Size.Entry);
  }

  /** Uploads what has changed. */
  upload(): void {
    const gl = this.#gl;
    const floats = this.#floats;
    const rows = this.#ends.length;
    if (rows !== this.#uploadedRows) {
      this.#uploadedRows = rows;
      this.#ends.fill(0);
      gl.activeTexture(GL.TEXTURE0 + this.#unit);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, Size.Row / 4, rows, 0, GL.RGBA, GL.FLOAT, floats);
    }
    for (let row = 0; row < rows; row++) {
      const start = this.#starts[row];
      const texels = (this.#ends[row] - start) / 4;
      if (texels <= 0) continue;
      this.#ends[row] = 0;
      gl.activeTexture(GL.TEXTURE0 + this.#unit);
      gl.texSubImage2D(
        GL.TEXTURE_2D,
        0,
        (start % Size.Row) / 4,
        row,
        texels,
        1,
        GL.RGBA,
        GL.FLOAT,
        floats,
        start,
      );
    }
  }

  #store(at: number): void {
    const row = Math.floor(at / Size.Row);
    if (row >= this.#ends.length) this.#grow(Math.ceil(row * 1.5));
    let same = 0;
    while (same < Size.Entry && this.#floats[at + same] === entry[same]) same++;
    if (same === Size.Entry) return;
    this.#floats.set(entry, at);
    this.#starts[row] = this.#ends[row] ? Math.min(this.#starts[row], at) : at;
    this.#ends[row] = Math.max(this.#ends[row], at + Size.Entry);
  }

  #grow(rows: number): void {
    const floats = new Float32Array(rows * Size.Row);
    floats.set(this.#floats);
    this.#floats = floats;
    this.#starts = new Int32Array(rows);
    this.#ends = new Int32Array(rows);
  }
}

/**
 * Each clip's box, linked to a chain of the inverse matrices of its turned clips. Links count texels. A flagged matrix
 * has its rounding in the next entry.
 */
export function putClips(table: Table, { clips }: DrawList): void {
  let end = clips.length;
  for (let index = 1; index < clips.length; index++) {
    const clip = clips[index];
    if (!clip) continue;
    let link = 0;
    for (let turned = clip.turned; turned; turned = turned.parent) {
      const { a, b, c, d, x, y, rounding } = turned;
      const area = a * d - b * c;
      table.put(end, d / area, -b / area, -c / area, a / area, link, x, y, rounding ? 1 : 0);
      link = 2 * end++;
      if (rounding)
        table.put(end++, rounding.halfWidth, rounding.halfHeight, rounding.radiusX, rounding.radiusY, 0);
    }
    table.put(index, clip.left, clip.top, clip.right, clip.bottom, link);
  }
}
