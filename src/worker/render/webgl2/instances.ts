import { regions } from '../../assets/texture.js';
import { type Blend, type Copies, type DrawList, Item, State } from '../draw-list.js';
import { ColumnBuffer } from './column-buffer.js';
import { GL } from './constants.js';
import { Unit } from './shaders.js';
import type { Sheets } from './sheets.js';

/** The slots of one draw call. */
export interface Batch {
  start: number;
  end: number;
  blend: Blend;
  sheetIds: number[];
  /** Set if its one slot stands for copies. */
  columns: ColumnBuffer | null;
}

/** A key is an item's sheet, which is 0 for a blank, above these bits of its state. */
const KEY_STATE = State.BlendMask | State.Copies;
const KEY_SHIFT = 5;

/** Past this many blank slots in a row, another draw call costs less than their vertices. */
const LONGEST_GAP = 4096;
/** Past this many ranges, one upload of all that they span costs less than one each. */
const MOST_UPLOADS = 64;

/** The first slot whose key is out of date. This is all the script that a moving item costs, so it calls nothing. */
function nextChange(keys: Int32Array, words: Int32Array, ids: number[], slot: number, end: number): number {
  for (let at = slot * Item.Words; slot < end; slot++, at += Item.Words) {
    if (keys[slot] !== ((ids[words[at + Item.Region]] << KEY_SHIFT) | (words[at + Item.State] & KEY_STATE)))
      break;
  }
  return slot;
}

/** The GPU's copy of a draw list, word for word, and its division into draw calls. */
export class Instances {
  batches: Batch[] = [];
  readonly buffer: WebGLBuffer;
  readonly #gl: WebGL2RenderingContext;
  /** For each batch of copies, in paint order. */
  readonly #columnBuffers: ColumnBuffer[] = [];
  /** For each slot, all that batching depends on. */
  #keys = new Int32Array(0);
  #count = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.buffer = gl.createBuffer();
  }

  /** Takes in the list's changes. Items that only move or change frame leave the batches as they are. */
  update(list: DrawList, sheets: Sheets): void {
    const gl = this.#gl;
    const { words, count, ranges, rangeCount } = list;
    let regroup = count !== this.#count;
    this.#count = count;
    gl.bindBuffer(GL.ARRAY_BUFFER, this.buffer);
    while (sheets.idByRegion.length < regions.length) sheets.idByRegion.push(-1);
    if (this.#keys.length * Item.Words !== words.length) {
      this.#keys = new Int32Array(words.length / Item.Words);
      gl.bufferData(GL.ARRAY_BUFFER, words, GL.DYNAMIC_DRAW);
      this.#readKeys(words, 0, count, sheets);
      regroup = true;
    } else {
      for (let range = 0, from = 0; range < rangeCount; range++) {
        const end = Math.min(ranges[range * 2 + 1], count);
        if (this.#readKeys(words, ranges[range * 2], end, sheets)) regroup = true;
        if (rangeCount > MOST_UPLOADS && range < rangeCount - 1) continue;
        const first = ranges[from * 2] * Item.Words;
        const length = end * Item.Words - first;
        if (length > 0) gl.bufferSubData(GL.ARRAY_BUFFER, first * 4, words, first, length);
        from++;
      }
    }
    list.markDrawn();
    if (regroup) this.#group();
    for (let i = 0; i < this.batches.length; i++) {
      const { start, columns, sheetIds } = this.batches[i];
      if (!columns) continue;
      const copies = list.copies.get(start) as Copies;
      columns.update(copies);
      sheets.gather(copies.templates, sheetIds);
    }
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.buffer);
    for (const columns of this.#columnBuffers) columns.destroy();
  }

  /** True if any key changed. */
  #readKeys(words: Int32Array, start: number, end: number, sheets: Sheets): boolean {
    const keys = this.#keys;
    let changed = false;
    for (let slot = start; ; slot++) {
      slot = nextChange(keys, words, sheets.idByRegion, slot, end);
      if (slot >= end) return changed;
      const at = slot * Item.Words;
      keys[slot] =
        (sheets.admit(words[at + Item.Region]) << KEY_SHIFT) | (words[at + Item.State] & KEY_STATE);
      changed = true;
    }
  }

  #group(): void {
    const keys = this.#keys;
    const count = this.#count;
    const { batches } = this;
    const columnBuffers = this.#columnBuffers;
    let batchCount = 0;
    let copiesCount = 0;
    let batch: Batch | undefined;
    for (let slot = 0; slot < count; ) {
      const start = slot;
      const key = keys[slot];
      const alone = key & State.Copies;
      while (++slot < count && keys[slot] === key && !alone);
      const id = key >> KEY_SHIFT;
      if (!id) continue;
      const blend = key & State.BlendMask;
      if (
        batch?.blend !== blend ||
        alone ||
        batch.columns ||
        start - batch.end > LONGEST_GAP ||
        (batch.sheetIds.length === Unit.Sheets && !batch.sheetIds.includes(id))
      ) {
        batch = batches[batchCount++] ??= { start, end: 0, blend, sheetIds: [], columns: null };
        batch.start = start;
        batch.blend = blend;
        batch.sheetIds.length = 0;
        if (alone) columnBuffers[copiesCount] ??= new ColumnBuffer(this.#gl);
        batch.columns = alone ? columnBuffers[copiesCount++] : null;
      }
      if (!batch.sheetIds.includes(id)) batch.sheetIds.push(id);
      batch.end = slot;
    }
    batches.length = batchCount;
    while (columnBuffers.length > copiesCount) columnBuffers.pop()?.destroy();
  }
}
