import { expect, test } from '@playwright/test';
import { findOnPath } from '../../scripts/browser.mjs';
import { startScreen } from '../bench/harness/screen.mjs';
import { firefoxPath, launchFirefox } from './other-browsers/firefox.mjs';
import { HAS_WEBGL } from './other-browsers/server.mjs';
import { wrongSpots } from './support/filtered-scene.js';
import { RENDERERS } from './support/fixtures';
import { screenshot } from './support/screenshot';
import { ISOLATION, startServer } from './support/server.mjs';

/** Each renderer that the browser has shows the scene, and draws filters while the page is blocked. */
async function check(page, renderers) {
  const server = await startServer({ headers: ISOLATION });
  const run = (call) => page.evaluate(`import('./filtered-scene.js').then((scene) => scene.${call})`);
  try {
    for (const renderer of renderers) {
      await page.goto(`${server.origin}/test/browser/support/`);
      if (renderer === 'webgl2' && !(await page.evaluate(HAS_WEBGL))) continue;
      await run(`show('${renderer}')`);
      await expect.poll(async () => wrongSpots(await screenshot(page)), renderer).toEqual([]);
      expect(await run(`drawWhileBlocked('${renderer}')`), renderer).toEqual({ wentOn: true, errors: [] });
    }
  } finally {
    await server.close();
  }
}

test('Chromium draws filters, and never waits for the page', ({ page }) => check(page, RENDERERS));

for (const isPrivate of [false, true]) {
  test(`Firefox${isPrivate ? ', resisting fingerprinting,' : ''} draws filters, and never waits for the page`, async () => {
    test.skip(!firefoxPath && !process.env.CI, 'Skipped: no Firefox was found.');
    test.slow();
    const screen = process.platform === 'linux' && findOnPath('Xvfb') && (await startScreen(1000, 800));
    const browser = await launchFirefox(screen, { 'privacy.resistFingerprinting': isPrivate });
    try {
      await check(await browser.newPage(), isPrivate ? ['webgl2', 'canvas2d'] : RENDERERS);
    } finally {
      await browser.close();
      if (screen) await screen.close();
    }
  });
}
