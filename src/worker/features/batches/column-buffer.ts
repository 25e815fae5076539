import { Column } from '../../../shared/props.js';
import type { Copies } from '../../render/draw-list.js';
import { GL } from '../../render/webgl2/constants.js';

/** The column of each of the shader's attributes. */
const ROWS = [Column.X, Column.Y, Column.Rotation, Column.Image];
/** Columns become float32 a piece at a time, through an array small enough to stay in the cache. */
const PIECE = 1 << 15;
let piece: Float32Array | undefined;

/** Leaves out whole turns while the angles are still doubles, so that float32 is exact enough for any of them. */
function toTurns(turns: Float32Array, radians: Float64Array): void {
  for (let i = 0; i < radians.length; i++) {
    const all = radians[i] * (0.5 / Math.PI);
    turns[i] = all - Math.floor(all + 0.5);
  }
}

/** The GPU's copy of the columns of some `Copies`, one after the other. */
export class ColumnBuffer {
  readonly #gl: WebGL2RenderingContext;
  readonly #buffer: WebGLBuffer;
  readonly #versions: number[] = [];
  #count = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
  }

  /** Uploads the columns that changed. */
  update({ count, columns, masks, versions }: Copies): void {
    const gl = this.#gl;
    gl.bindBuffer(GL.ARRAY_BUFFER, this.#buffer);
    if (count !== this.#count) gl.bufferData(GL.ARRAY_BUFFER, count * ROWS.length * 4, GL.DYNAMIC_DRAW);
    this.#count = count;
    piece ??= new Float32Array(PIECE);
    for (let attribute = 0; attribute < ROWS.length; attribute++) {
      const row = ROWS[attribute];
      if (this.#versions[attribute] === versions[row]) continue;
      this.#versions[attribute] = versions[row];
      for (let start = 0; start < count; start += PIECE) {
        const length = Math.min(PIECE, count - start);
        const numbers = masks[row] ? columns[row].subarray(start, start + length) : columns[row];
        if (row === Column.Rotation) toTurns(piece, numbers);
        else piece.set(numbers);
        if (!masks[row]) piece.fill(piece[0]);
        gl.bufferSubData(GL.ARRAY_BUFFER, (attribute * count + start) * 4, piece, 0, length);
      }
    }
  }

  draw(): void {
    const gl = this.#gl;
    gl.bindBuffer(GL.ARRAY_BUFFER, this.#buffer);
    for (let attribute = 0; attribute < ROWS.length; attribute++)
      gl.vertexAttribPointer(attribute, 1, GL.FLOAT, false, 0, attribute * this.#count * 4);
    // Items have three attributes, which are always on.
    gl.enableVertexAttribArray(3);
    gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, this.#count);
    gl.disableVertexAttribArray(3);
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.#buffer);
  }
}
