import { webFonts } from '../../assets/web-fonts.js';
import type { Context } from '../../render/looks/shared-frames.js';

/** In a worker, Chromium goes on using the fallback that it once chose for a list of families. So vary the list. */
export const current = (font: string): string => `${font},v${webFonts.version}`;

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
  /** Whether the fill or the stroke lets anything show through. */
  isTranslucent = false;

  applyTo(context: Context): void {
    context.font = this.font;
    context.direction = this.direction;
    context.textAlign = 'left';
  }

  paint(context: Context, verb: Verb, text: string, x: number, y: number): void {
    if (verb === 'fillText') context.fillStyle = this.fill;
    else {
      // The fill covers the inner half.
      context.lineWidth = this.strokeWidth * 2;
      context.lineJoin = 'round';
      context.strokeStyle = this.stroke;
    }
    context[verb](text, x, y);
  }

  /** Paints all of a text. The stroke stays outside the glyphs, however little of it the fill would hide. */
  paintLines(context: Context, lines: readonly { text: string; x: number; y: number }[]): void {
    this.applyTo(context);
    for (const verb of this.verbs) {
      if (verb === 'fillText' && this.strokeWidth > 0 && this.isTranslucent) {
        context.globalCompositeOperation = 'destination-out';
        context.fillStyle = '#000';
        for (const { text, x, y } of lines) context.fillText(text, x, y);
        // The fill and what is left of the stroke share the pixels at an edge.
        context.globalCompositeOperation = 'lighter';
      }
      for (const { text, x, y } of lines) this.paint(context, verb, text, x, y);
    }
  }

  /** In the order painted. */
  get verbs(): readonly Verb[] {
    return this.strokeWidth > 0 ? STROKED : FILLED;
  }
}

type Verb = 'strokeText' | 'fillText';
const FILLED: Verb[] = ['fillText'];
const STROKED: Verb[] = ['strokeText', 'fillText'];
