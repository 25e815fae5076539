import { expect, test } from 'vitest';
import { wrap } from '../../../src/worker/features/text/wrap.js';

const graphemes = new Intl.Segmenter();
const count = (text) => [...graphemes.segment(text)].length;
const lines = (text, limit) => wrap(text, limit, count);

test('lines break after spaces, which hang over the edge', () => {
  expect(lines('the quick brown fox', 9)).toEqual(['the quick', 'brown fox']);
  expect(lines('a    b', 2)).toEqual(['a', 'b']);
});

test('punctuation, apostrophes and no-break spaces stay with their word', () => {
  expect(lines("so (don't) stop, ok", 8)).toEqual(['so', "(don't)", 'stop, ok']);
  expect(lines('ab 10\u00a0kg', 6)).toEqual(['ab', '10\u00a0kg']);
});

test('a hyphen ends a line, and a minus sign does not', () => {
  expect(lines('well-known', 7)).toEqual(['well-', 'known']);
  expect(lines('it is -40', 7)).toEqual(['it is', '-40']);
});

test('a word too long for any line breaks between characters, never inside an emoji', () => {
  expect(lines('abcdefg', 3)).toEqual(['abc', 'def', 'g']);
  expect(lines('👨‍👩‍👧🇯🇵👍🏽', 1)).toEqual(['👨‍👩‍👧', '🇯🇵', '👍🏽']);
  expect(lines('ab', 0)).toEqual(['a', 'b']);
});

test.each(['今日は晴れです。明日は「雨」でしょう、たぶん。', '我们今天去公园，然后（如果有时间）去吃饭。'])(
  '%s wraps with no closing mark first on a line and no opening one last',
  (text) => {
    for (let limit = 6; limit < 16; limit++) {
      const wrapped = lines(text, limit);
      expect(wrapped.join('')).toBe(text);
      for (const line of wrapped) {
        expect(line.length).toBeLessThanOrEqual(limit);
        expect(line).not.toMatch(/^[。、，」）]|[「（]$/);
      }
    }
  },
);

test('random text keeps all its visible characters, in lines that fit', () => {
  let seed = 7;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const alphabet = [...'abc  -.(」日本語ก😀'];
  for (let round = 0; round < 200; round++) {
    const text = Array.from({ length: random(40) }, () => alphabet[random(alphabet.length)]).join('');
    const limit = 1 + random(12);
    const wrapped = lines(text, limit);
    expect(wrapped.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    for (const line of wrapped) expect(count(line)).toBeLessThanOrEqual(limit);
  }
});

test('a long paragraph breaks as a short one does', () => {
  expect(lines('seven👩‍👩‍👧 words '.repeat(400).trim(), 12)).toEqual(Array(400).fill('seven👩‍👩‍👧 words'));
});
