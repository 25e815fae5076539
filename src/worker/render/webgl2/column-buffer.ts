import { Column } from '../../../shared/props.js';
import type { Columns } from '../draw-list.js';
import { GL } from './constants.js';
import { createInstancedArray, VertexBuffer } from './vertex-buffer.js';

/** Columns that can give their numbers as they were set, which spares float32 a trip through doubles. */
export interface StoredColumns extends Columns {
  stored(column: Column): Float32Array | Float64Array;
}

/** The column of each of the shader's attributes. */
const ATTRIBUTES = [Column.X, Column.Y, Column.Rotation, Column.Image];
/** Columns become float32 a piece at a time, through an array small enough to stay in the cache. */
const PIECE = 1 << 15;
let piece: Float32Array | undefined;

/** Leaves out whole turns while the angles are still doubles, so that float32 is exact enough for any of them. */
function toTurns(
  turns: Float32Array,
  radians: Float32Array | Float64Array,
  start: number,
  length: number,
): void {
  for (let i = 0; i < length; i++) {
    const all = radians[start + i] * (0.5 / Math.PI);
    turns[i] = all - Math.floor(all + 0.5);
  }
}

function toSingles(singles: Float32Array, doubles: Float64Array, start: number, length: number): void {
  for (let i = 0; i < length; i++) singles[i] = doubles[start + i];
}

/** The GPU's copy of the columns of a batch. */
export class ColumnBuffer {
  readonly #gl: WebGL2RenderingContext;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #buffers: VertexBuffer[];
  readonly #versions: number[] = [];
  #count = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#vertexArray = createInstancedArray(gl, ATTRIBUTES.length);
    this.#buffers = ATTRIBUTES.map((_, attribute) => {
      const buffer = new VertexBuffer(gl);
      gl.vertexAttribPointer(attribute, 1, GL.FLOAT, false, 0, 0);
      return buffer;
    });
  }

  /** Uploads the columns that changed. */
  update(items: StoredColumns): void {
    this.#count = items.count;
    for (let attribute = 0; attribute < ATTRIBUTES.length; attribute++) {
      const column = ATTRIBUTES[attribute];
      const changed = this.#versions[attribute] !== items.versions[column];
      this.#versions[attribute] = items.versions[column];
      if (!this.#buffers[attribute].keep(items.count * 4, changed) || changed) this.#upload(items, column);
    }
  }

  draw(): void {
    this.#gl.bindVertexArray(this.#vertexArray);
    this.#gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, this.#count);
  }

  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
    this.#gl.deleteVertexArray(this.#vertexArray);
  }

  #upload(items: StoredColumns, column: Column): void {
    const { count, masks } = items;
    const numbers = items.stored(column);
    if (column !== Column.Rotation && numbers instanceof Float32Array) {
      this.#gl.bufferSubData(GL.ARRAY_BUFFER, 0, numbers, 0, count);
      return;
    }
    piece ??= new Float32Array(PIECE);
    for (let start = 0; start < count; start += PIECE) {
      const length = Math.min(PIECE, count - start);
      const from = start & masks[column];
      const distinct = masks[column] ? length : 1;
      if (column === Column.Rotation) toTurns(piece, numbers, from, distinct);
      else toSingles(piece, numbers as Float64Array, from, distinct);
      piece.fill(piece[0], distinct, length);
      this.#gl.bufferSubData(GL.ARRAY_BUFFER, start * 4, piece, 0, length);
    }
  }
}
