import { cssColor, isGradient } from '../../../shared/color.js';
import { invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import type { FontUnits } from '../../../shared/protocol.js';
import { webFonts } from '../../assets/web-fonts.js';
import { type Context, scratchContext } from '../../render/looks/shared-frames.js';
import { sceneOf } from '../../scene/ancestry.js';
import type { Box } from '../../scene/geometry.js';
import { DEFAULT_EXTRAS, type Extras, type Node } from '../../scene/node.js';
import { DEFAULT_FONT_UNITS } from '../../scene/scene.js';
import { inPixels } from './font-units.js';
import { type Metrics, PiecedLine, patternOf } from './pieces.js';
import { current, mayShowThrough, TextStyle } from './text-style.js';
import { wrap } from './wrap.js';

export const MAX_LENGTH = 100_000;
/** The first letter is Hebrew, Arabic or of their kin. */
export const RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
/** No real font is this, so a context that still has it has refused another. */
export const NO_FONT = '1px x';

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

/** A node's text, broken into lines and measured. */
export class TextLayout {
  width = 0;
  height = 0;
  overhang = 0;
  readonly style = new TextStyle();
  readonly lines: Line[] = [];
  /** Only its numbers changed last time, so it is set in pieces. */
  inPieces = false;
  /** Go up with each new layout, and with each new style. */
  version = 0;
  styleVersion = 0;

  /** What it was last laid out from. */
  #text: string | null = null;
  #pattern: string | null = null;
  /** Then a digit's colours depend on its place. */
  #hasGradient = false;
  readonly #props: unknown[] = [];
  #fontsVersion = -1;
  /** Null unless the font has a length that is relative to the page. */
  #units: FontUnits | null = null;
  /** The last valid font, and the last that was asked for. */
  #font = DEFAULT_EXTRAS.font;
  #askedFont = DEFAULT_EXTRAS.font;

  /** It keeps `ink` around the glyphs. */
  constructor(
    private readonly node: Node,
    private readonly ink: Box,
  ) {}

  get outdated(): boolean {
    return (
      this.#fontsVersion !== webFonts.version || (this.#units !== null && this.#units !== this.#currentUnits)
    );
  }

  update(): void {
    const text = this.node.extras.text as string;
    const restyled = this.#takeProps();
    if (!restyled && text === this.#text) return;
    this.#text = text;
    const context = scratchContext();
    const isRefused = restyled && !this.#restyle(context);
    checkLimit('The length of a text', text.length, MAX_LENGTH, 'Split it among sprites.');
    const pattern = this.#hasGradient ? null : patternOf(text);
    this.inPieces = !restyled && pattern !== null && pattern === this.#pattern && context !== undefined;
    this.#pattern = pattern;
    this.#layOut(text, context);
    if (isRefused) invalid('font', 'a CSS font, such as "bold 16px serif"', this.#askedFont);
  }

  get #currentUnits(): FontUnits {
    return (this.node.home ?? sceneOf(this.node))?.fontUnits ?? DEFAULT_FONT_UNITS;
  }

  /** True if any but the text has changed. */
  #takeProps(): boolean {
    const { extras } = this.node;
    let changed = this.outdated;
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
    const style = this.style;
    const units = this.#currentUnits;
    const isNew = font !== this.#askedFont;
    this.#askedFont = font;
    if (isNew && context) {
      context.font = NO_FONT;
      context.font = current(inPixels(font, units));
    }
    const isRefused = isNew && context?.font === NO_FONT;
    if (isNew && !isRefused) this.#font = font;
    const resolved = inPixels(this.#font, units);
    this.#units = resolved === this.#font ? null : units;
    const scene = this.node.home ?? sceneOf(this.node);
    if (this.#units && scene) scene.usesFontUnits = true;
    style.font = current(resolved);
    if (context) style.applyTo(context);
    style.size = Number(/([\d.]+)px/.exec(context?.font ?? resolved)?.[1] ?? 16);
    style.fill = cssColor(fill ?? 0);
    style.stroke = cssColor(stroke ?? 0);
    style.strokeWidth = stroke === null ? 0 : strokeWidth;
    style.isTranslucent = mayShowThrough(style.fill) || mayShowThrough(style.stroke);
    this.#hasGradient = isGradient(fill) || isGradient(stroke);
    this.styleVersion++;
    return !isRefused;
  }

  /** Breaks the text into lines and measures each. */
  #measure(text: string, context: Context | undefined): void {
    const { wrapWidth } = this.node.extras;
    const style = this.style;
    if (context && (!this.inPieces || wrapWidth !== null)) style.applyTo(context);
    // Under Node, where nothing is drawn, a guess keeps sizes plausible.
    const measure = (line: string): Metrics =>
      context?.measureText(line) ?? ({ width: (line.length * style.size) / 2 } as Metrics);
    let texts = text.split(/\r\n?|\n/);
    if (wrapWidth !== null)
      texts = texts.flatMap((line) => wrap(line, wrapWidth, (part) => measure(part).width));
    this.lines.length = texts.length;
    for (let i = 0; i < texts.length; i++) {
      this.lines[i] ??= new Line();
      const line = this.lines[i];
      line.text = texts[i];
      line.pieced = this.inPieces ? (line.pieced ?? new PiecedLine()).set(style, line.text) : undefined;
      line.metrics = line.pieced ?? measure(line.text);
    }
  }

  #layOut(text: string, context: Context | undefined): void {
    const { textAlign, textDirection, wrapWidth, lineHeight } = this.node.extras;
    const { size, strokeWidth, box } = this.style;
    const rightToLeft =
      textDirection === 'auto' ? !this.inPieces && RIGHT_TO_LEFT.test(text) : textDirection === 'rtl';
    this.style.direction = rightToLeft ? 'rtl' : 'ltr';
    this.inPieces &&= !rightToLeft;
    this.#measure(text, context);

    const lines = this.lines;
    const pitch = size * lineHeight;
    const toEnd = textAlign === 'right' || textAlign === (rightToLeft ? 'start' : 'end');
    const alignment = textAlign === 'center' ? 0.5 : +toEnd;
    this.width = box.width = wrapWidth ?? lines.reduce(widest, 0);
    this.height = box.height = lines.length * pitch;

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
    this.version++;
  }
}
