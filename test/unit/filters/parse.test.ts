import { expect, test } from 'vitest';
import { mixFilters } from '../../../src/worker/features/filters/css/filter';
import { parseFilter } from '../../../src/worker/features/filters/css/parse';
import { seeded } from '../support/random';
import { filter, randomList } from './samples';

test.each([
  ['none', 'none'],
  [' ', 'none'],
  ['BLUR(0.25IN)sepia()', 'blur(24px) sepia(1)'],
  ['blur()  blur(3 1e1px) blur(.5rem)', 'blur(0px) blur(3px 10px) blur(8px)'],
  ['invert(250%) brightness(250%)', 'invert(1) brightness(2.5)'],
  [
    'hue-rotate(0) hue-rotate(-.5turn) hue-rotate(100grad)',
    'hue-rotate(0deg) hue-rotate(-180deg) hue-rotate(90deg)',
  ],
  ['drop-shadow(#f008 -1px +2px)', 'drop-shadow(-1px 2px 0px #ff000088)'],
  [
    'drop-shadow(1px 2px 3px) /* soft */ outline(2px #0f0)',
    'drop-shadow(1px 2px 3px #000000ff) outline(2px #00ff00ff)',
  ],
])('%j means %j', (text, meaning) => expect(filter(text).canonical).toBe(meaning));

test.each([
  ['blurr(2px)', 'invalid-value', 'Did you mean "blur"?'],
  ['constructor(1)', 'invalid-value', 'is unknown'],
  ['url(#goo)', 'invalid-value', 'color-matrix()'],
  ['blur(2px', 'invalid-value', 'lacks a ")"'],
  ['blur(2px))', 'invalid-value', 'too many'],
  ['blur(2px), sepia(1)', 'invalid-value', '"," is no function'],
  ['none blur(2px)', 'invalid-value', '"none" is no function'],
  ['blur(-2px)', 'invalid-value', '0 or more, not "-2px"'],
  ['blur(2%)', 'invalid-value', 'a length such as 4px, not "2%"'],
  ['blur(NaNpx)', 'invalid-value', 'a length'],
  ['hue-rotate(90)', 'invalid-value', 'an angle such as 90deg, not "90"'],
  ['hue-rotate(0x0)', 'invalid-value', 'an angle'],
  ['drop-shadow(1px #000)', 'invalid-value', 'two offsets'],
  ['drop-shadow(1px #000 1px)', 'invalid-value', 'a length'],
  ['outline(1px #12)', 'invalid-value', 'a CSS colour, not "#12"'],
  ['color-matrix(1 0 0)', 'invalid-value', 'has 3 in all'],
  ['blur(1001px)', 'limit-exceeded', 'up to 1000'],
  ['brightness(1e999)', 'limit-exceeded', 'up to 1000000'],
  ['sepia(1) '.repeat(17), 'limit-exceeded', 'at most 16'],
  ['('.repeat(1e6), 'limit-exceeded', 'longer than 8192'],
])('bad list %# is refused by name', (text, code, words) => {
  expect(() => parseFilter(text)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(words) }),
  );
});

test('any list reads back from its canonical text', () => {
  for (let seed = 0; seed < 500; seed++) {
    const first = filter(randomList(seeded(seed)));
    const second = filter(first.canonical);
    expect(second.canonical, first.text).toBe(first.canonical);
    expect(second.reach, first.text).toEqual(first.reach);
  }
});

test('a damaged list gives finite numbers or an error of ours', () => {
  let refused = 0;
  for (let seed = 0; seed < 3000; seed++) {
    const random = seeded(seed);
    const letters = [...randomList(random)];
    for (let edits = 1 + random.below(3); edits > 0; edits--)
      letters.splice(
        random.below(letters.length),
        random.below(4),
        random.pick([...'()-+e9.,%#/* \0é', '', 'e99']),
      );
    let values = [];
    try {
      values = filter(letters.join('')).functions.flatMap((each) => each.values);
    } catch (error) {
      expect(error.code, letters.join('')).toMatch(/^(invalid-value|limit-exceeded)$/);
      refused++;
      continue;
    }
    expect(values.every(Number.isFinite), letters.join('')).toBe(true);
  }
  expect(refused).toBeGreaterThan(1000);
  expect(refused).toBeLessThan(2900);
});

test.each([
  ['none', 'blur(8px) brightness(3)', 0.25, 'blur(2px) brightness(1.5)'],
  ['blur(4px) sepia(1)', 'blur(8px 0)', 0.5, 'blur(6px 2px) sepia(0.5)'],
  ['none', 'drop-shadow(4px 8px 2px #f00)', 0.2, 'drop-shadow(0.8px 1.6px 0.4px #ff000033)'],
  ['outline(2px #f00)', 'outline(4px #00f0)', 0.8, 'outline(3.6px #ff000033)'],
  ['blur(2px) invert(0)', 'blur(0) invert(1)', 1.5, 'blur(0px) invert(1)'],
  ['blur(2px)', 'sepia(1)', 0.49, 'blur(2px)'],
  ['blur(2px)', 'sepia(1) blur(2px)', 0.5, 'sepia(1) blur(2px)'],
])('from %j to %j at %d is %j', (from, to, progress, between) => {
  expect(mixFilters(filter(from), filter(to))(progress).canonical).toBe(between);
});

test('the reach of a list is that of each function upon the ones before', () => {
  const { reach } = filter('outline(2px) drop-shadow(10px -1px 1px) blur(0 2px)');
  expect({ ...reach }).toEqual({ left: -2, top: -12, right: 15, bottom: 10 });
});
