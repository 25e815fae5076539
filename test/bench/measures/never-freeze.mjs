import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { chromiumLaunchOptions } from '../../../scripts/browser.mjs';
import { firefoxPath, launchFirefox } from '../../browser/other-browsers/firefox.mjs';
import { ISOLATION, startServer } from '../../browser/support/server.mjs';
import { countMoves, SPELL_MS } from '../harness/marker.mjs';
import { startScreen } from '../harness/screen.mjs';
import { Skip } from '../harness/skip.mjs';
import { atLeast } from '../harness/statistics.mjs';
import { SCENES } from '../page/never-freeze.js';

const RENDERERS = ['software', 'canvas2d', 'webgl2'];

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
async function framesShown(screen, server, page, ...settings) {
  const begun = new Promise((resolve) =>
    server.routes.set('/begun', (_, response) => resolve(response.end())),
  );
  await page.goto(`${server.origin}/test/browser/support/`);
  const done = page.evaluate(
    async (settings) => (await import('/test/bench/page/never-freeze.js')).play(...settings),
    [...settings, SPELL_MS + 300],
  );
  await Promise.race([begun, done]);
  await sleep(100);
  const frames = await countMoves(screen);
  await done;
  return frames;
}

export const neverFreeze = (name) => ({
  title: `${name}: frames that reach the screen in 2 s, of a page that blocks at once`,

  async run(bench) {
    if (bench.comparing) throw new Skip('it measures this build alone');
    const screen = await startScreen(1000, 800);
    const server = await startServer({ headers: ISOLATION });
    const rows = [];
    let browser;
    try {
      browser = await BROWSERS[name](screen);
      const page = await browser.newPage();
      // The browser is still busy with its own start.
      await framesShown(screen, server, page, 'a spinner', 'software', false);
      const modes = RENDERERS.map((renderer) => ({ name: `spritethread-${renderer}`, renderer, ours: true }));
      for (const { renderer } of bench.chosen(modes)) {
        for (const scene of Object.keys(SCENES)) {
          const count = (blocks) => framesShown(screen, server, page, scene, renderer, blocks);
          rows.push([`${renderer}, ${scene}`, await count(false), await count(true)]);
        }
      }
    } finally {
      await browser?.close();
      await server.close();
      await screen.close();
    }
    const least = Math.min(...rows.map(([, idle, blocked]) => (100 * blocked) / idle));
    return {
      raw: rows,
      columns: ['', 'page idle', 'page blocked'],
      rows: rows.map((row) => row.map(String)),
      figures: [],
      targets: [
        atLeast(
          `${name}, worst scene and renderer: frames with the page blocked, against idle`,
          least,
          95,
          '%',
        ),
      ],
    };
  },
});
