import { regions } from '../../assets/texture.js';
import { Blend, type DrawList, type Entry, EntryKind, Item, State } from '../draw-list.js';
import type { EntryHandler, EntryHandlers } from '../entry-handlers.js';
import { TextureSet, type Textures } from './textures.js';

/** The slots of one draw call. */
export interface DrawCall {
  start: number;
  end: number;
  blend: Blend;
  /** Whether it may hold an item that the lean shaders cannot draw. */
  general: boolean;
  readonly textures: TextureSet;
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

/**
 * A key is all that the division depends on in an item: the id of its GL texture, above these bits of its state and
 * one that says if it is clipped. A blank's is 0.
 */
const KEY_STATE = State.BlendMask | State.Nearest | State.KindMask;
const KEY_CLIPPED = 8;
const KEY_SHIFT = 8;

/** Past this many blank slots in a row, another draw call costs less than their vertices. */
const LONGEST_GAP = 4096;
/** This many items in a row that the lean shaders can draw are worth a call apart from those that they cannot. */
const LONG_RUN = 256;
/** Patched calls may hold more than they need, so they are made afresh when one key in this many has changed. */
const SLOTS_PER_PATCH = 16;

function keyOf(textureId: number, state: number): number {
  const clipped = state >>> State.ClipShift ? KEY_CLIPPED : 0;
  return textureId === 0 ? 0 : (textureId << KEY_SHIFT) | (state & KEY_STATE) | clipped;
}

const isShape = (key: number): boolean => (key & State.KindMask) === EntryKind.Shape;
const isGeneral = (key: number): boolean => (key & (State.Nearest | KEY_CLIPPED)) !== 0 || isShape(key);

/** The first slot whose key is out of date. This is all the script that a moving item costs. */
function nextChange(keys: Int32Array, words: Int32Array, ids: number[], slot: number, end: number): number {
  for (let at = slot * Item.Words; slot < end; slot++, at += Item.Words)
    if (keys[slot] !== keyOf(ids[words[at + Item.Region]], words[at + Item.State])) break;
  return slot;
}

/** The division of a draw list into draw calls. Items that only move or change frame leave it as it is. */
export class DrawCalls {
  /** In paint order. Those from `callCount` on are spare. */
  readonly calls: DrawCall[] = [];
  callCount = 0;
  readonly #textures: Textures;
  readonly #handlers: EntryHandlers<GlEntryHandler>;
  /** For each call that has one, in paint order. */
  readonly #drawers: { readonly kind: EntryKind; readonly drawer: EntryDrawer }[] = [];
  /** By slot, and 0 from `#count` on. */
  #keys = new Int32Array(0);
  #count = 0;
  /** How many more keys may change before the list is divided afresh. Below 0, it must be. */
  #patchesLeft = 0;
  /** The first `#changeCount` are the slots that await a patch. */
  readonly #changes: number[] = [];
  #changeCount = 0;

  constructor(textures: Textures, handlers: EntryHandlers<GlEntryHandler>) {
    this.#textures = textures;
    this.#handlers = handlers;
  }

  /** Takes in the list's changes. */
  update(list: DrawList): void {
    const { words, count, ranges, rangeCount } = list;
    const { idByRegion } = this.#textures;
    while (idByRegion.length < regions.length) idByRegion.push(-1);
    if (this.#keys.length * Item.Words !== words.length) {
      this.#keys = new Int32Array(words.length / Item.Words);
      this.#patchesLeft = -1;
      this.#readKeys(words, 0, count);
    } else {
      if (count < this.#count) this.#cutTo(count);
      for (let range = 0; range < rangeCount; range++)
        this.#readKeys(words, ranges[range * 2], Math.min(ranges[range * 2 + 1], count));
    }
    this.#count = count;
    // Only now is it known which released textures' ids are in use again, by slots whose keys are therefore the same.
    for (let i = 0; i < this.#changeCount && this.#patchesLeft >= 0; i++)
      if (!this.#patch(this.#changes[i])) this.#patchesLeft = -1;
    this.#changeCount = 0;
    if (this.#patchesLeft < 0) this.#divide();
    for (let i = 0; i < this.callCount; i++) {
      const call = this.calls[i];
      call.drawer?.update(list.entries.get(call.start) as Entry, call);
    }
  }

  destroy(): void {
    for (const { drawer } of this.#drawers) drawer.destroy();
  }

  #readKeys(words: Int32Array, start: number, end: number): void {
    const keys = this.#keys;
    const textures = this.#textures;
    for (let slot = start; ; slot++) {
      slot = nextChange(keys, words, textures.idByRegion, slot, end);
      if (slot >= end) return;
      const at = slot * Item.Words;
      const key = keyOf(textures.admit(words[at + Item.Region]), words[at + Item.State]);
      if (key === keys[slot]) continue;
      if (this.#drawsAlone(key) || this.#drawsAlone(keys[slot])) this.#patchesLeft = -1;
      else if (--this.#patchesLeft >= 0) this.#changes[this.#changeCount++] = slot;
      keys[slot] = key;
    }
  }

  /** Forgets the slots from `count` on. */
  #cutTo(count: number): void {
    this.#keys.fill(0, count, this.#count);
    if (this.callCount === 0) return;
    const last = this.calls[this.callCount - 1];
    last.end = Math.min(last.end, count);
    this.#patchesLeft = last.start < count ? this.#patchesLeft - (this.#count - count) : -1;
  }

  /** Has the call around a slot, or one beside it, take the slot's new key. False if none can. */
  #patch(slot: number): boolean {
    const { calls, callCount } = this;
    const key = this.#keys[slot];
    if (key === 0) return true;
    // The first call that ends after the slot.
    let next = 0;
    for (let end = callCount; next < end; ) {
      const middle = (next + end) >> 1;
      if (calls[middle].end > slot) end = middle;
      else next = middle + 1;
    }
    const general = isGeneral(key);
    for (let i = Math.min(next, callCount - 1); i >= Math.max(0, next - 1); i--) {
      const call = calls[i];
      if ((call.general || !general) && join(call, slot, key)) return true;
      if (call.start <= slot) break;
    }
    return false;
  }

  #divide(): void {
    const keys = this.#keys;
    const count = this.#count;
    let drawerCount = 0;
    let call: DrawCall | undefined;
    /** Where the run of lean items ends, and whether it is long. */
    let runEnd = 0;
    let inLongRun = false;
    this.callCount = 0;
    this.#patchesLeft = Math.floor(count / SLOTS_PER_PATCH);
    for (let slot = 0; slot < count; slot++) {
      const key = keys[slot];
      if (key === 0) continue;
      if (slot >= runEnd) {
        let shown = 0;
        for (runEnd = slot; runEnd < count && !isGeneral(keys[runEnd]); runEnd++) if (keys[runEnd]) shown++;
        if (inLongRun || shown >= LONG_RUN) call = undefined;
        inLongRun = shown >= LONG_RUN;
      }
      const alone = this.#drawsAlone(key);
      if (alone || !call || !join(call, slot, key)) {
        call = this.#addCall(slot, key);
        if (alone) call.drawer = this.#drawerFor(key & State.KindMask, drawerCount++);
      }
      if (!alone) while (slot + 1 < count && keys[slot + 1] === key) call.end = ++slot + 1;
    }
    while (this.#drawers.length > drawerCount) this.#drawers.pop()?.drawer.destroy();
  }

  #addCall(slot: number, key: number): DrawCall {
    this.calls[this.callCount] ??= {
      start: 0,
      end: 0,
      blend: Blend.Normal,
      general: false,
      textures: new TextureSet(this.#textures),
      drawer: null,
    };
    const call = this.calls[this.callCount++];
    call.start = call.end = slot;
    call.blend = key & State.BlendMask;
    call.general = false;
    call.textures.size = 0;
    call.drawer = null;
    join(call, slot, key);
    return call;
  }

  #drawsAlone(key: number): boolean {
    const kind: EntryKind = key & State.KindMask;
    return kind !== EntryKind.Quad && !isShape(key) && this.#handlers.of(kind).createDrawer !== undefined;
  }

  #drawerFor(kind: EntryKind, index: number): EntryDrawer {
    const drawers = this.#drawers;
    if (drawers[index]?.kind !== kind) {
      drawers[index]?.drawer.destroy();
      drawers[index] = { kind, drawer: this.#handlers.of(kind).createDrawer?.() as EntryDrawer };
    }
    return drawers[index].drawer;
  }
}

/** Stretches a call over an item, if it can draw that too. */
function join(call: DrawCall, slot: number, key: number): boolean {
  const fits =
    !call.drawer &&
    call.blend === (key & State.BlendMask) &&
    Math.max(slot - call.end, call.start - slot) <= LONGEST_GAP &&
    (isShape(key) || call.textures.add(key >> KEY_SHIFT));
  if (!fits) return false;
  call.start = Math.min(call.start, slot);
  call.end = Math.max(call.end, slot + 1);
  call.general ||= isGeneral(key);
  return true;
}
