import type { Context } from '../../render/looks/shared-frames.js';
import type { Box } from '../../scene/geometry.js';
import { split } from '../text/wrap.js';
import { mirrored } from './bidi.js';
import type { BitmapFont } from './bmfont/bitmap-font.js';
import type { Glyph } from './bmfont/description.js';
import { type Run, type Style, TextRun, type Verb } from './runs.js';

/** Text in a bitmap font. */
export class GlyphRun extends TextRun {
  readonly glyphs: Glyph[] = [];
  /** From the run's left end to the pen at each glyph. */
  readonly offsets: number[] = [];
  /** The sprite's units for one texel of the font. */
  readonly scale: number;

  constructor(
    style: Style,
    level: number,
    text: string,
    spacing: number,
    readonly font: BitmapFont,
  ) {
    super(style, level);
    this.scale = style.typeface.size / font.size;
    if (level % 2) text = split(text, 'grapheme').reverse().map(mirrored).join('');
    for (let at = 0; at < text.length; at++) {
      const code = text.codePointAt(at) as number;
      if (code > 0xffff) at++;
      const glyph = font.glyphOf(code);
      if (glyph) this.#append(glyph, spacing);
    }
  }

  override kerningBefore(next: Run): number {
    if (!(next instanceof GlyphRun && next.font === this.font && next.scale === this.scale)) return 0;
    return this.font.kerning(this.glyphs[this.glyphs.length - 1], next.glyphs[0]) * this.scale;
  }

  mark(context: Context, verb: Verb, window: Box): void {
    const { scale, font } = this;
    const path = new Path2D();
    this.glyphs.forEach((glyph, at) => {
      const e = this.x + this.offsets[at] + glyph.xoffset * scale;
      const f = this.y + glyph.yoffset * scale;
      const reach = glyph.width * scale + context.lineWidth;
      if (e + reach > window.left && e - reach < window.left + window.width)
        path.addPath(font.outlineOf(glyph), { a: scale, d: scale, e, f });
    });
    context.lineJoin = font.isPixelArt ? 'miter' : 'round';
    context[verb](path);
  }

  #append(glyph: Glyph, spacing: number): void {
    const { scale, glyphs } = this;
    const x = this.width + (glyphs.length ? this.font.kerning(glyphs[glyphs.length - 1], glyph) * scale : 0);
    glyphs.push(glyph);
    this.offsets.push(x);
    // A mark has no width of its own, and takes no spacing.
    this.width = x + glyph.xadvance * scale + (glyph.xadvance === 0 ? 0 : spacing);
    this.left = Math.min(this.left, x + glyph.xoffset * scale);
    this.right = Math.max(this.right, x + (glyph.xoffset + glyph.width) * scale);
    this.top = Math.min(this.top, glyph.yoffset * scale);
    this.bottom = Math.max(this.bottom, (glyph.yoffset + glyph.height) * scale);
  }
}
