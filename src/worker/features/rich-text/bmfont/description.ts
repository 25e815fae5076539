// All four forms of a BMFont hold the same tags with the same attributes. Each has a reader that gives those.

import { AssetLimit } from '../../../../shared/asset-limits.js';
import { fail, show } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';

export const enum FontLimit {
  FileBytes = 33_554_432,
  Glyphs = 100_000,
  /** In texels. */
  GlyphSide = 2048,
  /** In all the pages. */
  Pixels = 67_108_864,
}

export interface Tag {
  readonly name: string;
  /** By their names in lower case. */
  readonly attributes: ReadonlyMap<string, unknown>;
}

/** In texels, under the format's own names. */
export interface Glyph {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** From the pen to the cell's corner. The file measures down from the top of the line, but this from the baseline. */
  xoffset: number;
  yoffset: number;
  readonly xadvance: number;
  readonly page: number;
  /** In a packed font: 1 blue, 2 green, 4 red, 8 alpha. */
  readonly chnl: number;
}

/** What a channel of the pages holds. */
export const enum Holds {
  Glyph,
  Outline,
  Both,
  Zero,
  One,
}

export interface Description {
  size: number;
  lineHeight: number;
  base: number;
  smooth: boolean;
  packed: boolean;
  /** Red, green, blue and alpha. */
  channels: Holds[];
  /** The kind of distance field, if it declares one. */
  fieldType: string | undefined;
  /** File names, by id. */
  pages: Map<number, string>;
  /** By code point; -1 stands in for all that are missing. */
  glyphs: Map<number, Glyph>;
  /** By the first code point, and then by the second. */
  kernings: Map<number, Map<number, number>>;
}

export function badFont(file: string, problem: string, cause?: unknown): never {
  fail('bad-font', `${file} ${problem}. Check the file, or export it again.`, cause);
}

type Read = (key: string, fallback?: number) => number;

function numberReader({ name, attributes }: Tag, file: string): Read {
  return (key, fallback) => {
    const value = attributes.get(key.toLowerCase()) ?? fallback;
    const isNumeric = typeof value === 'boolean' || (typeof value === 'string' && value.trim());
    const number = isNumeric ? Number(value) : value;
    if (typeof number === 'number' && Math.abs(number) <= 2 ** 32) return number;
    const owner = attributes.has('id') ? `${name} ${show(attributes.get('id')).replaceAll('"', '')}` : name;
    if (value === undefined) badFont(file, `is cut off or damaged: its ${owner} has no ${key}`);
    return badFont(file, `has ${show(value)} as the ${key} of its ${owner}, where a number belongs`);
  };
}

export function describe(tags: Iterable<Tag>, file: string): Description {
  const pages: Description['pages'] = new Map();
  const glyphs: Description['glyphs'] = new Map();
  const kernings: Description['kernings'] = new Map();
  const others = new Map<string, Tag>();
  for (const tag of tags) {
    const read = numberReader(tag, file);
    if (tag.name === 'char') {
      const glyph = readGlyph(read, file);
      glyphs.set(glyph.id, glyph);
      checkLimit(`The number of glyphs in ${file}`, glyphs.size, FontLimit.Glyphs, 'Split it.');
    } else if (tag.name === 'kerning') {
      const pairs = kernings.get(read('first')) ?? new Map<number, number>();
      kernings.set(read('first'), pairs.set(read('second'), read('amount')));
    } else if (tag.name === 'page') {
      const name = tag.attributes.get('file');
      pages.set(read('id', pages.size), typeof name === 'string' ? name : '');
      checkLimit(`The number of pages in ${file}`, pages.size, AssetLimit.Pages, 'Split it.');
    } else if (/^(info|common|distancefield)$/.test(tag.name)) others.set(tag.name, tag);
  }

  const common = numberReader(others.get('common') ?? badFont(file, 'is cut off, or no BMFont'), file);
  const info = numberReader(others.get('info') ?? { name: 'info', attributes: new Map() }, file);
  const lineHeight = common('lineHeight');
  const base = common('base', lineHeight);
  const size = Math.abs(info('size', 0)) || lineHeight;
  if (!(size >= 1)) badFont(file, 'has no size');
  if (glyphs.size === 0) badFont(file, 'is cut off, or has no characters');
  for (const glyph of glyphs.values()) {
    glyph.yoffset -= base;
    if (glyph.width > 0 && !pages.has(glyph.page))
      badFont(file, `puts char ${glyph.id} on page ${glyph.page}, which it does not name`);
  }
  const field = others.get('distancefield');
  const fieldType = field && String(field.attributes.get('fieldtype') ?? 'msdf').toLowerCase();
  return {
    size,
    lineHeight,
    base,
    smooth: info('smooth', 1) !== 0,
    packed: common('packed', 0) !== 0,
    channels: ['red', 'green', 'blue', 'alpha'].map((channel) => common(`${channel}Chnl`, Holds.Glyph)),
    fieldType: fieldType?.endsWith('sdf') ? fieldType : undefined,
    pages,
    glyphs,
    kernings,
  };
}

function readGlyph(read: Read, file: string): Glyph {
  // The binary form has no sign for the -1.
  const id = read('id') | 0;
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) => Math.round(read(key)));
  if (Math.min(x, y, width, height) < 0) badFont(file, `gives char ${id} a negative place or size`);
  const side = Math.max(width, height);
  checkLimit(`The longer side of char ${id} in ${file}`, side, FontLimit.GlyphSide, 'Make it smaller.');
  return {
    id,
    x,
    y,
    width: height && width,
    height: width && height,
    xoffset: read('xoffset'),
    yoffset: read('yoffset'),
    xadvance: read('xadvance'),
    page: read('page', 0),
    chnl: read('chnl', 15),
  };
}
