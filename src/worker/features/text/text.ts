import { cssColor, packColor } from '../../../shared/color.js';
import { invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { webFonts } from '../../assets/web-fonts.js';
import { State } from '../../render/draw-list.js';
import { CanvasLook } from '../../render/looks/canvas-look.js';
import { hasRoom } from '../../render/looks/raster.js';
import { type Context, SharedRaster, scratchContext } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import type { Box } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { DEFAULT_EXTRAS, type Extras } from '../../scene/node.js';
import { GlyphSet } from './glyph-set.js';
import { type Metrics, PiecedLine, patternOf } from './pieces.js';
import { current, TextStyle } from './text-style.js';
import { wrap } from './wrap.js';

const MAX_LENGTH = 100_000;
/** The first letter is Hebrew, Arabic or of their kin. */
const RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
/** No real font is this, so a context that still has it has refused another. */
const NO_FONT = '1px x';

/** In device pixels. Larger glyphs would crowd their pages. */
const LARGEST_IN_PIECES = 128;

const STYLE_PROPS = [
  'font',
  'fill',
  'stroke',
  'strokeWidth',
  'textAlign',
  'textDirection',
  'wrapWidth',
  'lineHeight',
] as const satisfies (keyof Extras)[];

class Line {
  text = '';
  x = 0;
  y = 0;
  metrics!: Metrics;
  pieced: PiecedLine | undefined;
}

const widest = (width: number, { metrics }: Line): number => Math.max(width, metrics.width);
const placement = new Matrix();

export class TextLook extends CanvasLook {
  overhang = 0;
  /** What it was last laid out from. */
  #text: string | null = null;
  readonly #props: unknown[] = [];
  #fontsVersion = -1;
  /** The last valid font, and the last that was asked for. */
  #font = DEFAULT_EXTRAS.font;
  #askedFont = DEFAULT_EXTRAS.font;

  readonly #style = new TextStyle();
  readonly #lines: Line[] = [];
  #pattern: string | null = null;
  /** Only its numbers changed last time, so it is set in pieces. */
  #inPieces = false;
  readonly #glyphs = new SharedRaster<GlyphSet>();

  override update(): void {
    const text = this.node.extras.text as string;
    const restyled = this.#takeProps();
    if (!restyled && text === this.#text) return;
    this.#text = text;
    const context = scratchContext();
    const isRefused = restyled && !this.#restyle(context);
    checkLimit('The length of a text', text.length, MAX_LENGTH, 'Split it among sprites.');
    const pattern = patternOf(text);
    this.#inPieces = !restyled && pattern !== null && pattern === this.#pattern && context !== undefined;
    this.#pattern = pattern;
    this.#layOut(text, context);
    if (isRefused) invalid('font', 'a CSS font, such as "bold 16px serif"', this.#askedFont);
  }

  override draw(pen: Pen): void {
    const { box } = pen;
    const { matrix } = pen.space;
    placement.a = this.width ? box.width / this.width : 1;
    placement.d = this.height ? box.height / this.height : 1;
    placement.x = box.left;
    placement.y = box.top;
    matrix.multiply(matrix, placement);
    // Glyphs are sharp only where texels fall on pixels.
    if (matrix.b === 0 && matrix.c === 0) {
      matrix.x = Math.round(matrix.x);
      matrix.y = Math.round(matrix.y);
    }
    super.draw(pen);
  }

  override release(): void {
    super.release();
    this.#glyphs.release();
  }

  protected override drawInk(pen: Pen, visible: Box): void {
    const style = this.#style;
    const { paintedX, paintedY } = this;
    const { matrix, alpha, state } = pen.space;
    // The fill must hide the stroke under it, which a piece that is faded or blended by itself would not.
    const showsLayers =
      style.strokeWidth > 0 && (alpha < 1 || state & State.BlendMask || packColor(pen.tint) > 0xffffff);
    const isSmall = style.size * Math.max(paintedX, paintedY) <= LARGEST_IN_PIECES;
    if (!this.#inPieces || showsLayers || !isSmall || !hasRoom()) {
      this.#glyphs.release();
      super.drawInk(pen, visible);
      return;
    }
    this.dropRaster();
    const glyphs = this.#glyphSet();
    placement.a = 1 / glyphs.scaleX;
    placement.d = 1 / glyphs.scaleY;
    placement.x = placement.y = 0;
    matrix.multiply(matrix, placement);
    const lines = this.#lines;
    for (let layer = 0; layer < style.verbs.length; layer++) {
      for (let i = 0; i < lines.length; i++)
        glyphs.drawLine(pen, style, lines[i].pieced as PiecedLine, lines[i], layer);
    }
  }

  protected paint(context: Context): void {
    const style = this.#style;
    style.applyTo(context);
    for (const verb of style.verbs)
      for (const { text, x, y } of this.#lines) style.paint(context, verb, text, x, y);
  }

  #glyphSet(): GlyphSet {
    const { paintedX, paintedY } = this;
    const { held, users } = this.#glyphs;
    // A set keeps all that it was ever asked for. One that has far more than its users need is left to them.
    if (held && held.frames.length > 1024 + 32 * users) this.#glyphs.retire();
    else if (held?.scaleX === paintedX && held.scaleY === paintedY) return held;
    const { font, fill, stroke, strokeWidth } = this.#style;
    const key = [Math.fround(paintedX), Math.fround(paintedY), strokeWidth, fill, stroke, font];
    const glyphs = this.#glyphs.take(key, () => new GlyphSet(paintedX, paintedY));
    this.paintedX = glyphs.scaleX;
    this.paintedY = glyphs.scaleY;
    return glyphs;
  }

  /** True if any but the text has changed. */
  #takeProps(): boolean {
    const { extras } = this.node;
    let changed = this.#fontsVersion !== webFonts.version;
    this.#fontsVersion = webFonts.version;
    for (let i = 0; i < STYLE_PROPS.length; i++) {
      const value = extras[STYLE_PROPS[i]];
      changed ||= value !== this.#props[i];
      this.#props[i] = value;
    }
    return changed;
  }

  /** False if a new font is refused. */
  #restyle(context: Context | undefined): boolean {
    const { font, fill, stroke, strokeWidth } = this.node.extras;
    const style = this.#style;
    const isNew = font !== this.#askedFont;
    this.#askedFont = font;
    if (isNew && context) {
      context.font = NO_FONT;
      context.font = current(font);
    }
    const isRefused = isNew && context?.font === NO_FONT;
    if (isNew && !isRefused) this.#font = font;
    style.font = current(this.#font);
    if (context) style.applyTo(context);
    style.size = Number(/([\d.]+)px/.exec(context?.font ?? this.#font)?.[1] ?? 16);
    style.fill = cssColor(fill ?? 0);
    style.stroke = cssColor(stroke ?? 0);
    style.strokeWidth = stroke === null ? 0 : strokeWidth;
    this.#glyphs.release();
    return !isRefused;
  }

  /** Breaks the text into lines and measures each. */
  #measure(text: string, context: Context | undefined): void {
    const { wrapWidth } = this.node.extras;
    const style = this.#style;
    if (context && (!this.#inPieces || wrapWidth !== null)) style.applyTo(context);
    // Under Node, where nothing is drawn, a guess keeps sizes plausible.
    const measure = (line: string): Metrics =>
      context?.measureText(line) ?? ({ width: (line.length * style.size) / 2 } as Metrics);
    let texts = text.split(/\r\n?|\n/);
    if (wrapWidth !== null)
      texts = texts.flatMap((line) => wrap(line, wrapWidth, (part) => measure(part).width));
    this.#lines.length = texts.length;
    for (let i = 0; i < texts.length; i++) {
      this.#lines[i] ??= new Line();
      const line = this.#lines[i];
      line.text = texts[i];
      line.pieced = this.#inPieces ? (line.pieced ?? new PiecedLine()).set(style, line.text) : undefined;
      line.metrics = line.pieced ?? measure(line.text);
    }
  }

  #layOut(text: string, context: Context | undefined): void {
    const { textAlign, textDirection, wrapWidth, lineHeight } = this.node.extras;
    const { size, strokeWidth } = this.#style;
    const rightToLeft =
      textDirection === 'auto' ? !this.#inPieces && RIGHT_TO_LEFT.test(text) : textDirection === 'rtl';
    this.#style.direction = rightToLeft ? 'rtl' : 'ltr';
    this.#inPieces &&= !rightToLeft;
    this.#measure(text, context);

    const lines = this.#lines;
    const pitch = size * lineHeight;
    const toEnd = textAlign === 'right' || textAlign === (rightToLeft ? 'start' : 'end');
    const alignment = textAlign === 'center' ? 0.5 : +toEnd;
    this.width = wrapWidth ?? lines.reduce(widest, 0);
    this.height = lines.length * pitch;

    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index];
      const { metrics } = line;
      line.x = (this.width - metrics.width) * alignment;
      line.y = (index + 0.5) * pitch + (metrics.fontBoundingBoxAscent - metrics.fontBoundingBoxDescent) / 2;
      left = Math.min(left, line.x - metrics.actualBoundingBoxLeft);
      top = Math.min(top, line.y - metrics.actualBoundingBoxAscent);
      right = Math.max(right, line.x + metrics.actualBoundingBoxRight);
      bottom = Math.max(bottom, line.y + metrics.actualBoundingBoxDescent);
    }
    // Hinting moves glyphs a little from where they were measured.
    const margin = 2 + size / 16 + strokeWidth;
    this.ink.left = left - margin;
    this.ink.top = top - margin;
    this.ink.width = right - left + 2 * margin;
    this.ink.height = bottom - top + 2 * margin;
    const across = (Math.max(-left, right - this.width) + margin) / this.width;
    const down = (Math.max(-top, bottom - this.height) + margin) / this.height;
    this.overhang = text ? Math.max(0, across, down) : 0;
    this.stale = true;
  }
}
