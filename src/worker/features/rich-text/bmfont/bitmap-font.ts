import { type Painting, painted } from '../../../assets/scratch-canvas.js';
import type { Description, Glyph } from './description.js';
import { cellOf, type Encoding, encodingOf, everyPixel, median, type PageSet, sampleOf } from './encoding.js';
import type { Pixels } from './png.js';
import { type Placing, resample } from './resample.js';
import { traceEdges, traceSquares } from './trace.js';

const SPACE = 32;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\r\n]/u;
const SPACES = /[\t\xa0\u202f]/;
const FIELD = [0, 1, 2];
const COVERAGE = [3, 3, 3];

let lastId = 0;

/** A loaded BMFont. Lengths are in its texels, unless they say otherwise. */
export class BitmapFont {
  readonly id = ++lastId;
  /** The size in pixels at which a texel is one unit. */
  readonly size: number;
  /** The longest side of any glyph. */
  readonly largest: number;
  /** In fractions of the size. */
  readonly ascent: number;
  readonly descent: number;
  readonly isField: boolean;
  /** Its texels are squares that are meant to show. */
  readonly isPixelArt: boolean;
  /** It is not all white, so it is art that needs no `fill`. */
  readonly hasColors: boolean;
  /** What it has for the characters that it lacks. */
  readonly missing: Glyph | undefined;

  readonly #encoding: Encoding;
  readonly #outlines = new Map<Glyph, Path2D>();
  readonly #description: Description;
  readonly #pages: PageSet;

  constructor(description: Description, pages: PageSet) {
    this.#description = description;
    this.#pages = pages;
    const { size, base, lineHeight, glyphs, smooth } = description;
    this.size = size;
    this.largest = [...glyphs.values()].reduce((most, { width, height }) => Math.max(most, width, height), 0);
    this.ascent = base / size;
    this.descent = (lineHeight - base) / size;
    this.missing = glyphs.get(-1);
    this.#encoding = encodingOf(description, pages);
    this.isField = this.#encoding.isField;
    const sample = sampleOf(description);
    const cells = sample.map((glyph) => this.#cellOf(glyph));
    const isHard = everyPixel(cells, (_red, _green, _blue, alpha) => alpha === 0 || alpha === 255);
    // Many tools say `smooth=1` of any font, but none smooths small glyphs without a faint pixel.
    this.isPixelArt = !this.isField && isHard && (!smooth || size <= 32);
    this.hasColors =
      !this.isField &&
      !everyPixel(cells, (red, green, blue, alpha) => alpha < 128 || Math.min(red, green, blue) > 240);
    if (this.isField && !description.fieldType) this.#mendOffsets(sample, cells);
  }

  /** Null for a character that takes no room. */
  glyphOf(code: number): Glyph | null {
    return (
      (code > SPACE && this.#description.glyphs.get(code)) ||
      (this.#standInFor(code) ?? this.missing ?? null) ||
      null
    );
  }

  covers(text: string): boolean {
    const { glyphs } = this.#description;
    for (let at = 0; at < text.length; at++) {
      const code = text.codePointAt(at) as number;
      if (code > 0xffff) at++;
      if (!glyphs.has(code) && this.#standInFor(code) === undefined) return false;
    }
    return true;
  }

  kerning(first: Glyph | undefined, second: Glyph | undefined): number {
    return (first && second && this.#description.kernings.get(first.id)?.get(second.id)) ?? 0;
  }

  /** From the corner of its cell. */
  outlineOf(glyph: Glyph): Path2D {
    let path = this.#outlines.get(glyph);
    if (path) return path;
    path = new Path2D();
    this.#outlines.set(glyph, path);
    if (glyph.width === 0) return path;
    const cell = this.#cellOf(glyph);
    for (const polygon of this.isPixelArt
      ? traceSquares(cell)
      : traceEdges(cell, this.isField ? FIELD : COVERAGE)) {
      path.moveTo(...polygon[0]);
      for (const [x, y] of polygon.slice(1)) path.lineTo(x, y);
      path.closePath();
    }
    return path;
  }

  /** In its own colours, or in white. */
  render(glyph: Glyph, placing: Placing): Painting {
    const { width, height, scaleX, scaleY, x, y } = placing;
    if (this.isField) {
      return painted(width, height, (context) => {
        context.transform(scaleX, 0, 0, scaleY, x, y);
        context.fillStyle = '#fff';
        context.fill(this.outlineOf(glyph));
      });
    }
    const image = new ImageData(width, height);
    resample(this.#cellOf(glyph), image.data, placing, this.isPixelArt);
    return image;
  }

  #cellOf(glyph: Glyph): Pixels {
    return cellOf(glyph, this.#pages, this.#description, this.#encoding);
  }

  /** False for a character that is never seen, and undefined if the font has nothing for it. */
  #standInFor(code: number): Glyph | false | undefined {
    const { glyphs } = this.#description;
    if (code === SPACE) return glyphs.get(SPACE);
    const character = String.fromCodePoint(code);
    if (INVISIBLE.test(character)) return false;
    return glyphs.get(SPACES.test(character) ? SPACE : code);
  }

  /** An old tool for distance fields measures down from the baseline, and leaves its padding out. */
  #mendOffsets(sample: readonly Glyph[], cells: readonly Pixels[]): void {
    const { base, glyphs } = this.#description;
    const aboveTheLine = sample.filter(({ yoffset }) => yoffset < -base * 1.25);
    if (aboveTheLine.length <= sample.length / 2) return;
    const paddings = cells.map(({ data, width }) => {
      let at = 0;
      while (at < data.length && median(data[at], data[at + 1], data[at + 2]) < 128) at += 4;
      return Math.floor(at / 4 / width);
    });
    const padding = paddings.sort((a, b) => a - b)[paddings.length >> 1];
    for (const glyph of glyphs.values()) {
      glyph.xoffset -= padding;
      glyph.yoffset += base - padding;
    }
  }
}
