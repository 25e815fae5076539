import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect as baseExpect } from '@playwright/test';
import omggif from 'omggif';
import { PNG } from 'pngjs';
import { build, preview } from 'vite';

// The game keeps its own time, which runs slow on a busy machine.
const expect = baseExpect.configure({ timeout: 60_000 });

const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const outDir = mkdtempSync(join(tmpdir(), 'spritethread-demo-'));
      const config = { root: 'demo', logLevel: 'error', build: { outDir, emptyOutDir: true } };
      await build(config);
      const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
      await use(server.resolvedUrls.local[0]);
      await server.close();
      rmSync(outDir, { recursive: true });
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ site }, use) => use(site),
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
    expect(await page.locator('#failure').textContent()).toBe('');
  },
});

test.use({ viewport: { width: 1100, height: 800 } });

const DECK = [0x17, 0x85, 0x8a];
const CORAL = [0xff, 0x6b, 0x57];
const TEAL = [0x4f, 0xd8, 0xc4];
const RED = [255, 0, 0];
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];

/** The pixels of a colour that an element shows, as fractions of its size. */
async function pixelsOf(page, color, selector = '#stage') {
  const clip = await page.locator(selector).boundingBox();
  const { data, width, height } = PNG.sync.read(await page.screenshot({ clip }));
  const found = [];
  for (let i = 0; i < width * height; i++) {
    if (color.every((value, channel) => Math.abs(data[4 * i + channel] - value) <= 2)) {
      found.push({ x: (i % width) / width, y: Math.floor(i / width) / height });
    }
  }
  return found;
}

/** Waits for two different pictures that both have the colour in the part above any plot. */
async function expectMotion(page, color, selector) {
  const pictures = new Set();
  await expect
    .poll(async () => {
      const pixels = (await pixelsOf(page, color, selector)).filter(({ y }) => y < 0.75);
      if (pixels.length > 0) pictures.add(JSON.stringify(pixels));
      return pictures.size;
    })
    .toBe(2);
}

/** Where the middle of the carrier's deck is, from 0 at the left to 1. NaN while it blinks. */
async function carrierX(page) {
  const deck = await pixelsOf(page, DECK);
  return deck.length < 100 ? Number.NaN : deck.map(({ x }) => x).sort((a, b) => a - b)[deck.length >> 1];
}

const numberIn = async (page, selector) => Number((await page.textContent(selector)).replaceAll(',', ''));

test('the demo type-checks against the built package', () => {
  const { bin } = JSON.parse(readFileSync('node_modules/typescript/package.json', 'utf8'));
  const tsc = join('node_modules/typescript', bin.tsc);
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', 'demo'], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test('both threads fly the scene, and only the worker plots while the page is blocked', async ({ page }) => {
  await page.goto('');
  await expectMotion(page, CORAL, '#plain');
  await expectMotion(page, CORAL, '#stage');
  await page.locator('#load').fill('0');
  await expect(page.locator('#amount')).toHaveText('0 ms');

  // Each side captions its plot once in every frame.
  const logCaptions = () => {
    const { prototype } = globalThis.CanvasRenderingContext2D ?? OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.times = [];
    prototype.fillText = function (...args) {
      times.push(Date.now());
      fillText.apply(this, args);
    };
  };
  const [worker] = page.workers();
  await page.evaluate(logCaptions);
  await worker.evaluate(logCaptions);
  await page.click('#block');
  const gap = await page.waitForFunction(() => {
    const after = times.findIndex((time, i) => time - times[i - 1] >= 1990);
    return after > 0 && times.slice(after - 1, after + 1);
  });
  const [from, to] = await gap.jsonValue();
  const plotted = await worker.evaluate(() => times);
  expect(plotted.some((time) => time > from + 500 && time < to - 100)).toBe(true);
});

test('the shooter scores, arms its boss, obeys the keys, ends and restarts', async ({ page }) => {
  await page.addInitScript(() => {
    globalThis.shown = { weapons: [], score: [] };
    new MutationObserver((changes) => {
      for (const { target, addedNodes } of changes) shown[target.id]?.push(addedNodes[0].textContent);
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto('#shooter');
  await expect(page.locator('#pilot')).toHaveText('Autopilot');
  // A held key repeats, and the stage hears keys only once the carrier has asked about them.
  await expect
    .poll(() => page.keyboard.down('ArrowRight').then(() => page.textContent('#pilot')))
    .toBe('You');
  // The autopilot keeps to the middle half.
  await expect.poll(() => carrierX(page)).toBeGreaterThan(0.85);
  await page.keyboard.up('ArrowRight');
  await expect
    .poll(() => page.evaluate(() => shown.weapons.slice(0, 2)))
    .toEqual(['Spores', 'Spores, cannons']);

  // The cannons aim, so a carrier that sits still is lost.
  await expect(page.locator('#ending')).toBeVisible();
  const score = await numberIn(page, '#score');
  expect(score).toBeGreaterThan(0);
  await expect(page.locator('#result')).toHaveText(`${score} points`);

  await page.evaluate(() => shown.score.splice(0));
  await page.keyboard.press('Enter');
  await expect(page.locator('#ending')).toBeHidden();
  await expect(page.locator('#pilot')).toHaveText('Autopilot');
  await expect.poll(() => page.evaluate(() => shown.score.slice(0, 2))).toEqual(['0', '10']);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test('a finger steers the carrier', async ({ page }) => {
    await page.goto('#shooter');
    await expect.poll(() => carrierX(page)).toBeGreaterThan(0);
    const { x, y, width, height } = await page.locator('#stage').boundingBox();
    const touchPoints = [{ x: x + 0.98 * width, y: y + 0.9 * height }];
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await expect.poll(() => carrierX(page)).toBeGreaterThan(0.85);
  });

  test('each scene fits, shows its real source, and ends the worker before it', async ({ page }) => {
    await page.goto('#viewer');
    await expect(page.locator('#caption')).toHaveText('sheet.json: 16 frames');
    for (const scene of ['race', 'shooter', 'dashboard', 'stress', 'viewer']) {
      const [old] = page.workers();
      await page.tap(`a[href="#${scene}"]`);
      await expect.poll(() => page.workers().map((worker) => worker === old)).toEqual([false]);
      await expect(page.locator('#stage canvas')).toHaveCount(1);
      expect(await page.textContent('#listing')).toBe(readFileSync(`demo/scenes/${scene}/page.ts`, 'utf8'));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

test("the dashboard's feed moves the flights, and a label follows the one that is picked", async ({
  page,
}) => {
  await page.goto('#dashboard');
  await expect(page.locator('#airborne')).toHaveText('4,000');
  const landings = await numberIn(page, '#landings');
  await expectMotion(page, TEAL);
  await expect.poll(() => numberIn(page, '#landings')).toBeGreaterThan(landings);

  const tag = page.locator('#tag');
  await expect(tag).toHaveAttribute('style', /left/);
  await expect(tag).not.toHaveAttribute('style', await tag.getAttribute('style'));

  // Between Bobbin and Selvedge, the busiest lane.
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  await expect(tag).toContainText('ST 1000');
  await expect
    .poll(async () => {
      for (const down of [0.15, 0.17, 0.19, 0.21])
        await page.mouse.click(x + 0.26 * width, y + down * height);
      return tag.textContent();
    })
    .not.toContain('ST 1000');
});

test('the stress test changes its count and draws with each renderer', async ({ page }) => {
  await page.goto('#stress');
  await expect(page.locator('#drawn')).toHaveText('5,000');
  await page.locator('#count').fill('0');
  await expect(page.locator('#drawn')).toHaveText('500');
  for (const renderer of ['canvas2d', 'webgl2', 'software']) {
    await page.selectOption('#renderer', renderer);
    await expect(page.locator('#using')).toHaveText(renderer);
    await expectMotion(page, CORAL);
    await expect.poll(() => page.workers().length).toBe(1);
  }
});

test('the viewer shows a picked atlas and a dropped GIF, and tells faults as text', async ({ page }) => {
  const png = new PNG({ width: 16, height: 8 });
  for (let i = 0; i < 16 * 8; i++) png.data.set([...(i % 16 < 8 ? RED : GREEN), 255], 4 * i);
  const image = { name: 'lamps.png', mimeType: 'image/png', buffer: PNG.sync.write(png) };
  const atlas = (name, text) => ({ name, mimeType: 'text/xml', buffer: Buffer.from(text) });
  const cell = (n) => `<SubTexture name="lamp_${n}" x="${8 * n}" y="0" width="8" height="8"/>`;
  const lamps = atlas('lamps.xml', `<TextureAtlas imagePath="lamps.png">${cell(0)}${cell(1)}</TextureAtlas>`);
  const inPreview = async (color) => (await pixelsOf(page, color)).filter(({ x }) => x < 0.4).length;
  const inGrid = async (color) => (await pixelsOf(page, color)).filter(({ x }) => x > 0.42).length;

  await page.goto('#viewer');
  await expect(page.locator('#caption')).toHaveText('sheet.json: 16 frames');
  await page.setInputFiles('#picker', [image, lamps]);
  await expect(page.locator('#caption')).toHaveText('lamps.xml: 2 frames');
  await expect(page.locator('#animations')).toHaveValue('lamp');
  for (const color of [RED, GREEN]) {
    await expect.poll(() => inGrid(color)).toBeGreaterThan(100);
    await expect.poll(() => inPreview(color), { intervals: [30] }).toBeGreaterThan(1000);
  }

  await page.setInputFiles('#picker', [lamps]);
  await expect(page.locator('#failure')).toContainText('lamps.xml came with no image');
  await page.setInputFiles('#picker', [image, atlas('<b>cut.xml', '<TextureAtlas><SubTex')]);
  await expect(page.locator('#failure')).toContainText('<b>cut.xml');
  expect(await inGrid(RED)).toBeGreaterThan(100);

  const bytes = [];
  const writer = new omggif.GifWriter(bytes, 8, 8, { palette: [0x0000ff, 0x00ff00], loop: 0 });
  for (const index of [0, 1, 0]) writer.addFrame(0, 0, 8, 8, Array(64).fill(index), { delay: 10 });
  writer.end();
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], 'blink.gif', { type: 'image/gif' }));
    document.getElementById('stage').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, bytes);
  await expect(page.locator('#caption')).toHaveText('blink.gif: 3 frames');
  await expect.poll(() => inPreview(BLUE), { intervals: [30] }).toBeGreaterThan(1000);
  expect(await inGrid(RED)).toBe(0);
});
