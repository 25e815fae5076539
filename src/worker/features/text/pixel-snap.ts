import { Movement } from '../../render/looks/settling.js';
import type { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';

/** In device pixels. */
const HAIR = 1e-3;

const isWhole = (pixels: number): boolean => Math.abs(pixels - Math.round(pixels)) < HAIR;

/** Glyphs are sharp only where texels fall on pixels, but a text that moved by whole pixels would judder. */
export class PixelSnap {
  readonly #drift: Movement;
  /** Where the node was when it was last drawn. */
  #x = NaN;
  #y = NaN;

  constructor(node: Node) {
    this.#drift = new Movement(node);
  }

  /** Takes the node's own matrix, which stands still while a centred text changes its width. */
  follow({ x, y }: Matrix): void {
    const across = x - this.#x;
    const down = y - this.#y;
    // Steps of whole pixels are smooth as they are.
    if (!Number.isNaN(across) && !(isWhole(across) && isWhole(down))) this.#drift.note();
    this.#x = x;
    this.#y = y;
  }

  apply(matrix: Matrix): void {
    if (matrix.b !== 0 || matrix.c !== 0 || this.#drift.ongoing) return;
    matrix.x = Math.round(matrix.x);
    matrix.y = Math.round(matrix.y);
  }

  forget(): void {
    this.#x = NaN;
  }
}
