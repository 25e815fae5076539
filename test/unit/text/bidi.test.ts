import { expect, test } from 'vitest';
import { levelsOf, reorder } from '../../../src/worker/features/rich-text/bidi';

/** As in the Unicode standard's examples, capitals stand for right-to-left letters. */
function shown(text, base) {
  const hebrew = text.replace(/[A-Z]/g, 'א');
  const runs = levelsOf(hebrew, base).map((level, at) => ({ level, text: text[at] }));
  reorder(runs);
  return runs.map(({ text }) => text.replace(/[^ -~]/, '')).join('');
}

test.each([
  ['car means CAR.', 0, 'car means RAC.'],
  ['car MEANS CAR.', 1, '.RAC SNAEM car'],
  ['PAY 1,234.5% NOW', 1, 'WON 1,234.5% YAP'],
  ['AB 12 34 cd', 0, '34 12 BA cd'],
  ['AB book(s)', 1, 'book(s) BA'],
  ['a \u2067B c!\u2069 3', 0, 'a !c B 3'],
  ['\u2068AB\u2069: 5', 0, 'BA: 5'],
  ['a\u202ebc\u202cd', 0, 'acbd'],
])('%j at level %i reads %j', (text, base, expected) => expect(shown(text, base)).toBe(expected));

test('controls that are never closed, or never opened, leave each character a level within the limit', () => {
  const levels = levelsOf(`\u2069\u202c${'\u2068\u202bא('.repeat(5000)}😀`, 0);
  expect(levels).toHaveLength(20_004);
  expect(levels.every((level) => level >= 0 && level <= 126)).toBe(true);
});
