import { Blend, type DrawList, Item } from '../draw-list.js';
import type { Address, Kernel } from './kernel.js';

/** The kernel's copy of one draw list, and the pixels that it makes of it. */
export class Surface {
  /** Pixels from one row to the next. */
  stride = 0;
  readonly list: DrawList;

  readonly #kernel: Kernel;
  readonly #forCanvas: boolean;
  #address: Address = 0;
  #width = 0;
  #height = 0;
  #words = 0;
  #background = 0;
  #memory = new Int32Array(0);

  constructor(kernel: Kernel, list: DrawList, forCanvas: boolean) {
    this.#kernel = kernel;
    this.list = list;
    this.#forCanvas = forCanvas;
  }

  get pixels(): Address {
    return this.#kernel.pixelsOf(this.#address);
  }

  /** Takes in the list's changes, preparing any images that they name, and repaints. */
  draw(): void {
    const kernel = this.#kernel;
    const list = this.list;
    const { width, height, count } = list;
    const fresh =
      !this.#address || width !== this.#width || height !== this.#height || list.words.length !== this.#words;
    if (fresh) {
      this.destroy();
      this.#width = width;
      this.#height = height;
      this.#words = list.words.length;
      this.stride = (width + 3) & ~3;
      this.#address = kernel.createSurface(width, height, this.#words / Item.Words, this.#forCanvas);
    }
    if (fresh || list.background !== this.#background) kernel.damageAll(this.#address);
    this.#background = list.background;

    this.#copyClips();
    kernel.setCount(this.#address, count);
    if (fresh) list.touch(0, count);
    for (let at = 0; at < list.rangeCount * 2; at += 2) {
      this.#copyItems(list.ranges[at], Math.min(list.ranges[at + 1], count));
    }
    list.markDrawn();
    kernel.composite(this.#address, list.background, list.blends > 1 << Blend.Normal);
  }

  /** Frees the kernel's memory. Another `draw` would start afresh. */
  destroy(): void {
    if (this.#address) this.#kernel.destroySurface(this.#address);
    this.#address = 0;
  }

  #copyItems(start: number, end: number): void {
    if (start >= end) return;
    const kernel = this.#kernel;
    // Growing the memory empties every view of it.
    if (!this.#memory.length) this.#memory = new Int32Array(kernel.memory.buffer);
    const memory = this.#memory;
    const { words } = this.list;
    const items = kernel.itemsOf(this.#address) / 4;
    const from = start * Item.Words;
    const to = end * Item.Words;
    // A view for each of many short ranges would be garbage that grows with the scene.
    if (end - start > 256) memory.set(words.subarray(from, to), items + from);
    else for (let at = from; at < to; at++) memory[items + at] = words[at];
    kernel.takeItems(this.#address, start, end);
  }

  #copyClips(): void {
    const kernel = this.#kernel;
    const address = this.#address;
    const { clips } = this.list;
    kernel.clearClips(address);
    for (let index = 1; index < clips.length; index++) {
      const clip = clips[index];
      if (clip) kernel.addClip(address, clip.left, clip.top, clip.right, clip.bottom);
      else kernel.addClip(address, 0, 0, 0, 0);
    }
    for (let index = 1; index < clips.length; index++) {
      for (let turn = clips[index]?.turned; turn; turn = turn.parent) {
        kernel.addTurn(address, index, turn.a, turn.b, turn.c, turn.d, turn.x, turn.y);
        const { rounding: round } = turn;
        if (round)
          kernel.roundLastTurn(
            address,
            index,
            round.halfWidth,
            round.halfHeight,
            round.radiusX,
            round.radiusY,
          );
      }
    }
  }
}
