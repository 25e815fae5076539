// A text whose numbers change is set from pieces that are measured and painted once: each digit is a piece, and so is
// each run between digits. The browser still shapes those runs whole, which keeps ligatures and conjuncts right.

import { type Context, scratchContext } from '../../render/looks/shared-frames.js';
import type { TextStyle } from './text-style.js';

/** What a line's layout needs of `TextMetrics`. */
export type Metrics = {
  -readonly [Name in
    | 'width'
    | `actualBoundingBox${'Left' | 'Right' | 'Ascent' | 'Descent'}`
    | `fontBoundingBox${'Ascent' | 'Descent'}`]: number;
};

const NUMBERS = /-?\d[\d.,]*/g;
/** Digits can be reordered by right-to-left script and its controls, and changed by a mark that follows them. */
const NOT_IN_PIECES =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]|\d[\p{M}\u200d]|\u2044/u;
const LONGEST_TEXT = 200;
const MOST_PIECES = 16_384;

/** What stays of a text while its numbers change; null if it cannot be set in pieces. */
export function patternOf(text: string): string | null {
  return text.length > LONGEST_TEXT || NOT_IN_PIECES.test(text) ? null : text.replace(NUMBERS, '0');
}

export class Piece {
  /** From this piece's origin to that of one that follows it, kerning included. */
  readonly advances = new Map<Piece, number>();

  constructor(
    readonly text: string,
    readonly metrics: Metrics,
  ) {}
}

/** By font, then by text. */
const fonts = new Map<string, Map<string, Piece>>();
let pieceCount = 0;

function measure(style: TextStyle, text: string): Metrics {
  const context = scratchContext() as Context;
  style.applyTo(context);
  const metrics = context.measureText(text);
  // The browser's own object is slow to read.
  return {
    width: metrics.width,
    actualBoundingBoxLeft: metrics.actualBoundingBoxLeft,
    actualBoundingBoxRight: metrics.actualBoundingBoxRight,
    actualBoundingBoxAscent: metrics.actualBoundingBoxAscent,
    actualBoundingBoxDescent: metrics.actualBoundingBoxDescent,
    fontBoundingBoxAscent: metrics.fontBoundingBoxAscent,
    fontBoundingBoxDescent: metrics.fontBoundingBoxDescent,
  };
}

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** One line in pieces, and its metrics as if it had been measured whole. */
export class PiecedLine implements Metrics {
  readonly pieces: Piece[] = [];
  readonly offsets: number[] = [];
  count = 0;
  width = 0;
  actualBoundingBoxLeft = 0;
  actualBoundingBoxRight = 0;
  actualBoundingBoxAscent = 0;
  actualBoundingBoxDescent = 0;
  fontBoundingBoxAscent = 0;
  fontBoundingBoxDescent = 0;

  set(style: TextStyle, text: string): this {
    if (pieceCount > MOST_PIECES) {
      fonts.clear();
      pieceCount = 0;
    }
    const known = fonts.get(style.font) ?? new Map<string, Piece>();
    if (known.size === 0) fonts.set(style.font, known);
    this.count = 0;
    this.actualBoundingBoxLeft = this.actualBoundingBoxRight = -Infinity;
    this.actualBoundingBoxAscent = this.actualBoundingBoxDescent = -Infinity;
    for (let start = 0, end = 1; start < text.length || this.count === 0; start = end++) {
      if (!isDigit(text.charCodeAt(start))) while (end < text.length && !isDigit(text.charCodeAt(end))) end++;
      const part = text.slice(start, end);
      let piece = known.get(part);
      if (!piece) {
        piece = new Piece(part, measure(style, part));
        known.set(part, piece);
        pieceCount++;
      }
      this.#append(style, piece);
    }
    return this;
  }

  #append(style: TextStyle, piece: Piece): void {
    const { metrics } = piece;
    const at = this.count++;
    let x = 0;
    if (at > 0) {
      const { advances, text } = this.pieces[at - 1];
      if (!advances.has(piece)) {
        advances.set(piece, measure(style, text + piece.text).width - metrics.width);
        pieceCount++;
      }
      x = this.offsets[at - 1] + (advances.get(piece) as number);
    }
    this.pieces[at] = piece;
    this.offsets[at] = x;
    this.width = x + metrics.width;
    this.actualBoundingBoxLeft = Math.max(this.actualBoundingBoxLeft, metrics.actualBoundingBoxLeft - x);
    this.actualBoundingBoxRight = Math.max(this.actualBoundingBoxRight, metrics.actualBoundingBoxRight + x);
    this.actualBoundingBoxAscent = Math.max(this.actualBoundingBoxAscent, metrics.actualBoundingBoxAscent);
    this.actualBoundingBoxDescent = Math.max(this.actualBoundingBoxDescent, metrics.actualBoundingBoxDescent);
    this.fontBoundingBoxAscent = metrics.fontBoundingBoxAscent;
    this.fontBoundingBoxDescent = metrics.fontBoundingBoxDescent;
  }
}
