import { regions } from '../../assets/texture.js';
import type { Entry } from '../draw-list.js';
import { type Blend, type DrawList, EntryKind, Item, State } from '../draw-list.js';
import type { EntryHandler } from '../entry-handlers.js';
import { GL, Unit } from './constants.js';
import type { Device } from './device.js';
import type { Textures } from './textures.js';

/** The slots of one draw call. */
export interface DrawCall {
  start: number;
  end: number;
  blend: Blend;
  textureIds: number[];
  /** Set if its one slot is an entry that is no quad. */
  drawer: EntryDrawer | null;
}

export interface GlEntryHandler<Handled extends Entry = Entry> extends EntryHandler<Handled> {
  /** Without this, the entry's slot is drawn as the quad that it holds. */
  createDrawer?(): EntryDrawer<Handled>;
}

/** Keeps on the GPU what one draw call needs of an entry. It may get another entry of its kind each time. */
export interface EntryDrawer<Handled extends Entry = Entry> {
  /** Uploads what has changed, and lists the entry's textures in the call. */
  update(entry: Handled, call: DrawCall): void;
  draw(entry: Handled, call: DrawCall, list: DrawList): void;
  destroy(): void;
}

/** A key is an item's GL texture, which is 0 for a blank, above these bits of its state. */
const KEY_STATE = State.BlendMask | State.KindMask;
const KEY_SHIFT = 8;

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
  calls: DrawCall[] = [];
  readonly buffer: WebGLBuffer;
  readonly #gl: WebGL2RenderingContext;
  /** For each call that has one, in paint order. */
  readonly #drawers: { readonly kind: EntryKind; readonly drawer: EntryDrawer }[] = [];
  /** For each slot, all that the division depends on. */
  #keys = new Int32Array(0);
  #count = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.buffer = gl.createBuffer();
  }

  /** Takes in the list's changes. Items that only move or change frame leave the calls as they are. */
  update(list: DrawList, { textures, handlers }: Device): void {
    const gl = this.#gl;
    const { words, count, ranges, rangeCount } = list;
    let regroup = count !== this.#count;
    this.#count = count;
    gl.bindBuffer(GL.ARRAY_BUFFER, this.buffer);
    while (textures.idByRegion.length < regions.length) textures.idByRegion.push(-1);
    if (this.#keys.length * Item.Words !== words.length) {
      this.#keys = new Int32Array(words.length / Item.Words);
      gl.bufferData(GL.ARRAY_BUFFER, words, GL.DYNAMIC_DRAW);
      this.#readKeys(words, 0, count, textures);
      regroup = true;
    } else {
      for (let range = 0, from = 0; range < rangeCount; range++) {
        const end = Math.min(ranges[range * 2 + 1], count);
        if (this.#readKeys(words, ranges[range * 2], end, textures)) regroup = true;
        if (rangeCount > MOST_UPLOADS && range < rangeCount - 1) continue;
        const first = ranges[from * 2] * Item.Words;
        const length = end * Item.Words - first;
        if (length > 0) gl.bufferSubData(GL.ARRAY_BUFFER, first * 4, words, first, length);
        from++;
      }
    }
    list.markDrawn();
    if (regroup) this.#group(handlers);
    for (let i = 0; i < this.calls.length; i++) {
      const call = this.calls[i];
      call.drawer?.update(list.entries.get(call.start) as Entry, call);
    }
  }

  destroy(): void {
    this.#gl.deleteBuffer(this.buffer);
    for (const { drawer } of this.#drawers) drawer.destroy();
  }

  /** True if any key changed. */
  #readKeys(words: Int32Array, start: number, end: number, textures: Textures): boolean {
    const keys = this.#keys;
    let changed = false;
    for (let slot = start; ; slot++) {
      slot = nextChange(keys, words, textures.idByRegion, slot, end);
      if (slot >= end) return changed;
      const at = slot * Item.Words;
      keys[slot] =
        (textures.admit(words[at + Item.Region]) << KEY_SHIFT) | (words[at + Item.State] & KEY_STATE);
      changed = true;
    }
  }

  #group(handlers: Device['handlers']): void {
    const keys = this.#keys;
    const count = this.#count;
    const { calls } = this;
    const drawers = this.#drawers;
    let callCount = 0;
    let drawerCount = 0;
    let call: DrawCall | undefined;
    for (let slot = 0; slot < count; ) {
      const start = slot;
      const key = keys[slot];
      const kind: EntryKind = key & State.KindMask;
      const handler = kind !== EntryKind.Quad && key >> KEY_SHIFT ? handlers.of(kind) : undefined;
      const alone = handler?.createDrawer !== undefined;
      while (++slot < count && keys[slot] === key && !alone);
      const id = key >> KEY_SHIFT;
      if (!id) continue;
      const blend = key & State.BlendMask;
      if (
        call?.blend !== blend ||
        alone ||
        call.drawer ||
        start - call.end > LONGEST_GAP ||
        (call.textureIds.length === Unit.Images && !call.textureIds.includes(id))
      ) {
        call = calls[callCount++] ??= { start, end: 0, blend, textureIds: [], drawer: null };
        call.start = start;
        call.blend = blend;
        call.textureIds.length = 0;
        if (handler?.createDrawer && drawers[drawerCount]?.kind !== kind) {
          drawers[drawerCount]?.drawer.destroy();
          drawers[drawerCount] = { kind, drawer: handler.createDrawer() };
        }
        call.drawer = alone ? drawers[drawerCount++].drawer : null;
      }
      if (!call.textureIds.includes(id)) call.textureIds.push(id);
      call.end = slot;
    }
    calls.length = callCount;
    while (drawers.length > drawerCount) drawers.pop()?.drawer.destroy();
  }
}
