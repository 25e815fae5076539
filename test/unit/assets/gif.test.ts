import { GifWriter } from 'omggif';
import { expect, test } from 'vitest';
import { readGif } from '../../../src/main/assets/gif.js';
import { SpriteThreadError } from '../../../src/shared/errors.js';
import { errorOf, seeded } from './samples.js';

const palette = [0x000000, 0xff0000, 0x00ff00, 0x0000ff];

function write(width, height, frames, loop) {
  const bytes = new Uint8Array(200_000);
  const writer = new GifWriter(bytes, width, height, { palette, loop });
  for (const [x, w, h, indices, disposal] of frames) {
    writer.addFrame(x, 0, w, h, indices, { disposal, transparent: 0, delay: 7 });
  }
  return bytes.slice(0, writer.end());
}

/** The top row of each frame, a letter for each pixel. */
function rows(bytes) {
  return Array.from(readGif(bytes, 'a.gif'), ({ pixels, width }) =>
    Array.from({ length: width }, (_, x) =>
      pixels[x * 4 + 3] ? 'rgb'[pixels.indexOf(255, x * 4) % 4] : '.',
    ).join(''),
  );
}

test('disposal keeps, clears or restores the rectangle of a frame after it shows', () => {
  const frames = [
    [0, 3, 1, [1, 1, 1], 1],
    [0, 2, 1, [2, 0], 3],
    [1, 1, 1, [3], 2],
    [2, 1, 1, [2], 0],
  ];
  expect(rows(write(3, 1, frames))).toEqual(['rrr', 'grr', 'rbr', 'r.g']);
});

test('a frame that reaches past the picture is cut, not wrapped', () => {
  const bytes = write(4, 1, [
    [0, 2, 1, [1, 1], 1],
    [1, 3, 1, [2, 3, 3], 1],
  ]);
  bytes[6] = 2;
  expect(rows(bytes)).toEqual(['rr', 'rg']);
});

test.each([
  [undefined, 1],
  [0, 0],
  [2, 3],
])('a loop count of %s gives %i plays', (loop, plays) => {
  const [frame] = readGif(write(1, 1, [[0, 1, 1, [1], 0]], loop), 'a.gif');
  expect(frame).toMatchObject({ plays, delay: 70 });
});

test('noise that fills the code table many times decodes exactly', () => {
  const random = seeded(1);
  const indices = Array.from({ length: 90_000 }, () => 1 + random(3));
  const [row] = rows(write(45_000 / 5, 10, [[0, 9000, 10, indices, 0]]));
  expect(row).toBe(
    indices
      .slice(0, 9000)
      .map((index) => '.rgb'[index])
      .join(''),
  );
});

test('a mutated GIF gives frames or a SpriteThreadError, and never hangs', () => {
  const random = seeded(2);
  const noise = () => Array.from({ length: 256 }, () => random(4));
  const original = write(
    16,
    16,
    [
      [0, 16, 16, noise(), 2],
      [0, 16, 16, noise(), 3],
    ],
    0,
  );
  let refused = 0;
  for (let round = 0; round < 2000; round++) {
    const bytes = original.slice(0, round % 10 ? undefined : random(original.length));
    for (let flips = 0; flips < 2; flips++) bytes[random(bytes.length)] = random(256);
    const error = errorOf(() => [...readGif(bytes, 'a.gif')]);
    if (error) {
      expect(error).toBeInstanceOf(SpriteThreadError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(100);
  expect(refused).toBeLessThan(1900);
});
