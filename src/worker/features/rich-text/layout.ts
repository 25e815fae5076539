import { checkLimit } from '../../../shared/limits.js';
import type { FontUnits } from '../../../shared/protocol.js';
import { webFonts } from '../../assets/web-fonts.js';
import { sceneOf } from '../../scene/ancestry.js';
import { Box } from '../../scene/geometry.js';
import { DEFAULT_EXTRAS, type Extras, type Node } from '../../scene/node.js';
import { DEFAULT_FONT_UNITS } from '../../scene/scene.js';
import { inPixels } from '../text/font-units.js';
import { MAX_LENGTH, RIGHT_TO_LEFT } from '../text/layout.js';
import { ISOLATED } from './bidi.js';
import { GlyphRun } from './glyph-run.js';
import { breakIntoLines, type Line } from './lines.js';
import { ImageRun, type Run, type Style } from './runs.js';
import type { KeptSpan } from './spans.js';
import { StyledText } from './styled-text.js';
import { checkFont, type Typeface, typefaceOf } from './typeface.js';

/** Colours are not among them, so a tween of one measures nothing. */
const LAYOUT_PROPS = [
  'text',
  'spans',
  'font',
  'textAlign',
  'textDirection',
  'wrapWidth',
  'lineHeight',
  'letterSpacing',
  'maxLines',
] as const satisfies (keyof Extras)[];

/** A node's spans or text, as runs in their places. */
export class RichLayout {
  /** The sprite's rectangle. */
  readonly box = new Box();
  /** Those that show anything. */
  runs: Run[] = [];
  /** Goes up with each new layout. */
  version = 0;

  readonly #props: unknown[] = [];
  #fontsVersion = -1;
  /** Null unless a font has a length that is relative to the page. */
  #units: FontUnits | null = null;
  /** The last valid font, and the last that was asked for. */
  #font = DEFAULT_EXTRAS.font;
  #askedFont = DEFAULT_EXTRAS.font;
  #style: Style | undefined;
  readonly #node: Node;

  constructor(node: Node) {
    this.#node = node;
  }

  get outdated(): boolean {
    return this.#fontsVersion !== webFonts.version || (this.#units ?? this.#pageUnits) !== this.#pageUnits;
  }

  update(): void {
    const { extras } = this.#node;
    if (this.outdated || extras.font !== this.#askedFont) this.#style = undefined;
    let changed = !this.#style;
    this.#fontsVersion = webFonts.version;
    for (let i = 0; i < LAYOUT_PROPS.length; i++) {
      changed ||= extras[LAYOUT_PROPS[i]] !== this.#props[i];
      this.#props[i] = extras[LAYOUT_PROPS[i]];
    }
    if (!changed) return;
    try {
      this.#takeFont(extras.font);
    } finally {
      this.#layOut();
    }
  }

  get #pageUnits(): FontUnits {
    return (this.#node.home ?? sceneOf(this.#node))?.fontUnits ?? DEFAULT_FONT_UNITS;
  }

  #takeFont(font: string): void {
    if (font === this.#askedFont) return;
    this.#askedFont = font;
    checkFont('font', font);
    this.#font = font;
  }

  #typefaceOf(font: string): Typeface {
    const resolved = inPixels(font, this.#pageUnits);
    if (resolved !== font) {
      this.#units = this.#pageUnits;
      const scene = this.#node.home ?? sceneOf(this.#node);
      if (scene) scene.usesFontUnits = true;
    }
    return typefaceOf(resolved);
  }

  #styledText(own: Style): StyledText {
    const { spans, text, letterSpacing } = this.#node.extras;
    const styled = new StyledText(letterSpacing);
    if (spans === null) {
      checkLimit('The length of a text', (text as string).length, MAX_LENGTH, 'Split it among sprites.');
      styled.addText(text as string, own);
      return styled;
    }
    for (const span of spans as readonly KeptSpan[]) {
      if (typeof span === 'string') styled.addText(span, own);
      else if ('image' in span) styled.addImage(span, own);
      else {
        const typeface = span.font === undefined ? own.typeface : this.#typefaceOf(span.font);
        styled.addText(span.text, { typeface, fill: span.fill ?? null });
      }
    }
    return styled;
  }

  #layOut(): void {
    const { textAlign, textDirection, wrapWidth, letterSpacing, maxLines } = this.#node.extras;
    if (!this.#style) this.#units = null;
    this.#style ??= { typeface: this.#typefaceOf(this.#font), fill: null };
    const style = this.#style;
    const styled = this.#styledText(style);
    const rightToLeft =
      textDirection === 'auto'
        ? RIGHT_TO_LEFT.test(styled.text.replace(ISOLATED, ''))
        : textDirection === 'rtl';
    const flow = { style, rightToLeft, wrapWidth, letterSpacing, maxLines: Math.floor(maxLines ?? Infinity) };
    const lines = breakIntoLines(styled, flow);

    const toEnd = textAlign === 'right' || textAlign === (rightToLeft ? 'start' : 'end');
    const alignment = textAlign === 'center' ? 0.5 : +toEnd;
    const { box } = this;
    box.width = wrapWidth ?? lines.reduce((widest, { width }) => Math.max(widest, width), 0);
    box.height = 0;
    this.runs = [];
    for (const line of lines) this.#stack(line, (box.width - line.width) * alignment, style.typeface);
    this.version++;
  }

  /** Puts a line under the others. As in CSS, it has room for the sprite's own font and for all that is in it. */
  #stack({ runs, style }: Line, left: number, own: Typeface): void {
    const { lineHeight } = this.#node.extras;
    let above = Math.max(roomAbove(own, lineHeight), roomAbove(style.typeface, lineHeight));
    let below = Math.max(roomBelow(own, lineHeight), roomBelow(style.typeface, lineHeight));
    /** Bitmap glyphs are sharp only on whole units, unless their own texels are smaller than those. */
    let grid = 0;
    for (const run of runs) {
      const isImage = run instanceof ImageRun;
      above = Math.max(above, isImage ? -run.top : roomAbove(run.style.typeface, lineHeight));
      below = Math.max(below, isImage ? run.bottom : roomBelow(run.style.typeface, lineHeight));
      if (run instanceof GlyphRun) grid = Math.max(grid, Math.min(1, run.scale));
    }
    const baseline = toGrid(this.box.height + above, grid);
    this.box.height += above + below;
    for (const run of runs) {
      run.x = run instanceof GlyphRun ? toGrid(left + run.x, grid) : left + run.x;
      run.y = baseline;
      if (!run.isBlank) this.runs.push(run);
    }
  }
}

const roomAbove = ({ size, ascent, descent }: Typeface, lineHeight: number): number =>
  (size * lineHeight + ascent - descent) / 2;
const roomBelow = (typeface: Typeface, lineHeight: number): number =>
  typeface.size * lineHeight - roomAbove(typeface, lineHeight);
const toGrid = (length: number, grid: number): number =>
  grid > 0 ? Math.round(length / grid) * grid : length;
