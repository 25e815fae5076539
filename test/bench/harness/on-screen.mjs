// Counts the frames that a page of the tests' own gets onto a screen, in either browser.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { chromiumLaunchOptions } from '../../../scripts/browser.mjs';
import { firefoxPath, launchFirefox } from '../../browser/other-browsers/firefox.mjs';
import { ISOLATION, startServer } from '../../browser/support/server.mjs';
import { countMoves, SPELL_MS } from './marker.mjs';
import { startScreen } from './screen.mjs';
import { Skip } from './skip.mjs';

const BROWSERS = {
  Chromium: (screen) =>
    chromium.launch({
      ...chromiumLaunchOptions('--ozone-platform=x11'),
      headless: false,
      env: { ...process.env, DISPLAY: screen.display },
    }),
  Firefox(screen) {
    if (!firefoxPath) throw new Skip('Firefox is not installed');
    return launchFirefox(screen);
  },
};

/** In a page of its own, so that everything is done for the first time. */
async function framesShown(screen, server, page, module, ...settings) {
  const begun = new Promise((resolve) =>
    server.routes.set('/begun', (_, response) => resolve(response.end())),
  );
  await page.goto(`${server.origin}/test/browser/support/`);
  const done = page.evaluate(
    async ([module, ...settings]) => (await import(`/test/bench/page/${module}`)).play(...settings),
    [module, ...settings, SPELL_MS + 300],
  );
  await Promise.race([begun, done]);
  await sleep(100);
  const frames = await countMoves(screen);
  await done;
  return frames;
}

/** Runs `work` with a function that has `module` play with its arguments, and gives the frames that showed. */
export async function onScreen(browserName, module, work) {
  const screen = await startScreen(1000, 800);
  const server = await startServer({ headers: ISOLATION });
  let browser;
  try {
    browser = await BROWSERS[browserName](screen);
    const page = await browser.newPage();
    await work((...settings) => framesShown(screen, server, page, module, ...settings));
  } finally {
    await browser?.close();
    await server.close();
    await screen.close();
  }
}
