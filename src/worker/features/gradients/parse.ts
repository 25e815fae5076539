import { isColor } from '../../../shared/color.js';
import { fail, show } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { type Gradient, type Length, placesOf, type Stop } from './gradient.js';

const MOST_STOPS = 256;
const LONGEST_TEXT = 32_768;
const MOST_REMEMBERED = 256;

const FUNCTION = /^(repeating-)?(linear|radial|conic)-gradient\((.*)\)$/s;
const QUANTITY = /^([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,2})?)([a-z%]*)$/;
const INTERPOLATION =
  /(?:^| )in (srgb(?:-linear)?|display-p3|(?:ok)?lab|xyz|(?:hsl|hwb|(?:ok)?lch)(?: (?:shorter|longer|increasing|decreasing) hue)?)(?= |$)/;
/** Where a gradient has any other colour, CSS mixes in Oklab. */
const MODERN_COLOR = /^((ok)?(lab|lch)|color(-mix)?)\(/;

const LENGTHS: Record<string, Length> = { px: [1, 0], '%': [0, 1] };
const ANGLES: Record<string, Length> = {
  deg: [0, 100 / 360],
  grad: [0, 100 / 400],
  rad: [0, 50 / Math.PI],
  turn: [0, 100],
};
const TURNS = { ...ANGLES, '%': LENGTHS['%'] };
const SIDES: Record<string, number> = { top: 0, right: 90, bottom: 180, left: 270 };
const CENTRE: Length = [0, 50];

const remembered = new Map<string, Gradient>();

/** Throws `invalid-value`, naming the part that it could not read. */
export function parseGradient(text: string): Gradient {
  const known = remembered.get(text);
  if (known) return known;
  const gradient = new Reader(text).read();
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(text, gradient);
  return gradient;
}

/** At each separator that is outside all brackets. Null if those do not pair up. */
function split(text: string, separator: string): string[] | null {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length && depth >= 0; at++) {
    if (text[at] === '(') depth++;
    else if (text[at] === ')') depth--;
    else if (text[at] === separator && depth === 0) {
      parts.push(text.slice(start, at).trim());
      start = at + 1;
    }
  }
  return depth === 0 ? [...parts, text.slice(start).trim()] : null;
}

class Reader {
  constructor(private readonly text: string) {}

  read(): Gradient {
    checkLimit('The length of a gradient', this.text.length, LONGEST_TEXT, 'Use fewer stops.');
    // A value that is pasted from a style sheet often brings its semicolon.
    const tidy = this.text.toLowerCase().replace(/\s+/g, ' ').trim().replace(/ ?;$/, '');
    const [, repeats, kind, inside] = FUNCTION.exec(tidy) ?? this.refuse('it does not end with its bracket');
    const parts =
      split(inside, ',') ?? this.refuse('it is several gradients, or its brackets do not pair up');
    const hasHeading = /^([-+.\d]|calc\(|(to|at|in|from|circle|ellipse|closest|farthest)\b)/.test(parts[0]);
    const heading = hasHeading ? (parts.shift() as string) : '';
    const stops = this.stops(parts, kind === 'conic' ? TURNS : LENGTHS);
    const words = (split(heading.replace(INTERPOLATION, '').trim(), ' ') as string[]).filter(Boolean);
    const at = kind === 'linear' ? -1 : words.indexOf('at');
    return {
      kind: kind as Gradient['kind'],
      repeats: repeats !== undefined,
      angle: 0,
      keywords: '',
      isCircle: false,
      radii: [],
      centre: at < 0 ? [CENTRE, CENTRE] : this.position(words.splice(at).slice(1)),
      space:
        INTERPOLATION.exec(heading)?.[1] ??
        (stops.some(({ color }) => MODERN_COLOR.test(color ?? '')) ? 'oklab' : 'srgb'),
      stops,
      ...this[kind as Gradient['kind']](words),
    };
  }

  linear(words: string[]): Partial<Gradient> {
    if (words.length <= 1) return { angle: words.length ? this.angle(words[0]) : 180 };
    const sides = words.slice(1).sort().join(' ');
    if (words[0] === 'to' && Object.hasOwn(SIDES, sides)) return { angle: SIDES[sides] };
    if (words[0] === 'to' && /^(bottom (left|right)|(left|right) top)$/.test(sides))
      return { keywords: sides };
    return this.refuse(`${show(words.join(' '))} is no direction`);
  }

  radial(words: string[]): Partial<Gradient> {
    const shapes: string[] = words.filter((word) => word === 'circle' || word === 'ellipse');
    const size = words.filter((word) => !shapes.includes(word));
    const isNamed = /^((closest|farthest)-(side|corner))?$/.test(size.join(' '));
    const radii = isNamed ? [] : size.map((word) => this.length(word, LENGTHS));
    const isCircle = shapes.length ? shapes[0] === 'circle' : radii.length === 1;
    const fits = isNamed || (isCircle ? radii.length === 1 && radii[0][1] === 0 : radii.length === 2);
    if (shapes.length > 1 || !fits || size.some((word) => word[0] === '-'))
      this.refuse(`${show(words.join(' '))} is no size of a circle or an ellipse`);
    return { isCircle, radii, keywords: isNamed ? (size[0] ?? 'farthest-corner') : '' };
  }

  conic(words: string[]): Partial<Gradient> {
    if (words.length === 0) return {};
    if (words.length !== 2 || words[0] !== 'from')
      this.refuse(`${show(words.join(' '))} is not "from" an angle`);
    return { angle: this.angle(words[1]) };
  }

  private stops(parts: string[], units: Record<string, Length>): Stop[] {
    checkLimit('The number of stops in a gradient', parts.length, MOST_STOPS, 'Use fewer.');
    const stops = parts.flatMap((part): Stop[] => {
      const words = split(part, ' ') as string[];
      const isPlace = (word: string): boolean => /^([-+.\d]|calc\()/.test(word);
      const colors = words.filter((word) => !isPlace(word));
      const places = words.filter(isPlace).map((word) => this.length(word, units));
      if (colors.length === 0 && places.length === 1) return [{ color: null, at: places[0] }];
      const [color] = colors;
      if (colors.length !== 1 || places.length > 2 || !isColor(color))
        this.refuse(`${show(part)} is not a colour with up to two places`);
      return places.length ? places.map((at) => ({ color, at })) : [{ color, at: null }];
    });
    if (stops.length === 0) this.refuse('it has no colours');
    if (stops.some(({ color }, i) => !color && !(stops[i - 1]?.color && stops[i + 1]?.color)))
      this.refuse('a place with no colour must stand between two colours');
    if (stops.length === 1) stops.push(stops[0]);
    // Stops that are all placed can tween with any others.
    if (stops.some(({ at }) => at?.[0])) return stops;
    return placesOf(stops, 100).map((percent, i) => ({ color: stops[i].color, at: [0, percent] }));
  }

  private position(words: string[]): [Length, Length] {
    const isVertical = (word: string): boolean => word === 'top' || word === 'bottom';
    const isHorizontal = (word: string): boolean => word === 'left' || word === 'right';
    const isKeyword = (word: string): boolean => isVertical(word) || isHorizontal(word) || word === 'center';
    const half = words.length > 2 ? 2 : 1;
    const pair = [words.slice(0, half), words.length > 1 ? words.slice(half) : ['center']];
    if ((isVertical(pair[0][0]) || isHorizontal(pair[1][0])) && pair.every(([word]) => isKeyword(word)))
      pair.reverse();
    const fits =
      words.length === 4
        ? isHorizontal(pair[0][0]) && isVertical(pair[1][0])
        : words.length % 3 !== 0 && words.length < 3 && !isVertical(pair[0][0]) && !isHorizontal(pair[1][0]);
    if (!fits) this.refuse(`${show(words.join(' '))} is no position`);
    return pair.map(([word, offset = '0']): Length => {
      if (!isKeyword(word)) return this.length(word, LENGTHS);
      const [pixels, percent] = word === 'center' ? CENTRE : this.length(offset, LENGTHS);
      return word === 'right' || word === 'bottom' ? [0 - pixels, 100 - percent] : [pixels, percent];
    }) as [Length, Length];
  }

  private angle(word: string): number {
    return this.length(word, ANGLES)[1] * 3.6;
  }

  /** `calc()` may add and subtract. */
  private length(word: string, units: Record<string, Length>): Length {
    const terms = /^calc\((.*)\)$/
      .exec(word)?.[1]
      .trim()
      .split(/ (?=[-+] )/) ?? [word];
    let [pixels, percent] = [0, 0];
    for (const term of terms) {
      const [, amount, unit] = QUANTITY.exec(term.replace(/^[-+] /, '')) ?? [];
      if (!Object.hasOwn(units, unit) && !(unit === '' && Number(amount) === 0))
        this.refuse(`${show(word)} is not a number of ${Object.keys(units).join(' or ')}`);
      const size = Number(amount) * (term.startsWith('- ') ? -1 : 1);
      pixels += size * (units[unit]?.[0] ?? 0);
      percent += size * (units[unit]?.[1] ?? 0);
    }
    if (!(Math.abs(pixels) + Math.abs(percent) < 1e15)) this.refuse(`${show(word)} is too large`);
    return [pixels, percent];
  }

  private refuse(reason: string): never {
    fail('invalid-value', `The gradient ${show(this.text)} cannot be read: ${reason}.`);
  }
}
