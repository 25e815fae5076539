import type { FontOptions } from '../../../../shared/assets.js';
import type { BitmapFont } from './bitmap-font.js';

/** As a CSS `@font-face` rule. */
export interface Face {
  readonly family: string;
  readonly font: BitmapFont;
  readonly descriptors: Pick<FontOptions, 'weight' | 'style'>;
}

/** In the shorthand, the size and any line height, which part the style from the families. */
const SIZE =
  /(?:\d(?!deg|g?rad|turn)[a-z%]+|\b(?:small(?:er)?|medium|larger?)(?![-\w])|\))(?:\s*\/\s*[^\s"']+)?/i;
const FAMILY = /"([^"]*)"|'([^']*)'|[^\s,][^,]*/g;
const SLANTED = /\b(italic|oblique)\b/i;
const MOST_KEPT = 1024;

/** The latest first. */
let faces: Face[] = [];
/** By the shorthand. */
const matches = new Map<string, BitmapFont[]>();

export function changeFaces(verb: 'add' | 'delete', face: Face): void {
  faces = verb === 'add' ? [face, ...faces] : faces.filter((other) => other !== face);
  matches.clear();
}

/** In lower case, since CSS ignores case in these. */
export function familiesOf(font: string): string[] {
  const size = SIZE.exec(font);
  const list = size ? font.slice(size.index + size[0].length).toLowerCase() : '';
  return Array.from(list.matchAll(FAMILY), ([bare, double, single]) => double ?? single ?? bare.trim());
}

export const namesBitmapFont = (font: string): boolean => faces.length > 0 && bitmapFontsOf(font).length > 0;

/** The bitmap fonts that a shorthand's list of families starts with. */
export function bitmapFontsOf(font: string): readonly BitmapFont[] {
  return matches.get(font) ?? match(font);
}

function match(font: string): BitmapFont[] {
  const style = font.slice(0, SIZE.exec(font)?.index).replace(/[\d.]+$/, '');
  const [weight] = weightsOf(style);
  const distanceOf = ({ descriptors }: Face): number => {
    const [lightest, heaviest = lightest] = weightsOf(String(descriptors.weight));
    const isOtherSlant = SLANTED.test(String(descriptors.style)) !== SLANTED.test(style);
    return Math.max(0, lightest - weight, weight - heaviest) + (isOtherSlant ? 1000 : 0);
  };
  const fonts: BitmapFont[] = [];
  for (const family of familiesOf(font)) {
    const members = faces.filter((face) => face.family.toLowerCase() === family);
    if (members.length === 0) break;
    fonts.push(members.sort((a, b) => distanceOf(a) - distanceOf(b))[0].font);
  }
  if (matches.size > MOST_KEPT) matches.clear();
  matches.set(font, fonts);
  return fonts;
}

const weightsOf = (text: string): number[] =>
  text.match(/\b\d+\b/g)?.map(Number) ?? [/\bbold/i.test(text) ? 700 : 400];
