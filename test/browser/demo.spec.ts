import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { carrierX, expect, pixelsOf, test } from './support/demo';

test.use({ viewport: { width: 1100, height: 800 } });

const CORAL = [0xff, 0x6b, 0x57];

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
    for (const scene of ['race', 'shooter', 'level', 'slots', 'dashboard', 'stress', 'viewer']) {
      const old = page.workers();
      await page.tap(`a[href="#${scene}"]`);
      const fresh = scene === 'dashboard' ? [false, false] : [false];
      await expect.poll(() => page.workers().map((worker) => old.includes(worker))).toEqual(fresh);
      await expect(page.locator('#stage canvas')).toHaveCount(1);
      expect(await page.textContent('#listing')).toBe(readFileSync(`demo/scenes/${scene}/page.ts`, 'utf8'));
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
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
