import { type Context, scratchContext } from '../../render/looks/shared-frames.js';
import type { Metrics } from '../text/pieces.js';
import { split } from '../text/wrap.js';
import { type Run, type Style, TextRun, type Verb } from './runs.js';

/** Letters that join, which CSS does not space. */
const CURSIVE = /^(?=\p{L}|\u200d)[\p{scx=Arabic}\p{sc=Syriac}\p{sc=Nko}\p{sc=Mongolian}\u200d]/u;

interface Cluster {
  readonly text: string;
  readonly x: number;
}

const spacesLetters = (context: Context): boolean => 'letterSpacing' in context;

/** Text that the browser shapes and paints. */
export class ShapedRun extends TextRun {
  /** All of it as one, unless its letters must be spaced by hand. */
  readonly #clusters: Cluster[] = [];
  readonly #spacing: number;

  constructor(
    style: Style,
    level: number,
    readonly text: string,
    spacing: number,
  ) {
    super(style, level);
    this.#spacing = spacing;
    const context = scratchContext();
    if (!context) {
      // Under Node, where nothing is drawn, a guess keeps sizes plausible.
      this.width = text.length * (style.typeface.size / 2 + spacing);
      return;
    }
    this.#applyTo(context);
    if (spacing === 0 || spacesLetters(context)) this.#append(text, context.measureText(text));
    else this.#spaceByHand(context);
    this.#restore(context);
  }

  override kerningBefore(next: Run): number {
    const context = scratchContext();
    const isAlike = next instanceof ShapedRun && next.style.typeface === this.style.typeface;
    if (!context || !isAlike || this.level % 2 || next.level % 2) return 0;
    this.#applyTo(context);
    const kerning = kerningOf(
      context,
      [...this.text.slice(-2)].pop() ?? '',
      [...next.text.slice(0, 2)][0] ?? '',
    );
    this.#restore(context);
    return kerning;
  }

  mark(context: Context, verb: Verb): void {
    this.#applyTo(context);
    context.lineJoin = 'round';
    for (const { text, x } of this.#clusters) context[`${verb}Text`](text, this.x + x, this.y);
    this.#restore(context);
  }

  #applyTo(context: Context): void {
    context.font = this.style.typeface.css;
    context.direction = this.level % 2 ? 'rtl' : 'ltr';
    context.textAlign = 'left';
    if (this.#spacing !== 0 && spacesLetters(context)) context.letterSpacing = `${this.#spacing}px`;
  }

  /** Plain text shares the context, and knows nothing of spacing. */
  #restore(context: Context): void {
    if (this.#spacing !== 0 && spacesLetters(context)) context.letterSpacing = '0px';
  }

  #append(text: string, metrics: Metrics): void {
    const x = this.width;
    this.#clusters.push({ text, x });
    this.width += metrics.width;
    if (!/\S/.test(text)) return;
    // Not every browser counts the spacing in the ink.
    const slack = Math.abs(this.#spacing);
    this.left = Math.min(this.left, x - metrics.actualBoundingBoxLeft - slack);
    this.right = Math.max(this.right, x + metrics.actualBoundingBoxRight + slack, this.width + slack);
    this.top = Math.min(this.top, -metrics.actualBoundingBoxAscent);
    this.bottom = Math.max(this.bottom, metrics.actualBoundingBoxDescent);
  }

  #spaceByHand(context: Context): void {
    const clusters: string[] = [];
    let joins = false;
    for (const grapheme of split(this.text, 'grapheme')) {
      const isCursive = CURSIVE.test(grapheme);
      if (joins && isCursive) clusters[clusters.length - 1] += grapheme;
      else clusters.push(grapheme);
      joins = isCursive;
    }
    const isReversed = this.level % 2 === 1;
    if (isReversed) clusters.reverse();
    clusters.forEach((cluster, at) => {
      if (at > 0 && !isReversed) this.width += kerningOf(context, clusters[at - 1], cluster);
      const metrics = context.measureText(cluster);
      this.#append(cluster, metrics);
      if (metrics.width > 0 && !CURSIVE.test(cluster)) this.width += this.#spacing;
    });
  }
}

function kerningOf(context: Context, first: string, second: string): number {
  const widthOf = (text: string) => context.measureText(text).width;
  return widthOf(first + second) - widthOf(first) - widthOf(second);
}
