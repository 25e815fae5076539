import { type DrawList, Item, ShapeWord } from '../draw-list.js';
import { GL } from './constants.js';
import type { Device } from './device.js';
import { type DrawCall, DrawCalls } from './draw-calls.js';
import { createInstancedArray, VertexBuffer } from './vertex-buffer.js';

const ITEM_BYTES = Item.Words * 4;
/** Three for an item, and three for the slot after it. */
const ATTRIBUTE_COUNT = 6;
/** Past this many ranges, one upload of all that they span costs less than one each. */
const MOST_UPLOADS = 64;

/** The GPU's copy of a draw list, word for word, and its division into draw calls. */
export class Instances {
  readonly division: DrawCalls;
  readonly #gl: WebGL2RenderingContext;
  readonly #buffer: VertexBuffer;
  readonly #vertexArray: WebGLVertexArrayObject;
  #pointedAt = -1;

  constructor({ gl, textures, handlers }: Device) {
    this.#gl = gl;
    this.#buffer = new VertexBuffer(gl);
    this.#vertexArray = createInstancedArray(gl, ATTRIBUTE_COUNT);
    this.division = new DrawCalls(textures, handlers);
  }

  /** Takes in the list's changes. */
  update(list: DrawList): void {
    const { words, count, ranges, rangeCount } = list;
    let rewritten = 0;
    for (let at = 0; at < rangeCount * 2; at += 2) rewritten += ranges[at + 1] - ranges[at];
    // The last item has a slot after it too.
    if (this.#buffer.keep(words.byteLength + ITEM_BYTES, rewritten * 2 > count)) {
      const step = rangeCount > MOST_UPLOADS ? rangeCount : 1;
      for (let range = 0; range < rangeCount; range += step)
        this.#upload(words, ranges[range * 2], Math.min(ranges[(range + step) * 2 - 1], count));
    } else this.#upload(words, 0, count);
    this.division.update(list);
    list.markDrawn();
  }

  draw({ start, end }: DrawCall): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    // WebGL2 has no base instance, so the attributes move instead.
    if (start !== this.#pointedAt) {
      this.#pointedAt = start;
      this.#buffer.bind();
      this.#point(0, start, Item.Region);
      this.#point(3, start + 1, ShapeWord.Stroke);
    }
    gl.drawArraysInstanced(GL.TRIANGLE_STRIP, 0, 4, end - start);
  }

  destroy(): void {
    this.#buffer.destroy();
    this.#gl.deleteVertexArray(this.#vertexArray);
    this.division.destroy();
  }

  /** Points three attributes at a slot: at its six floats, and at three whole numbers from `word` on. */
  #point(attribute: number, slot: number, word: number): void {
    const gl = this.#gl;
    const offset = slot * ITEM_BYTES;
    gl.vertexAttribPointer(attribute, 4, GL.FLOAT, false, ITEM_BYTES, offset + Item.A * 4);
    gl.vertexAttribPointer(attribute + 1, 2, GL.FLOAT, false, ITEM_BYTES, offset + Item.X * 4);
    gl.vertexAttribIPointer(attribute + 2, 3, GL.INT, ITEM_BYTES, offset + word * 4);
  }

  #upload(words: Int32Array, start: number, end: number): void {
    if (end <= start) return;
    this.#gl.bufferSubData(
      GL.ARRAY_BUFFER,
      start * ITEM_BYTES,
      words,
      start * Item.Words,
      (end - start) * Item.Words,
    );
  }
}
