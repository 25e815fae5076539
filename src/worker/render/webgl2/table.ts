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

/** Numbers that shaders look up by index, in a float texture. An entry is four values, a link and a point. */
export class Table {
  #floats = new Float32Array(0);
  #changed = true;
  readonly #gl: WebGL2RenderingContext;
  readonly #unit: number;

  constructor(gl: WebGL2RenderingContext, unit: number) {
    this.#gl = gl;
    this.#unit = unit;
    createTexture(gl, unit, GL.NEAREST);
  }

  put(index: number, a: number, b: number, c: number, d: number, link: number, x = 0, y = 0): void {
    let floats = this.#floats;
    let at = index * Size.Entry;
    if (at >= floats.length) {
      floats = new Float32Array(Math.ceil((at * 1.5 + 1) / Size.Row) * Size.Row);
      floats.set(this.#floats);
      this.#floats = floats;
    }
    floats[at++] = a;
    floats[at++] = b;
    floats[at++] = c;
    floats[at++] = d;
    floats[at++] = link;
    floats[at++] = x;
    floats[at] = y;
    this.#changed = true;
  }

  upload(): void {
    if (!this.#changed) return;
    this.#changed = false;
    const gl = this.#gl;
    const rows = this.#floats.length / Size.Row;
    gl.activeTexture(GL.TEXTURE0 + this.#unit);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA32F, Size.Row / 4, rows, 0, GL.RGBA, GL.FLOAT, this.#floats);
  }
}

/** Each clip's box, linked to a chain of the inverse matrices of its turned clips. Links count texels. */
export function putClips(table: Table, { clips }: DrawList): void {
  let end = clips.length;
  for (let index = 1; index < clips.length; index++) {
    const clip = clips[index];
    if (!clip) continue;
    let link = 0;
    for (let turned = clip.turned; turned; turned = turned.parent) {
      const { a, b, c, d, x, y } = turned;
      const area = a * d - b * c;
      table.put(end, d / area, -b / area, -c / area, a / area, link, x, y);
      link = 2 * end++;
    }
    table.put(index, clip.left, clip.top, clip.right, clip.bottom, link);
  }
}
