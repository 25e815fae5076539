import { type Color, isGradient, packColor } from '../../../shared/color.js';
import { webFonts } from '../../assets/web-fonts.js';
import { paintWith } from '../../render/looks/paints.js';
import type { Context } from '../../render/looks/shared-frames.js';
import { Box } from '../../scene/geometry.js';

/** In a worker, Chromium goes on using the fallback that it once chose for a list of families. So vary the list. */
export const current = (font: string): string => `${font},v${webFonts.version}`;

export const mayShowThrough = (paint: Color): boolean => isGradient(paint) || packColor(paint) >>> 24 !== 0;

/** How a text's glyphs are painted. The colours are painted in and not left to a tint, which would stain emoji. */
export class TextStyle {
  /** As `current` gives it. */
  font = '';
  /** In the sprite's units. */
  size = 16;
  direction: CanvasDirection = 'ltr';
  fill = '';
  stroke = '';
  /** 0 if there is no stroke. */
  strokeWidth = 0;
  /** Whether the fill or the stroke may let anything show through, as any gradient may. */
  isTranslucent = false;
  /** What a gradient is laid over. */
  readonly box = new Box();

  applyTo(context: Context): void {
    context.font = this.font;
    context.direction = this.direction;
    context.textAlign = 'left';
  }

  paint(
    context: Context,
    verb: Verb,
    lines: Lines,
    paint = verb === 'fillText' ? this.fill : this.stroke,
  ): void {
    const marks = (context: Context) => {
      this.applyTo(context);
      // The fill covers the inner half.
      context.lineWidth = this.strokeWidth * 2;
      context.lineJoin = 'round';
      for (const { text, x, y } of lines) context[verb](text, x, y);
    };
    paintWith(context, paint, this.box, marks, verb === this.verbs[0]);
  }

  /** Paints all of a text. The stroke stays outside the glyphs, however little of it the fill would hide. */
  paintLines(context: Context, lines: Lines): void {
    for (const verb of this.verbs) {
      if (verb === 'fillText' && this.strokeWidth > 0 && this.isTranslucent) {
        context.globalCompositeOperation = 'destination-out';
        this.paint(context, verb, lines, '#000');
        // The fill and what is left of the stroke share the pixels at an edge.
        context.globalCompositeOperation = 'lighter';
      }
      this.paint(context, verb, lines);
    }
  }

  /** In the order painted. */
  get verbs(): readonly Verb[] {
    return this.strokeWidth > 0 ? STROKED : FILLED;
  }
}

type Lines = readonly { text: string; x: number; y: number }[];
type Verb = 'strokeText' | 'fillText';
const FILLED: Verb[] = ['fillText'];
const STROKED: Verb[] = ['strokeText', 'fillText'];
