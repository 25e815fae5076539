// What a font's pages hold. Files say too little of that, and some say it wrongly, so the pixels have a say.

import { type Description, type Glyph, Holds } from './description.js';
import type { Pixels } from './png.js';

const ALPHA = 3;
/** The channel for each bit of a packed glyph's `chnl`. */
const PACKED: Record<number, number | undefined> = { 1: 2, 2: 1, 4: 0, 8: ALPHA };
/** Enough glyphs to judge a font by. */
const SAMPLE = 200;

export interface Encoding {
  readonly isField: boolean;
  /** The channel that holds the glyphs; undefined if they are in full colour, or a field in three channels. */
  readonly channel: number | undefined;
  /** For a field that is low inside the glyphs. */
  readonly isInverted: boolean;
}

export type PageSet = ReadonlyMap<number, Pixels>;

export const median = (a: number, b: number, c: number): number =>
  Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));

/** Some of the glyphs that have pixels, from all over the font. */
export function sampleOf({ glyphs }: Description): Glyph[] {
  const inked = [...glyphs.values()].filter(({ width }) => width > 0);
  return inked.filter((_, at) => at % Math.ceil(inked.length / SAMPLE) === 0);
}

export function everyPixel(
  cells: readonly Pixels[],
  holds: (red: number, green: number, blue: number, alpha: number) => boolean,
): boolean {
  return cells.every(({ data }) => {
    for (let at = 0; at < data.length; at += 4)
      if (!holds(data[at], data[at + 1], data[at + 2], data[at + 3])) return false;
    return true;
  });
}

function cut(pages: PageSet, { x, y, width, height, page }: Glyph): Pixels {
  const source = pages.get(page) as Pixels;
  const data = new Uint8ClampedArray(width * height * 4);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * source.width + x) * 4;
    data.set(source.data.subarray(start, start + width * 4), row * width * 4);
  }
  return { data, width, height };
}

export function encodingOf(description: Description, pages: PageSet): Encoding {
  const { fieldType, channels, packed } = description;
  const cells = sampleOf(description).map((glyph) => cut(pages, glyph));
  const isOpaque = everyPixel(cells, (_red, _green, _blue, alpha) => alpha === 255);
  if (fieldType || (isOpaque && !packed && looksLikeField(cells))) {
    const channel = /^p?sdf$/.test(fieldType ?? '') && !isOpaque ? ALPHA : undefined;
    // A cell's corner is outside its glyph.
    const high = cells.filter(
      ({ data }) => (channel ? data[channel] : median(data[0], data[1], data[2])) > 127,
    );
    return { isField: true, channel, isInverted: !packed && high.length > cells.length / 2 };
  }
  let channel: number | undefined;
  if (channels[ALPHA] === Holds.Both && !isOpaque) channel = ALPHA;
  else if (isOpaque && everyPixel(cells, (red, green, blue) => red === green && green === blue)) channel = 0;
  else if (channels[ALPHA] >= Holds.Zero) {
    const used = [0, 1, 2].filter((each) => channels[each] < Holds.Zero);
    if (used.length === 1) channel = used[0];
  }
  return { isField: false, channel, isInverted: false };
}

/** Old tools do not declare a field, but nothing else has all three of its pure colours around most glyphs. */
function looksLikeField(cells: readonly Pixels[]): boolean {
  const isPure = (level: number) => level === 0 || level === 255;
  const mixed = cells.filter((cell) => {
    const hues = new Set<number>();
    everyPixel([cell], (red, green, blue) => {
      const isGrey = red === green && green === blue;
      if (!isGrey && isPure(red) && isPure(green) && isPure(blue))
        hues.add((red << 16) | (green << 8) | blue);
      return true;
    });
    return hues.size >= 3 && !everyPixel([cell], (red, green, blue) => isPure(median(red, green, blue)));
  });
  return mixed.length > cells.length / 2;
}

/** A glyph in ordinary colours with alpha or, for a field, as three channels that are high inside it. */
export function cellOf(glyph: Glyph, pages: PageSet, description: Description, encoding: Encoding): Pixels {
  const cell = cut(pages, glyph);
  const { data } = cell;
  const { packed, channels } = description;
  const channel = packed ? PACKED[glyph.chnl] : encoding.channel;
  const hasOutline = channels[packed || channel === 0 ? ALPHA : (channel ?? ALPHA)] === Holds.Both;
  for (let at = 0; at < data.length; at += 4) {
    if (channel !== undefined) {
      const level = data[at + channel];
      // Where a channel holds both, its lower half is the outline's coverage and its upper half the glyph's.
      data.fill(encoding.isField ? level : hasOutline ? 2 * level - 255 : 255, at, at + 3);
      data[at + ALPHA] = hasOutline ? 2 * level : level;
    }
    if (encoding.isInverted) for (let i = at; i < at + 3; i++) data[i] = 255 - data[i];
  }
  return cell;
}
