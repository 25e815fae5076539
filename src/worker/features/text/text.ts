import { cssColor } from '../../../shared/color.js';
import { invalid } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { webFonts } from '../../assets/web-fonts.js';
import { CanvasLook } from '../../render/looks/canvas-look.js';
import { type Context, scratchContext } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { DEFAULT_EXTRAS } from '../../scene/node.js';
import { wrap } from './wrap.js';

const MAX_LENGTH = 100_000;
/** The first letter is Hebrew, Arabic or of their kin. */
const RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;
/** No real font is this, so a context that still has it has refused another. */
const NO_FONT = '1px x';

/** In a worker, Chromium goes on using the fallback that it once chose for a list of families. So vary the list. */
const current = (font: string): string => `${font},v${webFonts.version}`;

const placement = new Matrix();

export class TextLook extends CanvasLook {
  overhang = 0;
  #key = '';
  /** The last valid font, and the last that was asked for. */
  #font = DEFAULT_EXTRAS.font;
  #askedFont = DEFAULT_EXTRAS.font;
  #direction: CanvasDirection = 'ltr';
  #lines: { text: string; x: number; y: number }[] = [];

  override update(): void {
    const { extras } = this.node;
    const { text, font } = extras;
    const key = [
      webFonts.version,
      extras.fill,
      extras.stroke,
      extras.strokeWidth,
      extras.textAlign,
      extras.textDirection,
      extras.wrapWidth,
      extras.lineHeight,
      font,
      text,
    ].join();
    if (key === this.#key) return;
    this.#key = key;
    checkLimit('The length of a text', (text as string).length, MAX_LENGTH, 'Split it among sprites.');

    const context = scratchContext();
    const isNew = font !== this.#askedFont;
    this.#askedFont = font;
    if (isNew && context) {
      context.font = NO_FONT;
      context.font = current(font);
    }
    const refused = isNew && context?.font === NO_FONT;
    if (isNew && !refused) this.#font = font;
    this.#layOut(text as string, context);
    if (refused) invalid('font', 'a CSS font, such as "bold 16px serif"', font);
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

  /** The colours are painted in and not left to a tint, which would stain emoji. */
  protected paint(context: Context): void {
    const { fill, stroke, strokeWidth } = this.node.extras;
    this.#setUp(context);
    if (stroke !== null && strokeWidth > 0) {
      // The fill covers the inner half.
      context.lineWidth = strokeWidth * 2;
      context.lineJoin = 'round';
      context.strokeStyle = cssColor(stroke);
      for (const { text, x, y } of this.#lines) context.strokeText(text, x, y);
    }
    context.fillStyle = cssColor(fill ?? 0);
    for (const { text, x, y } of this.#lines) context.fillText(text, x, y);
  }

  #setUp(context: Context): void {
    context.font = current(this.#font);
    context.direction = this.#direction;
    context.textAlign = 'left';
  }

  #layOut(text: string, context: Context | undefined): void {
    const { textAlign, textDirection, wrapWidth, lineHeight, stroke, strokeWidth } = this.node.extras;
    const rightToLeft = textDirection === 'auto' ? RIGHT_TO_LEFT.test(text) : textDirection === 'rtl';
    this.#direction = rightToLeft ? 'rtl' : 'ltr';
    if (context) this.#setUp(context);
    const size = Number(/([\d.]+)px/.exec(context?.font ?? this.#font)?.[1] ?? 16);
    // Under Node, where nothing is drawn, a guess keeps sizes plausible.
    const measure = (line: string): TextMetrics =>
      context?.measureText(line) ?? ({ width: (line.length * size) / 2 } as TextMetrics);

    let lines = text.split(/\r\n?|\n/);
    if (wrapWidth !== null)
      lines = lines.flatMap((line) => wrap(line, wrapWidth, (part) => measure(part).width));
    const metrics = lines.map(measure);
    const pitch = size * lineHeight;
    const toEnd = textAlign === 'right' || textAlign === (rightToLeft ? 'start' : 'end');
    const alignment = textAlign === 'center' ? 0.5 : +toEnd;
    this.width = wrapWidth ?? metrics.reduce((widest, { width }) => Math.max(widest, width), 0);
    this.height = lines.length * pitch;

    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    this.#lines = metrics.map((line, index) => {
      const x = (this.width - line.width) * alignment;
      const y = (index + 0.5) * pitch + (line.fontBoundingBoxAscent - line.fontBoundingBoxDescent) / 2;
      left = Math.min(left, x - line.actualBoundingBoxLeft);
      top = Math.min(top, y - line.actualBoundingBoxAscent);
      right = Math.max(right, x + line.actualBoundingBoxRight);
      bottom = Math.max(bottom, y + line.actualBoundingBoxDescent);
      return { text: lines[index], x, y };
    });
    // Hinting moves glyphs a little from where they were measured.
    const margin = 2 + size / 16 + (stroke === null ? 0 : strokeWidth);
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
