import { expect, test } from 'vitest';
import { placesOf } from '../../../src/worker/features/gradients/gradient.js';
import { gradientMixer } from '../../../src/worker/features/gradients/mix.js';
import { parseGradient } from '../../../src/worker/features/gradients/parse.js';
import { seeded } from '../support/random.js';

const SAMPLES = [
  'linear-gradient(to top right, #f80 10%, #0000 60%, #08f8)',
  'repeating-linear-gradient(-0.25turn in oklch longer hue, #f00 -2px, 20%, #0f0 40px 70%, #008)',
  'radial-gradient(circle 30px at right 10px bottom 20%, #f00, #00f calc(100% - 4px))',
  'radial-gradient(closest-side at top, #fff, #000)',
  'radial-gradient(50px 20%, #fff, #000)',
  'conic-gradient(from 1rad at 40% 5px, #f00, #ff0 90deg, #00f 60%)',
];

test('stops without a place are spaced evenly, and none goes back', () => {
  const { stops } = parseGradient('linear-gradient(#000, #111, #222 40px, #333 10%, #444, #555)');
  expect(placesOf(stops, 200)).toEqual([0, 20, 40, 40, 120, 200]);
});

test.each([
  ['left', [0, 0], [0, 50]],
  ['bottom', [0, 50], [0, 100]],
  ['top right', [0, 100], [0, 0]],
  ['5px bottom', [5, 0], [0, 100]],
  ['bottom 10px right 20%', [0, 80], [-10, 100]],
])('the position "%s"', (position, x, y) => {
  expect(parseGradient(`conic-gradient(at ${position}, #000, #fff)`).centre).toEqual([x, y]);
});

test('a value reads the same as style sheets write it', () => {
  for (const sample of SAMPLES) {
    const pasted = `\n  ${sample.toUpperCase().replaceAll(', ', ' ,\r\n\t')};\n`;
    expect(parseGradient(pasted)).toEqual(parseGradient(sample));
  }
});

test.each([
  ['linear-gradient(#000, #fff', /does not end/],
  ['linear-gradient(#000, #fff), linear-gradient(#000, #fff)', /several gradients/],
  ['linear-gradient(to top bottom, #000, #fff)', /"to top bottom" is no direction/],
  ['linear-gradient(#000 1em, #fff)', /"1em" is not a number of px or %/],
  ['linear-gradient(#000, 10%, 20%, #fff)', /between two colours/],
  ['linear-gradient(90deg)', /no colours/],
  ['radial-gradient(circle 50%, #000, #fff)', /no size of a circle/],
  ['radial-gradient(at top 5px, #000, #fff)', /no position/],
  [`linear-gradient(${Array(300).fill('#000')})`, /limit of 256/],
])('%.60s is refused', (text, message) => {
  expect(() => parseGradient(text)).toThrow(message);
});

test('a gradient that is mixed with itself reads back as itself', () => {
  const rounded = (text) =>
    JSON.stringify(parseGradient(text), (key, value) =>
      key === 'color' ? null : (value?.toFixed?.(2) ?? value),
    );
  for (const sample of SAMPLES) expect(rounded(gradientMixer(sample, sample)(1.3))).toBe(rounded(sample));
});

test('damaged text is refused by name, or gives finite numbers', () => {
  const random = seeded(1);
  let refused = 0;
  for (let round = 0; round < 3000; round++) {
    const sample = random.pick(SAMPLES);
    const at = random.below(sample.length);
    const scrap = random.pick(['', ',', ' ', '(', ')', '-', 'e9', 'at ', '%', ' in ', 'constructor']);
    const text = sample.slice(0, at) + scrap + sample.slice(at + random.below(8));
    try {
      const { angle, centre, radii, stops } = parseGradient(text);
      const numbers = [angle, centre, radii, placesOf(stops, 100)].flat(2);
      expect(numbers.every(Number.isFinite), text).toBe(true);
    } catch (error) {
      expect(error.code, `${text}: ${error.message}`).toBe('invalid-value');
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(1000);
  expect(refused).toBeLessThan(2900);
});
