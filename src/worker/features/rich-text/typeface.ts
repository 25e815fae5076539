import { invalid } from '../../../shared/errors.js';
import { webFonts } from '../../assets/web-fonts.js';
import { scratchContext } from '../../render/looks/shared-frames.js';
import { DEFAULT_FONT_UNITS } from '../../scene/scene.js';
import { inPixels } from '../text/font-units.js';
import { NO_FONT } from '../text/layout.js';
import { current } from '../text/text-style.js';
import type { BitmapFont } from './bmfont/bitmap-font.js';
import { bitmapFontsOf, familiesOf } from './bmfont/families.js';

const MOST_KEPT = 256;

/** A CSS font, measured. */
export class Typeface {
  /** For a context. */
  readonly css: string;
  readonly isValid: boolean;
  readonly size: number;
  readonly ascent: number;
  readonly descent: number;
  /** Those that its list of families starts with. */
  readonly bitmapFonts: readonly BitmapFont[];
  /** What draws a character that none of those has; null for the browser. */
  readonly lastResort: BitmapFont | null;

  constructor(font: string) {
    const context = scratchContext();
    this.css = current(font);
    if (context) {
      context.font = NO_FONT;
      context.font = this.css;
    }
    this.isValid = context?.font !== NO_FONT;
    this.size = Number(/([\d.]+)px/.exec(context?.font ?? font)?.[1] ?? 16);
    this.bitmapFonts = bitmapFontsOf(font);
    const [first] = this.bitmapFonts;
    const metrics = context?.measureText('0');
    this.ascent = first ? first.ascent * this.size : (metrics?.fontBoundingBoxAscent ?? this.size);
    this.descent = first ? first.descent * this.size : (metrics?.fontBoundingBoxDescent ?? 0);
    const namesOthers = familiesOf(font).length > this.bitmapFonts.length;
    this.lastResort = namesOthers ? null : (this.bitmapFonts.find(({ missing }) => missing) ?? null);
  }

  /** Which bitmap font draws this character; null for the browser. */
  sourceOf(grapheme: string): BitmapFont | null {
    const font = this.bitmapFonts.find((each) => each.covers(grapheme));
    return font ?? (grapheme.trim() ? this.lastResort : null);
  }
}

const typefaces = new Map<string, Typeface>();
let fontsVersion = webFonts.version;

/** For a font whose lengths are in pixels. */
export function typefaceOf(font: string): Typeface {
  if (fontsVersion !== webFonts.version || typefaces.size > MOST_KEPT) typefaces.clear();
  fontsVersion = webFonts.version;
  let typeface = typefaces.get(font);
  if (!typeface) {
    typeface = new Typeface(font);
    typefaces.set(font, typeface);
  }
  return typeface;
}

/** They would keep an unloaded font's pixels. */
export const forgetTypefaces = (): void => typefaces.clear();

export function checkFont(what: string, font: unknown): asserts font is string {
  if (typeof font !== 'string' || !typefaceOf(inPixels(font, DEFAULT_FONT_UNITS)).isValid)
    invalid(what, 'a CSS font, such as "bold 16px serif"', font);
}
