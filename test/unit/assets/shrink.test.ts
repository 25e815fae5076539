import { expect, test } from 'vitest';
import { boxFilter } from '../../../src/worker/assets/shrink.js';

function shrink(pixels, width, toWidth, toHeight) {
  const to = { width: toWidth, height: toHeight, data: new Uint8ClampedArray(toWidth * toHeight * 4) };
  boxFilter({ width, height: pixels.length / width, data: new Uint8ClampedArray(pixels.flat()) }, to);
  return [...to.data];
}
const grey = (level) => [level, level, level, 255];

test('four pixels become their mean', () => {
  expect(shrink([0, 40, 80, 200].map(grey), 2, 1, 1)).toEqual(grey(80));
});

test('one axis can be halved alone', () => {
  expect(shrink([0, 40, 80, 200].map(grey), 2, 2, 1)).toEqual([40, 120].flatMap(grey));
});

test('at an odd size the middle pixel is shared', () => {
  expect(shrink([0, 90, 240].map(grey), 3, 2, 1)).toEqual([30, 190].flatMap(grey));
});

test('a transparent pixel lends no colour', () => {
  expect(
    shrink(
      [
        [200, 100, 50, 200],
        [0, 255, 0, 0],
      ],
      2,
      1,
      1,
    ),
  ).toEqual([200, 100, 50, 100]);
});
