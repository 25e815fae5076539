import type { Edges } from '../../../scene/bounds.js';
import { Chunk } from './chunk.js';

/** Beyond those of the fullest view so far, so many chunks and half as many again are kept for the view's return. */
const SPARE = 2;

/** The chunks of one picture. A new one takes the place of that which has gone unused the longest. */
export class ChunkCache {
  readonly #all: Chunk[] = [];
  readonly #byKey = new Map<number, Chunk>();
  #draw = 0;
  #mostInView = 0;

  /** Begins a draw that will ask for so many. */
  begin(count: number): void {
    this.#draw++;
    this.#mostInView = Math.max(this.#mostInView, count);
  }

  /** The chunk that last had this key, or else one that is free. Its `texels` tell which. */
  take(level: number, column: number, row: number): Chunk {
    // No view is as wide as the range in which keys differ.
    const key = ((level & 63) << 24) | ((row & 0xfff) << 12) | (column & 0xfff);
    let chunk = this.#byKey.get(key);
    if (!chunk) {
      chunk = this.#free();
      this.#byKey.delete(chunk.key);
      this.#byKey.set(key, chunk);
      chunk.key = key;
      chunk.level = level;
      chunk.expires = -Infinity;
    }
    chunk.usedIn = this.#draw;
    return chunk;
  }

  /** Has those that show any of this area painted again. */
  expire({ left, top, right, bottom }: Edges): void {
    const all = this.#all;
    for (let i = 0; i < all.length; i++) {
      const { texels, level } = all[i];
      const unit = 2 ** level;
      const isBeside = right < (texels.left - 2) * unit || left > (texels.right + 2) * unit;
      const isClear = isBeside || bottom < (texels.top - 2) * unit || top > (texels.bottom + 2) * unit;
      if (!isClear) all[i].expires = -Infinity;
    }
  }

  release(): void {
    for (const chunk of this.#all.splice(0)) chunk.release();
    this.#byKey.clear();
    this.#mostInView = 0;
  }

  #free(): Chunk {
    const all = this.#all;
    if (all.length < this.#mostInView * 1.5 + SPARE) return all[all.push(new Chunk()) - 1];
    let oldest = all[0];
    for (let i = 1; i < all.length; i++) if (all[i].usedIn < oldest.usedIn) oldest = all[i];
    return oldest;
  }
}
