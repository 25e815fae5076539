import {
  application,
  control,
  extension,
  gifOf,
  image,
  plainText,
  TRAILER,
} from '../fixtures/assets/gif-blocks.js';
import { seeded } from '../unit/assets/samples.js';
import { expect, test } from './support/fixtures.js';

/** Each GIF as the browser's decoder and as the fallback give it: a letter for each pixel, and the timing. */
function decodeBothWays(page, gifs) {
  return page.evaluate(
    async (gifs) => {
      const worker = workerWith((st) => {
        self.ImageDecoder = undefined;
        st.serve({});
      });
      const options = { width: 16, height: 16, pixelRatio: 1, renderer: 'software' };
      const letters = {
        '0,0,0,0': '.',
        '0,0,0,255': 'k',
        '255,0,0,255': 'r',
        '0,255,0,255': 'g',
        '0,0,255,255': 'b',
      };
      const decodeAll = async (stage) => {
        const sprite = stage.add();
        const results = [];
        for (const bytes of gifs) {
          const {
            frames = [],
            durations,
            plays,
            code,
          } = await stage.loadAnimation(Uint8Array.from(bytes)).catch((error) => error);
          const pictures = [];
          for (const image of frames) {
            sprite.set({ image });
            const picture = await stage.snapshot();
            const row = (_, y) =>
              Array.from({ length: image.width }, (_, x) => letters[pixel(picture, x, y)]).join('');
            pictures.push(Array.from({ length: image.height }, row).join('/'));
          }
          results.push(code ?? `${pictures.join(' ')}${frames.length > 1 ? ` ${durations}×${plays}` : ''}`);
        }
        return results;
      };
      return Promise.all(
        [options, { ...options, worker }].map(async (each) => decodeAll(await makeStage(each))),
      );
    },
    gifs.map((gif) => [...gif]),
  );
}

const reds = [control(), image([1, 1])].flat();
const greens = [control(), image([2, 2])].flat();
const interlaced = (...indices) =>
  gifOf(1, indices.length, image(indices, { width: 1, height: indices.length, interlaced: true }), TRAILER);

const ODDITIES = {
  'a plain-text extension': [gifOf(2, 1, reds, plainText, greens, TRAILER), 'rr gg 50,50×1'],
  'an unknown extension': [gifOf(2, 1, reds, extension(0x99, [1, 2]), greens, TRAILER), 'rr gg 50,50×1'],
  'a stray 0 before the trailer': [gifOf(2, 1, reds, greens, [0], TRAILER), 'rr gg 50,50×1'],
  'no trailer': [gifOf(2, 1, reds, greens), 'rr gg 50,50×1'],
  'a frame with no control block': [
    gifOf(2, 1, control({ disposal: 2, transparent: 2 }), image([1, 2]), image([2, 2]), image([3]), TRAILER),
    'r. gg bg 50,100,100×1',
  ],
  'two interlaced rows': [interlaced(1, 2), 'r/g'],
  'three interlaced rows': [interlaced(1, 2, 3), 'r/b/g'],
  'four interlaced rows': [interlaced(1, 2, 3, 0), 'r/b/g/k'],
  'disposal 4': [
    gifOf(2, 1, reds, control({ disposal: 4 }), image([2, 2]), control(), image([3]), TRAILER),
    'rr gg br 50,50,50×1',
  ],
  'an index past the palette': [gifOf(2, 1, image([1, 9]), TRAILER), 'rk'],
  'too many pixels': [gifOf(2, 1, image([1, 2, 3], { width: 2 }), TRAILER), 'rg'],
  'a loop count under its other name': [
    gifOf(2, 1, application('ANIMEXTS1.0', [1, 2, 0]), reds, greens, TRAILER),
    'rr gg 50,50×3',
  ],
  'a short application name': [
    gifOf(2, 1, application('AB', [1, 2, 0]), reds, greens, TRAILER),
    'rr gg 50,50×1',
  ],
  'a frame of no size': [gifOf(2, 1, reds, image([], { width: 0 }), greens, TRAILER), 'rr rr gg 50,100,50×1'],
  'a picture of no size': [gifOf(0, 0, reds, greens, TRAILER), 'rr gg 50,50×1'],
  'a stray 0 between frames': [gifOf(2, 1, reds, [0], greens, TRAILER), 'rr'],
  'a control block of the wrong length': [
    gifOf(2, 1, reds, extension(0xf9, [0, 5, 0, 0, 0]), image([2, 2])),
    'rr',
  ],
  'a cut in a control block': [gifOf(2, 1, reds, greens, reds.slice(0, 4)), 'rr gg 50,50×1'],
  'a cut in the head of a frame': [gifOf(2, 1, reds, greens, reds.slice(0, 11)), 'rr gg 50,50×1'],
  'a cut in the pixels of a frame': [gifOf(2, 1, reds, greens, reds.slice(0, -3)), 'bad-image'],
  'too few pixels': [gifOf(2, 1, reds, image([2], { width: 2 }), greens, TRAILER), 'bad-image'],
};

test('odd GIFs show the same with and without ImageDecoder', async ({ page }) => {
  const cases = Object.entries(ODDITIES);
  const [native, fallback] = await decodeBothWays(
    page,
    cases.map(([, [gif]]) => gif),
  );
  for (const [at, [name, [, wanted]]] of cases.entries()) {
    expect.soft([native[at], fallback[at]], name).toEqual([wanted, wanted]);
  }
});

test('random GIFs show the same with and without ImageDecoder', async ({ page }) => {
  const random = seeded(5);
  const sometimes = (value) => (random(3) ? undefined : value);
  const frame = () => {
    const [x, y, width, height] = [random(3), random(3), 1 + random(5), 1 + random(10)];
    const indices = Array.from({ length: width * height }, () => random(5));
    const palette = sometimes([0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0, 0]);
    const settings = { disposal: random(8), delay: random(4), transparent: sometimes(random(5)) };
    return [
      random(4) ? control(settings) : [],
      sometimes(plainText) ?? [],
      sometimes(application('NETSCAPE2.0', [1, random(3), 0])) ?? [],
      image(indices, { x, y, width, height, palette, interlaced: random(2) }),
    ].flat();
  };
  const gifs = Array.from({ length: 150 }, () =>
    gifOf(1 + random(6), 1 + random(10), ...Array.from({ length: 1 + random(4) }, frame), TRAILER),
  );
  const [native, fallback] = await decodeBothWays(page, gifs);
  expect(native).not.toContain('bad-image');
  expect(fallback).toEqual(native);
});
