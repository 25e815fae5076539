import type { DrawList } from '../draw-list.js';

export const enum Entry {
  /** Two texels. */
  Floats = 8,
  /** Where the second texel starts. */
  Link = 4,
  PerRow = 512,
}

/** Makes a texture on the given unit, and leaves it bound there. */
export function createTexture(gl: WebGL2RenderingContext, unit: number, filter: number): WebGLTexture {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Numbers that shaders look up by index, in a float texture. An entry is four values, a link and a point. */
export class Table {
  floats = new Float32Array(0);
  #changed = true;
  readonly #gl: WebGL2RenderingContext;
  readonly #unit: number;

  constructor(gl: WebGL2RenderingContext, unit: number) {
    this.#gl = gl;
    this.#unit = unit;
    createTexture(gl, unit, gl.NEAREST);
  }

  reserve(entries: number): void {
    if (entries * Entry.Floats <= this.floats.length) return;
    const floats = new Float32Array(Math.ceil((entries * 1.5) / Entry.PerRow) * Entry.PerRow * Entry.Floats);
    floats.set(this.floats);
    this.floats = floats;
  }

  put(index: number, a: number, b: number, c: number, d: number, link: number, x = 0, y = 0): void {
    this.reserve(index + 1);
    const { floats } = this;
    let at = index * Entry.Floats;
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
    const rows = this.floats.length / (Entry.PerRow * Entry.Floats);
    gl.activeTexture(gl.TEXTURE0 + this.#unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, Entry.PerRow * 2, rows, 0, gl.RGBA, gl.FLOAT, this.floats);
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
