import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { serveFiles } from '../fixtures/assets/files.js';
import { cutGrid, cutJson, cutLibgdx, cutXml, layOut, readPng } from '../fixtures/assets/reference.js';
import { expect, needsCorpus, RENDERERS, test } from './support/fixtures.js';
import { corpusRoot } from './support/server.mjs';

test.beforeEach(() => needsCorpus());

const filesLike = (pattern) =>
  readdirSync(corpusRoot, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => pattern.test(path));

const GRIDS = {
  'grid/kenney-cards/kenny-cards.png': [
    14,
    4,
    { frameWidth: 42, frameHeight: 60, margin: { x: 11, y: 2 }, spacing: { x: 23, y: 5 } },
  ],
  'grid/kenney-pixel-platformer/spritesheet.png': [
    30,
    16,
    { frameWidth: 21, frameHeight: 21, margin: 3, spacing: 2 },
  ],
  'grid/kenney-tiny-town/tilemap.png': [12, 11, { frameWidth: 16, frameHeight: 16 }],
};

function picturesOf(file) {
  const path = join(corpusRoot, file);
  if (GRIDS[file]) return cutGrid(path, ...GRIDS[file]);
  if (file.includes('repacked-rotated')) {
    // Here the images from before packing are at hand, which is better still.
    return cutJson(path).map(({ name }) => {
      const { width, height, data } = readPng(join(path, '../originals', name));
      return { name, width, height, data, scale: 1 };
    });
  }
  return { xml: cutXml, json: cutJson, atlas: cutLibgdx }[file.split('.').pop()](path);
}

/** Each family of sheets is laid out on one stage. The numbers say how many files it has at least. */
const FAMILIES = { 'kenney-xml': 2, texturepacker: 10, aseprite: 6, starling: 2, libgdx: 4, grid: 3 };

for (const [family, least] of Object.entries(FAMILIES)) {
  test(`${family} frames match pixels cut independently, on every renderer`, async ({ page, server }) => {
    const sheets = [...filesLike(/\.(xml|json|atlas)$/), ...Object.keys(GRIDS)];
    const files = sheets.filter((file) => file.startsWith(family));
    expect(files.length).toBeGreaterThanOrEqual(least);
    const pictures = files.flatMap((file) => picturesOf(file).map((picture) => ({ ...picture, file })));
    const { pixels, ...layout } = layOut(pictures, [60, 110, 160]);
    const { folder } = serveFiles(server, { pixels });
    const frames = pictures.map(
      ({ file, name, width, height, scale }) => `${file} ${name} ${width / scale}×${height / scale}`,
    );
    for (const renderer of RENDERERS) {
      const found = await page.evaluate(
        async ({ renderer, files, grids, folder, width, height, places }) => {
          const stage = await makeStage({ renderer, width, height, pixelRatio: 1, background: '#3c6ea0' });
          const atlases = new Map();
          for (const file of files) {
            const url = `/corpus/${file}`;
            atlases.set(
              file,
              await (grids[file] ? stage.loadGrid(url, grids[file][2]) : stage.loadAtlas(url)),
            );
          }
          for (const { file, name, x, y, scale } of JSON.parse(places)) {
            const image = atlases.get(file).frame(name);
            stage.add({ image, x, y, anchorX: 0, anchorY: 0, scaleX: scale, scaleY: scale });
          }
          const { data } = await stage.snapshot();
          await stage.destroy();
          const expected = new Uint8Array(await (await fetch(`${folder}pixels`)).arrayBuffer());
          let at = 0;
          while (Math.abs(expected[at] - data[at]) <= 2) at++;
          const place = `${(at >> 2) % width}, ${((at >> 2) / width) | 0}`;
          return {
            wrong: at === expected.length ? null : `${place}: ${data[at]} for ${expected[at]}`,
            frames: [...atlases].flatMap(([file, atlas]) =>
              atlas.names.map(
                (name) => `${file} ${name} ${atlas.frame(name).width}×${atlas.frame(name).height}`,
              ),
            ),
          };
        },
        { renderer, files, grids: GRIDS, folder, ...layout, places: JSON.stringify(layout.places) },
      );
      expect.soft(found, renderer).toEqual({ wrong: null, frames });
    }
  });
}

test('animations come from tags, lists, indices and numbers', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const stage = await makeStage();
    const read = async (file, name) => {
      const { frames, ...rest } = (await stage.loadAtlas(`/corpus/${file}`)).animation(name);
      return { names: frames.map((frame) => frame.name).join(), ...rest };
    };
    return Promise.all([
      read('aseprite/beetle-hash/beetle.json', 'Loop'),
      read('texturepacker/pixi-multipack/multi-pack-1.json', 'star'),
      read('libgdx/robot-new-multipage/MultiplePageAtlasMap.atlas', 'robot_walk'),
      read('libgdx/flixel-old/libgdx-packed.atlas'),
      read('starling/flixel-sparrow/atlas.xml', 'walk_'),
    ]);
  });
  const numbered = (count, name) => Array.from({ length: count }, (_, at) => name(at)).join();
  expect(found).toEqual([
    {
      names: [0, 1, 2, 1].map((at) => `beetle ${at}.aseprite`).join(),
      durations: [500, 500, 500, 500],
      plays: 0,
    },
    { names: numbered(4, (at) => `star${at + 1}.png`) },
    { names: numbered(8, (at) => `robot_walk_${at}`) },
    { names: numbered(5, (at) => `000${at}`) },
    { names: numbered(12, (at) => `walk_${String(at).padStart(2, '0')}`) },
  ]);
});

for (const renderer of RENDERERS) {
  test(`every animated image shows the frames that the page decodes, on ${renderer}`, async ({ page }) => {
    const files = filesLike(/^(gif|apng|webp)\/.*\.(gif|png|webp)$/);
    expect(files.length).toBeGreaterThanOrEqual(24);
    const problems = await page.evaluate(
      async ({ files, renderer }) => {
        const problems = [];
        const options = { renderer, width: 200, height: 200, pixelRatio: 1, background: '#3c6ea0' };
        const native = await makeStage(options);
        const worker = workerWith((st) => {
          self.ImageDecoder = undefined;
          st.serve({});
        });
        const fallback = await makeStage({ ...options, worker });
        const context = new OffscreenCanvas(200, 200).getContext('2d', { willReadFrequently: true });
        context.fillStyle = options.background;
        for (const file of files) {
          const url = `/corpus/${file}`;
          const data = await (await fetch(url)).arrayBuffer();
          const decoder = new ImageDecoder({ data, type: `image/${file.split('.').pop()}` });
          await decoder.tracks.ready;
          const timings = [];
          for (const stage of file.endsWith('gif') ? [native, fallback] : [native]) {
            const { frames, durations, plays } = await stage.loadAnimation(url);
            if (frames.length !== decoder.tracks.selectedTrack.frameCount) problems.push(`${file}: count`);
            timings.push(frames.length > 1 && `${durations} × ${plays}`);
            for (const [frameIndex, frame] of frames.entries()) {
              const { image } = await decoder.decode({ frameIndex });
              context.fillRect(0, 0, 200, 200);
              context.drawImage(image, 0, 0);
              image.close();
              const expected = context.getImageData(0, 0, 200, 200).data;
              const sprite = stage.add({ image: frame });
              const shown = (await stage.snapshot()).data;
              sprite.destroy();
              if (expected.some((value, at) => Math.abs(value - shown[at]) > 2)) {
                problems.push(
                  `${file}: frame ${frameIndex}${stage === fallback ? ' without ImageDecoder' : ''}`,
                );
              }
            }
          }
          if (new Set(timings).size > 1) problems.push(`${file}: ${timings.join(' or ')}`);
        }
        return problems;
      },
      { files, renderer },
    );
    expect(problems).toEqual([]);
  });

  test(`the icons are sharp at eight times their size, on ${renderer}`, async ({ page }) => {
    for (const file of ['feather/crosshair.svg', 'heroicons/rocket-launch.svg']) {
      const found = await page.evaluate(
        async ({ url, renderer }) => {
          const stage = await makeStage({ renderer, width: 192, height: 192, pixelRatio: 1 });
          const image = await stage.loadImage(url);
          stage.add({ image, scaleX: 8, scaleY: 8 });
          const { data } = await stage.snapshot();
          const element = Object.assign(new Image(), { src: url });
          await element.decode();
          const context = new OffscreenCanvas(192, 192).getContext('2d', { willReadFrequently: true });
          context.drawImage(element, 0, 0, 192, 192);
          const expected = context.getImageData(0, 0, 192, 192).data;
          const differs = expected.some((value, at) => Math.abs(value - data[at]) > 2);
          return { size: [image.width, image.height], differs, inked: expected.includes(255) };
        },
        { url: `/corpus/svg/${file}`, renderer },
      );
      expect(found, file).toEqual({ size: [24, 24], differs: false, inked: true });
    }
  });
}

test('text takes a web font when it arrives, and gives it up with unload', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const font = '40px Outfit, monospace';
    const url = '/corpus/font/outfit/outfit.woff2';
    const stage = await makeStage({ width: 200, pixelRatio: 1 });
    stage.add({ text: 'illicit', font });
    const inkEnd = async () => {
      const { data } = await stage.snapshot();
      return data.reduce((end, value, at) => (value ? Math.max(end, ((at >> 2) % 200) + 1) : end), 0);
    };
    const measure = () => {
      const context = document.createElement('canvas').getContext('2d');
      context.font = font;
      return context.measureText('illicit').actualBoundingBoxRight;
    };
    const shown = [await inkEnd()];
    const { Outfit } = await stage.load({ Outfit: url });
    shown.push(await inkEnd());
    await stage.unload(Outfit);
    shown.push(await inkEnd());
    const plain = measure();
    document.fonts.add(await new FontFace('Outfit', `url(${url})`).load());
    return { family: Outfit.family, shown, wanted: [plain, measure(), plain] };
  });
  expect(found.family).toBe('Outfit');
  expect(found.wanted[1]).toBeLessThan(found.wanted[0] - 20);
  for (const [at, end] of found.shown.entries()) expect(Math.abs(end - found.wanted[at])).toBeLessThan(3);
});
