// The corpus's sheets as other exporters would write them, and as they are when cut short.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveFiles } from '../fixtures/assets/files.js';
import { cutJson, layOut, readPng } from '../fixtures/assets/reference.js';
import { expect, needsCorpus, test } from './support/fixtures.js';
import { corpusRoot } from './support/server.mjs';

test.beforeEach(() => needsCorpus());

const readCorpus = (path) => readFileSync(join(corpusRoot, path));
const readJson = (path) => JSON.parse(readCorpus(path));

/** Draws the named frames of a sheet, and gives the greatest difference from these pictures. */
async function differenceFrom(pictures, files, page, server) {
  const { pixels, ...layout } = layOut(pictures, [60, 110, 160]);
  const { folder } = serveFiles(server, { ...files, pixels });
  return page.evaluate(
    async ({ folder, width, height, places }) => {
      const stage = await makeStage({ width, height, pixelRatio: 1, background: '#3c6ea0' });
      const { atlas } = await stage.load({ atlas: `${folder}sheet` });
      for (const { name, x, y } of places)
        stage.add({ image: atlas.frame(name), x, y, anchorX: 0, anchorY: 0 });
      const { data } = await stage.snapshot();
      const expected = new Uint8Array(await (await fetch(`${folder}pixels`)).arrayBuffer());
      return expected.reduce((most, value, at) => Math.max(most, Math.abs(value - data[at])), 0);
    },
    { folder, ...layout },
  );
}

const ROTATED = 'texturepacker/repacked-rotated';

test('a Cocos plist of turned and trimmed frames gives the images from before packing', async ({
  page,
  server,
}) => {
  const { frames } = readJson(`${ROTATED}/array.json`);
  const entries = frames.map(
    ({ filename, frame: { x, y, w, h }, rotated, spriteSourceSize: at, sourceSize: full }) => {
      const offset = [at.x + w / 2 - full.w / 2, full.h - at.y - h / 2 - full.h / 2];
      return `<key>${filename}</key><dict>
      <key>frame</key><string>{{${x},${y}},{${w},${h}}}</string>
      <key>offset</key><string>{${offset}}</string>
      <key>rotated</key><${rotated}/>
      <key>sourceSize</key><string>{${full.w},${full.h}}</string></dict>`;
    },
  );
  const sheet = `<plist><dict><key>frames</key><dict>${entries.join('')}</dict></dict></plist>`;
  const pictures = frames.map(({ filename: name }) => {
    const { width, height, data } = readPng(join(corpusRoot, ROTATED, 'originals', name));
    return { name, width, height, data };
  });
  expect(frames.some(({ rotated }) => rotated)).toBe(true);
  const files = { sheet, 'sheet.png': readCorpus(`${ROTATED}/array.png`) };
  expect(await differenceFrom(pictures, files, page, server)).toBeLessThanOrEqual(2);
});

/** A rectangle of a picture. */
function crop({ data, width: stride }, name, { x, y, w, h }) {
  const rows = Array.from({ length: h }, (_, row) =>
    data.subarray(((y + row) * stride + x) * 4).subarray(0, w * 4),
  );
  return { name, width: w, height: h, data: Buffer.concat(rows) };
}

test("Animate's spritemap gives its turned frames upright", async ({ page, server }) => {
  const { frames } = readJson(`${ROTATED}/array.json`);
  const SPRITES = frames.map(({ filename: name, frame: { x, y, w, h }, rotated }) => ({
    SPRITE: { name, x, y, w: rotated ? h : w, h: rotated ? w : h, rotated },
  }));
  const sheet = `\ufeff${JSON.stringify({ ATLAS: { SPRITES }, meta: { image: 'spritemap1.png', resolution: '1' } })}`;
  const pictures = frames.map(({ filename, spriteSourceSize }) =>
    crop(readPng(join(corpusRoot, ROTATED, 'originals', filename)), filename, spriteSourceSize),
  );
  const files = { sheet, 'spritemap1.png': readCorpus(`${ROTATED}/array.png`) };
  expect(await differenceFrom(pictures, files, page, server)).toBeLessThanOrEqual(2);
});

const SLICES = 'aseprite/complex-slices/array/complex.aseprite';

test("Aseprite's slices are frames", async ({ page, server }) => {
  const [first] = cutJson(join(corpusRoot, `${SLICES}.json`));
  const pictures = readJson(`${SLICES}.json`).meta.slices.map(({ name, keys }) =>
    crop(first, name, keys[0].bounds),
  );
  const files = { sheet: readCorpus(`${SLICES}.json`), 'sheet.png': readCorpus(`${SLICES}.png`) };
  expect(await differenceFrom(pictures, files, page, server)).toBeLessThanOrEqual(2);
});

test('the borders in an atlas make a panel, in stage units', async ({ page }) => {
  const found = await page.evaluate(async (url) => {
    const stage = await makeStage({ pixelRatio: 2, sampling: 'nearest' });
    const atlas = await stage.loadAtlas(url);
    const frames = {
      a: { frame: { x: 0, y: 0, w: 8, h: 8 }, borders: { left: 2, top: 0, right: 4, bottom: 0 } },
    };
    const stripes = imageData(8, 8, (x) => [x < 2 ? 255 : 0, 0, x < 4 ? 0 : 255, 255]);
    const image = (await stage.loadAtlas({ frames, meta: { scale: 2 } }, { image: stripes })).frame('a');
    stage.add({ image, nineSlice: image.nineSlice, width: 50, height: 10 });
    const picture = await stage.snapshot();
    return {
      sliceNames: atlas.sliceNames,
      counts: [atlas.names.length, atlas.animation().frames.length],
      borders: [atlas.frame('9 Slice'), atlas.frame(atlas.names[8]), atlas.frame('Top Left'), image].map(
        (frame) => frame.nineSlice,
      ),
      row: [1, 2, 95, 96].map((x) => pixel(picture, x, 5).slice(0, 3).join()),
    };
  }, `/corpus/${SLICES}.json`);
  expect(found).toEqual({
    sliceNames: ['Top Right Pivot', '9 Slice', 'Top Left'],
    counts: [9, 9],
    borders: [[2, 2, 2, 2], [3, 3, 3, 3], undefined, [1, 0, 2, 0]],
    row: ['255,0,0', '0,0,0', '0,0,0', '0,0,255'],
  });
});

test('each range of an Aseprite export has the tags of its frames', async ({ page }) => {
  const { frames, meta } = readJson('aseprite/player-array/player.json');
  const ranges = [
    [9, 11],
    [0, 7],
    [6, 12],
    [23, 24],
  ];
  const sheets = ranges.map((range) => ({ frames: frames.slice(...range), meta }));
  const found = await page.evaluate(async (sheets) => {
    const stage = await makeStage();
    const image = '/corpus/aseprite/player-array/player.png';
    const atlases = await Promise.all(sheets.map((sheet) => stage.loadAtlas(sheet, { image })));
    const describe = (atlas, name) => {
      const { frames, plays } = atlas.animation(name);
      return `${name}=${frames.map((frame) => frame.name)}×${plays}`;
    };
    return atlases.map((atlas) => atlas.animationNames.map((name) => describe(atlas, name)).join(' '));
  }, sheets);
  expect(found).toEqual([
    'walk=walk:9,walk:10×2',
    'idle=idle:0×0 jump=jump:1×0 fall=fall:2×0 duck=duck:3×0 climb=climb:5,climb:6×2',
    'climb=climb:6×2 cheer=cheer:7,cheer:8×2 walk=walk:9,walk:10×2 hold=hold:11×2',
    'stand=stand:23×0',
  ]);
});

test('a libGDX atlas that is cut inside any line of offsets is refused', async ({ page }) => {
  const path = 'libgdx/robot-new-trimmed/SingleTrimmedPageAtlasMap';
  const text = String(readCorpus(`${path}.atlas`));
  const cuts = [...text.matchAll(/^offsets:.*/gm)].flatMap(({ 0: line, index }) =>
    Array.from({ length: line.length - 1 }, (_, at) => index + at + 1),
  );
  expect(cuts.length).toBeGreaterThan(100);
  const passed = await page.evaluate(
    async ({ text, cuts, image }) => {
      const stage = await makeStage();
      const passed = [];
      for (const cut of cuts) {
        const error = await failure(() => stage.loadAtlas(new Blob([text.slice(0, cut)]), { image }));
        if (error?.code !== 'bad-atlas') passed.push(text.slice(cut - 20, cut));
      }
      return passed;
    },
    { text, cuts, image: `/corpus/${path}.png` },
  );
  expect(passed).toEqual([]);
});
