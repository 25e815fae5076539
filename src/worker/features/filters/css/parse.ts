import { packColor } from '../../../../shared/color.js';
import { type ErrorCode, fail, show, suggest } from '../../../../shared/errors.js';
import { clamped, type FilterFunction, FilterLimit, type FunctionName, IDENTITIES } from './functions.js';

/** What each unit of a kind of value is worth. */
type Units = Readonly<Record<string, number>>;

const INCH = 96;
const LENGTH: Units = {
  '': 1,
  px: 1,
  rem: 16,
  in: INCH,
  cm: INCH / 2.54,
  mm: INCH / 25.4,
  q: INCH / 101.6,
  pc: INCH / 6,
  pt: INCH / 72,
};
const ANGLE: Units = { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };
const AMOUNT: Units = { '': 1, '%': 0.01 };

const DIMENSION = /^([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)([a-z]*|%)$/;
const STARTS_AS_NUMBER = /^([-+.\d]|(calc|min|max|clamp|var)\()/;

/** Reads a CSS filter list. Throws an error that names the part at fault. */
export function parseFilter(text: string): FilterFunction[] {
  if (text.length > FilterLimit.Characters)
    refuse(text, `is longer than ${FilterLimit.Characters} characters. Shorten it.`, 'limit-exceeded');
  const terms = split(text.toLowerCase().replace(/\/\*.*?(\*\/|$)/gs, ' '), /\s/, text);
  if (terms.length === 1 && terms[0] === 'none') return [];
  if (terms.length > FilterLimit.Functions)
    refuse(text, `has ${terms.length} functions. Use at most ${FilterLimit.Functions}.`, 'limit-exceeded');
  return terms.map(parseFunction);
}

/** The one angle that needs no unit. */
const isZero = (word: string): boolean => /^[-+]?0*\.?0+$/.test(word);

function refuse(part: string, reason: string, code: ErrorCode = 'invalid-value'): never {
  fail(code, `The filter ${show(part)} ${reason}`);
}

/** Cuts at separators and after closing brackets, outside any brackets. */
function split(text: string, separator: RegExp, whole: string): string[] {
  const terms = [''];
  let depth = 0;
  for (const letter of text) {
    const separates = depth === 0 && separator.test(letter);
    if (!separates) terms[terms.length - 1] += letter;
    if (letter === '(') depth++;
    if (letter === ')' && --depth < 0) refuse(whole, 'has a ")" too many.');
    if (separates || (letter === ')' && depth === 0)) terms.push('');
  }
  if (depth > 0) refuse(whole, 'lacks a ")".');
  return terms.filter(Boolean);
}

function parseFunction(term: string): FilterFunction {
  const [, name, inside] =
    /^([a-z-]+)\((.*)\)$/s.exec(term) ??
    refuse(term, 'is no function. Write a list such as "blur(4px) sepia(50%)", with spaces between.');
  if (name === 'url')
    refuse(term, 'needs an SVG document, which a worker lacks. Use color-matrix() or `shader`.');
  if (!Object.hasOwn(IDENTITIES, name)) refuse(term, `is unknown. ${suggest(name, Object.keys(IDENTITIES))}`);
  const words = split(inside, name === 'color-matrix' ? /[\s,]/ : /\s/, term);
  return clamped(name as FunctionName, new Arguments(term, words).valuesFor(name as FunctionName));
}

class Arguments {
  constructor(
    private readonly term: string,
    private readonly words: string[],
  ) {}

  valuesFor(name: FunctionName): number[] {
    const { words } = this;
    switch (name) {
      case 'blur': {
        this.expect(0, 2, 'a radius, or one across and one down');
        const [across = 0, down = across] = words.map((word) => this.length(word));
        return [across, down];
      }
      case 'drop-shadow': {
        const color = this.takeColor();
        this.expect(2, 3, 'two offsets, and may have a radius and a colour');
        const [x, y, radius = 0] = words.map((word, index) => this.length(word, index < 2));
        return [x, y, radius, ...color];
      }
      case 'outline': {
        const color = this.takeColor();
        this.expect(1, 1, 'a width, and may have a colour');
        return [this.length(words[0]), ...color];
      }
      case 'hue-rotate':
        this.expect(0, 1, 'one angle');
        return [isZero(words[0] ?? '0') ? 0 : this.number(words[0], ANGLE, 'an angle such as 90deg', true)];
      case 'color-matrix':
        this.expect(20, 20, `four rows of five numbers, and has ${words.length} in all`);
        return words.map((word) => this.number(word, AMOUNT, 'a number', true));
      default:
        this.expect(0, 1, 'one amount');
        return [this.number(words[0] ?? '1', AMOUNT, 'an amount such as 0.5 or 50%', false)];
    }
  }

  private expect(least: number, most: number, what: string): void {
    if (this.words.length < least || this.words.length > most) refuse(this.term, `takes ${what}.`);
  }

  private length(word: string, signed = false): number {
    return this.number(word, LENGTH, 'a length such as 4px', signed, FilterLimit.Length);
  }

  private number(
    word: string,
    units: Units,
    kind: string,
    signed: boolean,
    most = FilterLimit.Amount,
  ): number {
    const [, digits, unit] = DIMENSION.exec(word) ?? [];
    if (!digits || !Object.hasOwn(units, unit)) refuse(this.term, `needs ${kind}, not ${show(word)}.`);
    const value = Number(digits) * units[unit];
    if (value < 0 && !signed) refuse(this.term, `needs 0 or more, not ${show(word)}.`);
    if (Math.abs(value) > most)
      refuse(this.term, `takes up to ${most}, not ${show(word)}.`, 'limit-exceeded');
    return value;
  }

  /** It may come first or last, and is black if there is none. */
  private takeColor(): number[] {
    const { words } = this;
    const at = [0, words.length - 1].find((index) => !STARTS_AS_NUMBER.test(words[index] ?? '0'));
    const word = at === undefined ? '#000' : words.splice(at, 1)[0];
    const packed = packColor(word);
    if (packed < 0) refuse(this.term, `needs a CSS colour, not ${show(word)}.`);
    const alpha = 1 - (packed >>> 24) / 255;
    return [...[16, 8, 0].map((shift) => (((packed >> shift) & 255) / 255) * alpha), alpha];
  }
}
