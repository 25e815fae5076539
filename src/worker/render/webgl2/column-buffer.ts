import { Column } from '../../../shared/props.js';
import type { Columns } from '../draw-list.js';
import { GL } from './constants.js';
import { createInstancedArray } from './instances.js';

/** The column of each of the shader's attributes. */
const ATTRIBUTES = [Column.X, Column.Y, Column.Rotation, Column.Image];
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

/** The GPU's copy of the columns of a batch, one after the other. */
export class ColumnBuffer {
  readonly #gl: WebGL2RenderingContext;
  readonly #buffer: WebGLBuffer;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #versions: number[] = [];
  #count = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
    this.#vertexArray = createInstancedArray(gl, ATTRIBUTES.length);
  }

  /** Uploads the columns that changed. */
  update({ count, columns, masks, versions }: Columns): void {
    const gl = this.#gl;
    gl.bindBuffer(GL.ARRAY_BUFFER, this.#buffer);
    if (count !== this.#count) gl.bufferData(GL.ARRAY_BUFFER, count * ATTRIBUTES.length * 4, GL.DYNAMIC_DRAW);
    this.#count = count;
    piece ??= new Float32Array(PIECE);
    for (let attribute = 0; attribute < ATTRIBUTES.length; attribute++) {
      const column = ATTRIBUTES[attribute];
      if (this.#versions[attribute] === versions[column]) continue;
      this.#versions[attribute] = versions[column];
      for (let start = 0; start < count; start += PIECE) {
        const length = Math.min(PIECE, count - start);
        const numbers = masks[column] ? columns[column].subarray(start, start + length) : columns[column];
        if (column === Column.Rotation) toTurns(piece, numbers);
        else piece.set(numbers);
        if (!masks[column]) piece.fill(piece[0]);
        gl.bufferSubData(GL.ARRAY_BUFFER, (attribute * count + start) * 4, piece, 0, length);
      }
    }
  }

  draw(): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(GL.ARRAY_BUFFER, this.#buffer);
    for (let attribute = 0; attribute < ATTRIBUTES.length; attribute++)
      gl.vertexAttribPointer(attribute, 1, GL.FLOAT, false, 0, attribute * this.#count * 4);
    gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, this.#count);
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.#buffer);
    this.#gl.deleteVertexArray(this.#vertexArray);
  }
}
