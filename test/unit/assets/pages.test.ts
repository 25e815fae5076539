import { expect, test } from 'vitest';
import { Pages } from '../../../src/worker/assets/pages.js';
import { seeded } from './samples.js';

globalThis.ImageData = class {
  constructor(width, height) {
    Object.assign(this, { width, height, data: new Uint8ClampedArray(width * height * 4) });
  }
};

function filled(width, height, level) {
  const image = new ImageData(width, height);
  image.data.fill(level);
  return image;
}

const pagesOf = (regions) => new Set(regions.map(({ texture }) => texture)).size;

test('images that stay fill the places of those that went', () => {
  const pages = new Pages(1024);
  const [large, small] = [filled(330, 330, 1), filled(256, 256, 2)];
  const kept = Array.from({ length: 100 }, () => {
    const passing = Array.from({ length: 8 }, () => pages.store(large));
    const region = pages.store(small);
    for (const each of passing) each.release();
    return region;
  });
  // Nine fit on a page.
  expect(pagesOf(kept)).toBe(12);
});

test('the rows of empty shelves serve images of another height', () => {
  const pages = new Pages(128);
  const [first, ...others] = Array.from({ length: 14 * 14 }, () => pages.store(filled(8, 8, 1)));
  for (const region of others) region.release();
  const tall = Array.from({ length: 6 }, () => pages.store(filled(40, 40, 2)));
  expect(pagesOf([first, ...tall])).toBe(1);
});

test('whatever comes and goes, each image keeps its own pixels and the pages stay few', () => {
  const random = seeded(4);
  const pages = new Pages(128);
  const live = [];
  for (let round = 0; round < 5000; round++) {
    const level = 1 + (round % 255);
    live.push({ region: pages.store(filled(1 + random(42), 1 + random(42), level)), level });
    if (live.length <= 60) continue;
    const [{ region, level: wanted }] = live.splice(random(live.length), 1);
    const { texture, x, y, width, height } = region;
    expect(Math.max(x + width, y + height)).toBeLessThanOrEqual(128);
    for (let row = y; row < y + height; row++) {
      const line = texture.source.data.subarray((row * 128 + x) * 4, (row * 128 + x + width) * 4);
      if (line.some((value) => value !== wanted)) expect.fail(`Overwritten by round ${round}`);
    }
    region.release();
  }
  // Their pixels alone fill nearly two.
  expect(pagesOf(live.map(({ region }) => region))).toBeLessThanOrEqual(8);
});
