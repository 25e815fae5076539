import { split } from '../text/wrap.js';
import { CONTROLS } from './bidi.js';
import type { BitmapFont } from './bmfont/bitmap-font.js';
import { GlyphRun } from './glyph-run.js';
import { ImageRun, type Run, type Style } from './runs.js';
import { ShapedRun } from './shaped-run.js';
import type { KeptImage } from './spans.js';

/** Stands for an image in the text, so that lines break and reorder around it. */
const OBJECT = '\ufffc';
const JOINER = '\u200d';
/** Between two Arabic letters that join: the first is none of those that join only to the right. */
const JOINED =
  /(?<=(?![\u0621-\u0625\u0627\u0629\u062f-\u0632\u0648\u0671-\u0677\u0688-\u0699\u06c0\u06c3-\u06cb\u06cd\u06cf\u06d2-\u06d5\u06ee\u06ef])(?=\p{L})[\u0620-\u06ff]\p{M}{0,4})(?=\p{L})[\u0622-\u06ff]/uy;
const ARABIC = /[\u0620-\u06ff]/;

/** A stretch of the text in one style, from one font or an image. It starts where the one before ends. */
interface Item {
  readonly end: number;
  readonly style: Style;
  readonly font: BitmapFont | null;
  readonly image: KeptImage | null;
}

/** All the spans as one string, any part of which can be set in runs. */
export class StyledText {
  text = '';
  readonly #items: Item[] = [];
  readonly #spacing: number;

  constructor(spacing: number) {
    this.#spacing = spacing;
  }

  addImage(image: KeptImage, style: Style): void {
    this.#add(OBJECT, style, null, image);
  }

  addText(text: string, style: Style): void {
    const { typeface } = style;
    const [first = null] = typeface.bitmapFonts;
    if (!first || first.covers(text)) {
      this.#add(text, style, first, null);
      return;
    }
    let stretch = '';
    let font: BitmapFont | null = null;
    for (const grapheme of split(text.normalize(), 'grapheme')) {
      const source = typeface.sourceOf(grapheme);
      if (source !== font) {
        this.#add(stretch, style, font, null);
        stretch = '';
      }
      font = source;
      stretch += grapheme;
    }
    this.#add(stretch, style, font, null);
  }

  styleAt(index: number): Style | undefined {
    return this.#items[this.#itemAt(index)]?.style;
  }

  /** In the order of reading. `levelAt` is left out for text that all runs from left to right. */
  runsOf(start: number, end: number, levelAt?: (index: number) => number): Run[] {
    const runs: Run[] = [];
    for (let at = this.#itemAt(start), from = start; from < end; ) {
      const item = this.#items[at];
      const limit = Math.min(item.end, end);
      const level = levelAt?.(from) ?? 0;
      let to = levelAt ? from + 1 : limit;
      while (to < limit && levelAt?.(to) === level) to++;
      let text = this.text.slice(from, to);
      if (levelAt) text = text.replace(CONTROLS, '');
      // A word that changes colour is still written in one stroke.
      if (from > start && this.#joinsAt(from)) text = JOINER + text;
      if (to < end && this.#joinsAt(to)) text += JOINER;
      runs.push(this.#runOf(item, text, level));
      if (to === item.end) at++;
      from = to;
    }
    return runs;
  }

  widthOf(start: number, end: number): number {
    return setInLine(this.runsOf(start, end));
  }

  #runOf({ style, font, image }: Item, text: string, level: number): Run {
    const spacing = this.#spacing;
    if (image) return new ImageRun(style, level, image, spacing);
    return font
      ? new GlyphRun(style, level, text, spacing, font)
      : new ShapedRun(style, level, text, spacing);
  }

  #joinsAt(index: number): boolean {
    JOINED.lastIndex = index;
    return ARABIC.test(this.text[index]) && JOINED.test(this.text);
  }

  #add(text: string, style: Style, font: BitmapFont | null, image: KeptImage | null): void {
    if (!text) return;
    this.text += text;
    const last = this.#items[this.#items.length - 1];
    // Shaped as one, so that a word which is only split among strings keeps its ligatures.
    const isAlike = last?.style.typeface === style.typeface && last.style.fill === style.fill;
    if (isAlike && last.font === font && !image && !last.image) this.#items.pop();
    this.#items.push({ end: this.text.length, style, font, image });
  }

  #itemAt(index: number): number {
    let low = 0;
    for (let high = this.#items.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#items[middle].end <= index) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Puts runs side by side from 0, and gives their width. */
export function setInLine(runs: readonly Run[]): number {
  let x = 0;
  for (let i = 0; i < runs.length; i++) {
    if (i > 0) x += runs[i - 1].kerningBefore(runs[i]);
    runs[i].x = x;
    x += runs[i].width;
  }
  return Math.max(0, x);
}
