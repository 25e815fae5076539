import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import omggif from 'omggif';
import { PNG } from 'pngjs';
import { expect, holdWorkers, pixelsOf, test } from './support/demo';
import { corpusRoot, hasCorpus } from './support/server.mjs';

test.use({ viewport: { width: 1366, height: 657 } });

const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];

function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    image.data.set([...colorAt(i % width, Math.floor(i / width)), 255], 4 * i);
  }
  return PNG.sync.write(image);
}

const solid = (color) => png(8, 8, () => color);
const LAMPS = png(16, 8, (x) => (x < 8 ? RED : GREEN));
const lamp = (n, more = '') =>
  `<SubTexture name="lamp_${n}" x="${8 * n}" y="0" width="8" height="8" ${more}/>`;
const sparrow = (image, cells = lamp(0) + lamp(1)) =>
  `<TextureAtlas imagePath="${image}">${cells}</TextureAtlas>`;
const packed = (meta) => JSON.stringify({ frames: { lamp: { frame: { x: 0, y: 0, w: 8, h: 8 } } }, meta });

function blinkGif() {
  const bytes = [];
  const writer = new omggif.GifWriter(bytes, 8, 8, { palette: [0x0000ff, 0x00ff00], loop: 0 });
  for (const index of [0, 1, 0]) writer.addFrame(0, 0, 8, 8, Array(64).fill(index), { delay: 10 });
  writer.end();
  return Buffer.from(bytes);
}

let writes = 0;

/** Writes files by path, and gives the files and folders at the top. */
function write(files) {
  const root = test.info().outputPath(`${writes++}`);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return readdirSync(root).map((name) => join(root, name));
}

/** Drops files or folders from the disk, as a file manager does. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: Array.isArray(files) ? files : write(files), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    // It comes in over one element, and is let go as soon as it reaches another.
    const y = type === 'drop' ? 300 : 30;
    await session.send('Input.dispatchDragEvent', { type, x: 200, y, data });
  }
}

const inPreview = async (page, color) => (await pixelsOf(page, color)).filter(({ x }) => x < 0.42);
const inGrid = async (page, color) => (await pixelsOf(page, color)).filter(({ x }) => x > 0.42);
const expectCaption = (page, text) => expect(page.locator('#caption')).toHaveText(text);

/** Waits for the preview to show a colour, and gives those pixels. */
async function previewOf(page, color) {
  let pixels = [];
  await expect(async () => {
    pixels = await inPreview(page, color);
    expect(pixels.length).toBeGreaterThan(1000);
  }).toPass({ intervals: [30], timeout: 60_000 });
  return pixels;
}

async function openViewer(page) {
  await page.goto('#viewer');
  await expectCaption(page, 'sheet.json: 16 frames');
}

/** A fault is told in view, and the next good drop takes it away. */
async function expectFault(page, files, message) {
  await drop(page, files);
  await expect(page.locator('#failure')).toHaveText(message);
  await expect(page.locator('#failure')).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator('#loading')).toBeEmpty();
  await drop(page, { 'good.png': solid(RED) });
  await expect(page.locator('#failure')).toBeEmpty();
  await expectCaption(page, 'good.png: 1 frame');
}

test('a picked atlas plays, whatever else comes with it', async ({ page }) => {
  await openViewer(page);
  const others = { 'LICENSE.txt': 'Free.', 'lamps.aseprite': Buffer.alloc(128), 'a.json': '{ "name": "a" }' };
  await page.setInputFiles(
    '#picker',
    write({ ...others, 'lamps.png': LAMPS, 'lamps.xml': sparrow('lamps.png') }),
  );
  await expectCaption(page, 'lamps.xml: 2 frames');
  await expect(page.locator('#others')).toHaveText(
    '1 more in the menu. Skipped a.json, lamps.aseprite, LICENSE.txt.',
  );
  await expect(page.locator('#animations')).toHaveValue('lamp');
  for (const color of [RED, GREEN]) {
    await previewOf(page, color);
    expect((await inGrid(page, color)).length).toBeGreaterThan(100);
  }
});

test('faults are told truly, as text and in view, and what was showing stays', async ({ page }) => {
  await openViewer(page);
  await expectFault(page, { 'notes.txt': 'Draw more moths.' }, /^Nothing to open in notes\.txt\./);
  await page.locator('footer').scrollIntoViewIfNeeded();
  await expectFault(page, { 'broken.png': LAMPS.subarray(0, 40) }, /^broken\.png /);
  await drop(page, { 'lamps.png': LAMPS, '<b>cut.xml': '<TextureAtlas><SubTex' });
  await expect(page.locator('#failure')).toContainText('<b>cut.xml');
  await previewOf(page, RED);
  await page.selectOption('#artworks', 'lamps.png');
  await expectCaption(page, 'lamps.png: 1 frame');
});

test('a missing page or part is named, and not asked of the server', async ({ page }) => {
  await openViewer(page);
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  const region = (name) => `${name}.png\nsize: 8,8\n${name}\nbounds: 0,0,8,8\n`;
  const twoPages = `${region('one')}\n${region('two')}`;
  await expectFault(page, { 'lamps.xml': sparrow('lamps.png') }, /^lamps\.xml needs lamps\.png/);
  await expectFault(page, { 'a.atlas': twoPages, 'one.png': solid(RED) }, /^a\.atlas needs two\.png/);
  await expectFault(page, { 'a.atlas': twoPages, 'two.png': solid(RED) }, /^a\.atlas needs one\.png/);
  const first = packed({ image: 'a.png', related_multi_packs: ['b.json'] });
  await expectFault(page, { 'a.json': first, 'a.png': solid(RED) }, /^a\.json needs b\.json/);
  expect(requests.filter((url) => url.startsWith('http'))).toEqual([]);
});

test('an image of another size than its atlas states is refused', async ({ page }) => {
  await openViewer(page);
  const atlas = packed({ image: 'a.png', size: { w: 8, h: 8 } });
  for (const name of ['a.png', 'a@2x.png']) {
    await expectFault(page, { 'a.json': atlas, [name]: png(16, 16, () => RED) }, /(?=.*16×16)(?=.*8×8)/);
  }
});

test('several images all show, in natural order, and a broken one is named', async ({ page }) => {
  await openViewer(page);
  await drop(page, { 'w10.png': solid(GREEN), 'w2.png': solid(RED), 'w3.png': 'cut', 'x.gif': blinkGif() });
  await expectCaption(page, '3 images: 5 frames');
  await expect(page.locator('#failure')).toContainText('w3.png');
  await expect(page.locator('#animations option')).toHaveText(['x.gif', 'All frames']);
  await previewOf(page, BLUE);
  const [[red], [green]] = [await inGrid(page, RED), await inGrid(page, GREEN)];
  expect(red.x).toBeLessThan(green.x);
  expect(red.y).toBe(green.y);
  await page.selectOption('#animations', 'All frames');
  await previewOf(page, RED);
  await page.goto('#race');
});

test('a slow drop shows that it is loading, and never replaces a later one', async ({ page }) => {
  await openViewer(page);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    let released: Promise<unknown> | undefined;
    File.prototype.arrayBuffer = async function () {
      if (this.name === 'slow.png') {
        released ??= new Promise((release) => Object.assign(globalThis, { release }));
        await released;
      }
      return arrayBuffer.call(this);
    };
  });
  await drop(page, { 'slow.png': solid(RED) });
  await expect.poll(() => worker.evaluate(() => 'release' in globalThis)).toBe(true);
  await expect(page.getByRole('status').filter({ hasText: 'Loading' })).toBeInViewport();
  await drop(page, { 'quick.png': solid(GREEN) });
  await expectCaption(page, 'quick.png: 1 frame');
  await expect(page.locator('#loading')).toBeEmpty();
  await worker.evaluate(() => release());
  await previewOf(page, GREEN);
  expect(await inGrid(page, RED)).toEqual([]);
  await expectCaption(page, 'quick.png: 1 frame');
});

test('a drop during start-up is kept', async ({ page }) => {
  const release = await holdWorkers(page);
  await page.goto('#viewer');
  await drop(page, { 'early.png': solid(RED) });
  release();
  await previewOf(page, RED);
  await expectCaption(page, 'early.png: 1 frame');
});

test('a GIF plays again after a click on one of its frames', async ({ page }) => {
  await openViewer(page);
  await drop(page, { 'blink.gif': blinkGif() });
  await previewOf(page, GREEN);
  const frame = await inGrid(page, GREEN);
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  await page.mouse.click(x + frame[0].x * width + 9, y + frame[0].y * height + 9);
  await expectCaption(page, 'blink.gif 1: 8 × 8');
  await previewOf(page, GREEN);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expectCaption(page, 'blink.gif: 3 frames');
  await previewOf(page, BLUE);
  await previewOf(page, GREEN);
});

test('frames line up on their pivots', async ({ page }) => {
  await openViewer(page);
  const cells = lamp(0, 'pivotX="8" pivotY="4"') + lamp(1, 'pivotX="0" pivotY="4"');
  await drop(page, { 'lamps.png': LAMPS, 'lamps.xml': sparrow('lamps.png', cells) });
  // The red frame ends at the pivot, in the middle of the preview, and the green one starts there.
  const across = async (color) => (await previewOf(page, color)).map(({ x }) => x);
  expect(Math.max(...(await across(RED)))).toBeCloseTo(0.21, 2);
  expect(Math.min(...(await across(GREEN)))).toBeCloseTo(0.21, 2);
});

for (const deviceScaleFactor of [1, 1.5]) {
  test.describe(`at a pixel ratio of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test('pixel art is enlarged by whole pixels, in the preview and the grid', async ({ page }) => {
      await openViewer(page);
      // An emulated ratio resamples a canvas that does not lie on whole pixels of both kinds.
      await page.addStyleTag({
        content: '.screen { position: fixed; z-index: 1; inset: 200px 40px; width: 680px; height: 360px }',
      });
      await drop(page, { 'check.png': png(45, 45, (x, y) => ((x + y) % 2 ? RED : GREEN)) });
      await previewOf(page, RED);
      for (const part of [inPreview, inGrid]) {
        const [reds, greens] = [(await part(page, RED)).length, (await part(page, GREEN)).length];
        const scale = Math.round(Math.sqrt(reds / 1012));
        expect(scale).toBeGreaterThan(1);
        expect([reds, greens]).toEqual([1012 * scale ** 2, 1013 * scale ** 2]);
      }
    });
  });
}

test('black art and white art both stand out from what is behind them', async ({ page }) => {
  await openViewer(page);
  await drop(page, { 'empty.png': PNG.sync.write(new PNG({ width: 8, height: 8 })) });
  await expectCaption(page, 'empty.png: 1 frame');
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  const clip = { x: x + 14, y: y + 14, width: width - 28, height: height - 28 };
  // A grey from 90 to 148 has a contrast of 3:1 with each.
  await expect
    .poll(async () => {
      const { data } = PNG.sync.read(await page.screenshot({ clip }));
      return data.filter((value, at) => at % 4 === 1 && (value < 90 || value > 148)).length;
    })
    .toBe(0);
});

test('Cocos and Adobe Animate atlases open, beside the other files of their export', async ({ page }) => {
  const entry = (key, value) => `<key>${key}</key>${value}`;
  const dict = (...entries) => `<dict>${entries.join('')}</dict>`;
  const frame = dict(entry('frame', '<string>{{8,0},{8,8}}</string>'));
  const metadata = dict(
    entry('format', '<integer>2</integer>'),
    entry('textureFileName', '<string>lamps.png</string>'),
  );
  const plist = `<plist>${dict(entry('frames', dict(entry('lamp.png', frame))), entry('metadata', metadata))}</plist>`;
  const SPRITES = [{ SPRITE: { name: '0000', x: 0, y: 0, w: 8, h: 8, rotated: false } }];
  const spritemap = JSON.stringify({ ATLAS: { SPRITES }, meta: { image: 'spritemap1.png' } });

  await openViewer(page);
  await drop(page, { 'lamps.plist': plist, 'lamps.png': LAMPS });
  await expectCaption(page, 'lamps.plist: 1 frame');
  await previewOf(page, GREEN);
  await drop(page, {
    'Animation.json': '{ "AN": { "TL": { "L": [] } } }',
    'spritemap1.json': `\ufeff${spritemap}`,
    'spritemap1.png': LAMPS,
  });
  await expectCaption(page, 'spritemap1.json: 1 frame');
  await previewOf(page, RED);
});

test('a folder offers each atlas in it, with the images that belong to that one', async ({ page }) => {
  const files = {
    'art/.git/hidden.xml': sparrow('sheet.png'),
    'art/a/lamps.xml': sparrow('sheet.png'),
    'art/a/sheet.png': LAMPS,
    'art/b/renamed.xml': sparrow('sheet.png', lamp(0)),
    'art/b/renamed.png': solid(BLUE),
    'art/c/apart.xml': sparrow('../d/far.png', lamp(0)),
    'art/d/far.png': solid(GREEN),
  };
  // More than a folder's reader gives at once.
  for (let i = 0; i < 120; i++) files[`art/e/${i}.png`] = solid(RED);
  const [folder] = write(files);
  for (const bring of [() => drop(page, [folder]), () => page.setInputFiles('#folder-picker', folder)]) {
    await page.goto('about:blank');
    await openViewer(page);
    await bring();
    await expectCaption(page, 'lamps.xml: 2 frames');
    await expect(page.locator('#others')).toHaveText('6 more in the menu.');
    await page.selectOption('#artworks', 'art/b/renamed.xml');
    await previewOf(page, BLUE);
    await page.selectOption('#artworks', 'art/c/apart.xml');
    await previewOf(page, GREEN);
    await page.selectOption('#artworks', 'art/e/120 images');
    await expectCaption(page, '120 images: 120 frames');
  }
});

test('every atlas and image of the corpus opens from its dropped folder', async ({ page }) => {
  test.skip(!hasCorpus, 'Skipped: there is no corpus at ../shared/corpus.');
  const kinds = [
    'aseprite',
    'kenney-xml',
    'libgdx',
    'starling',
    'texturepacker',
    'apng',
    'gif',
    'svg',
    'webp',
  ];
  const atlases = kinds
    .flatMap((kind) =>
      readdirSync(join(corpusRoot, kind), { recursive: true }).map((path) => `${kind}/${path}`),
    )
    .filter((path) => /\.(json|xml|atlas)$/.test(path));
  await openViewer(page);
  await drop(
    page,
    kinds.map((kind) => join(corpusRoot, kind)),
  );
  await expect(page.locator('#others')).toContainText('Skipped LICENSE.txt.');
  const offered = await page.$$eval('#artworks option', (options) => options.map(({ value }) => value));
  expect(offered).toEqual(expect.arrayContaining(atlases));
  for (const path of offered) {
    await page.selectOption('#artworks', path);
    await page.waitForFunction(() => !document.getElementById('loading').textContent);
    expect(await page.textContent('#failure'), path).toBe('');
    expect(await page.textContent('#caption')).toContain(`${path.split('/').pop()}: `);
  }
});

test('a map opens with its tileset from another folder, layer by layer, and gives way to an atlas', async ({
  page,
}) => {
  await openViewer(page);
  const layer = (name, cells) =>
    `<layer name="${name}" width="2" height="1"><data encoding="csv">${cells}</data></layer>`;
  await drop(page, {
    'maps/hall.tmx': `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="../tiles/lamps.tsx"/>${layer('Left', '1,0')}${layer('Right', '0,2')}</map>`,
    'tiles/lamps.tsx':
      '<tileset tilewidth="8" tileheight="8"><image source="lamps.png" width="16" height="8"/></tileset>',
    'tiles/lamps.png': LAMPS,
  });
  await expectCaption(page, 'hall.tmx: 2 × 1 cells. Drag and zoom.');
  const halves = async (color) => {
    const offCentre = (await pixelsOf(page, color)).filter(({ x }) => Math.abs(x - 0.5) > 0.01);
    return [...new Set(offCentre.map(({ x }) => Math.round(x)))];
  };
  await expect.poll(async () => [await halves(RED), await halves(GREEN)]).toEqual([[0], [1]]);
  await page.selectOption('#animations', 'Right');
  await expect.poll(async () => [await halves(RED), await halves(GREEN)]).toEqual([[], [1]]);
  await expectFault(page, { 'hall.tmx': '<map><layer' }, /^hall\.tmx /);
  await previewOf(page, RED);
});

test('a bitmap font opens with a specimen', async ({ page }) => {
  await openViewer(page);
  await drop(page, {
    'block.fnt': `info face="Block" size=8
common lineHeight=8 base=8 pages=1
page id=0 file="block.png"
chars count=1
char id=111 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=9 page=0
`,
    'block.png': solid(BLUE),
  });
  await expectCaption(page, 'block.fnt: a bitmap font. Drag and zoom.');
  await expect.poll(async () => (await pixelsOf(page, BLUE)).length).toBeGreaterThan(2000);
});
