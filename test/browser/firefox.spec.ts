// Playwright drives only its own patched Firefox, so Puppeteer drives the system's, over WebDriver BiDi.
import { test as base, expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/browser.mjs';
import { startScreen } from '../bench/harness/screen.mjs';
import { MAIN_PATHS } from './other-browsers/main-paths.js';
import { HAS_WEBGL, runPath, startPathsServer } from './other-browsers/server.mjs';
import { screenshot } from './support/screenshot';

const executablePath = process.env.SPRITETHREAD_FIREFOX || findOnPath('firefox-esr', 'firefox');
const MISSING = 'No Firefox found. Install it, or set SPRITETHREAD_FIREFOX to its path.';

const test = base.extend({
  firefox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      if (!executablePath) throw new Error(MISSING);
      const server = await startPathsServer();
      // Without a display, Firefox on Linux has no WebGL.
      const screen = process.platform === 'linux' && findOnPath('Xvfb') && (await startScreen(1000, 800));
      const browser = await puppeteer.launch({
        browser: 'firefox',
        executablePath,
        extraPrefsFirefox: { 'webgl.force-enabled': true },
        timeout: 0,
        ...(screen && {
          headless: false,
          env: { ...process.env, DISPLAY: screen.display, MOZ_ENABLE_WAYLAND: '0' },
        }),
      });
      await use({ browser, server });
      await browser.close();
      await server.close();
      if (screen) await screen.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  tab: async ({ firefox }, use) => {
    const tab = await firefox.browser.newPage();
    const uncaught = [];
    tab.on('pageerror', (error) => uncaught.push(error.message));
    await tab.goto(firefox.server.pageUrl());
    await use(tab);
    await tab.close();
    // Firefox reports each violation of a policy as an error.
    expect(uncaught.filter((message) => !message.includes('Content-Security-Policy'))).toEqual([]);
  },
});

test.skip(!executablePath && !process.env.CI, `Skipped. ${MISSING}`);

MAIN_PATHS.forEach(({ name, policy, needsWebgl, expected }, index) => {
  test(`Firefox: ${name}`, async ({ tab, firefox }) => {
    if (policy) await tab.goto(firefox.server.pageUrl(policy));
    test.skip(
      Boolean(needsWebgl) && !(await tab.evaluate(HAS_WEBGL)),
      'Skipped: this Firefox has no WebGL2.',
    );
    expect(JSON.parse(await tab.evaluate(runPath(index)))).toEqual(expected);
  });
});

test('Firefox: a fitted scene reaches the screen, and a click reaches its sprite', async ({ tab }) => {
  await tab.evaluate(async () => {
    document.body.innerHTML = '<div style="width:400px;height:200px"></div>';
    const options = { width: 100, height: 100, fit: 'contain', background: 'blue' };
    const stage = await st.createStage(document.body.firstChild, options);
    const sprite = stage.add({
      image: await stage.loadImage(imageData(20, 20, [255, 0, 0, 255])),
      x: 40,
      y: 40,
    });
    sprite.on('click', ({ localX, localY }) => Object.assign(window, { clicked: [localX, localY] }));
    await stage.flush();
  });
  const colors = async () => {
    const at = await screenshot(tab);
    return [at(90, 100), at(170, 100), at(190, 100)];
  };
  await expect.poll(colors).toEqual([
    [255, 255, 255],
    [0, 0, 255],
    [255, 0, 0],
  ]);
  await tab.mouse.click(190, 100);
  await expect.poll(() => tab.evaluate(() => window.clicked)).toEqual([5, 10]);
});
