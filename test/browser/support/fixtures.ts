import { test as base, expect, type Page } from '@playwright/test';
import { hasCorpus, startServer } from './server.mjs';

export { expect };

export const RENDERERS = ['webgl2', 'software', 'canvas2d'];

/** `page` arrives with the built package and the globals of page.js, and fails on an uncaught error. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.close();
    },
    { scope: 'worker' },
  ],
  page: ({ page, server }, use) =>
    useWithNoUncaughtError(page, async () => {
      await page.goto(homeOf(server));
      await use(page);
    }),
});

const homeOf = ({ origin }) => `${origin}/test/browser/support/`;

async function useWithNoUncaughtError(page, use) {
  const uncaught = [];
  const note = (error) => uncaught.push(error.message);
  page.on('pageerror', note);
  await use();
  page.off('pageerror', note);
  expect(uncaught).toEqual([]);
}

export function needsCorpus() {
  test.skip(!hasCorpus, 'Skipped: there is no corpus at ../shared/corpus.');
}

export function expectColor(actual, expected, tolerance = 2) {
  const worst = Math.max(...expected.map((value, channel) => Math.abs(actual[channel] - value)));
  expect(worst, `[${actual}] should be [${expected}]`).toBeLessThanOrEqual(tolerance);
}

/**
 * A `test` whose file shares one loaded page, which is several times quicker than a context each. A test gets an empty
 * body. It must keep its stage in `window.stage`, and leave no key held and no route or emulation on the page.
 */
export function testInOneTab() {
  let tab: Page;
  const sharing = test.extend({
    async page({ server }, use) {
      if (tab.url() !== homeOf(server)) await tab.goto(homeOf(server));
      await useWithNoUncaughtError(tab, async () => {
        await use(tab);
        await tab.evaluate(async () => {
          await window.stage?.destroy();
          document.body = document.createElement('body');
        });
      });
    },
  });
  sharing.beforeAll(async ({ browser }) => {
    tab = await browser.newPage();
  });
  sharing.afterAll(() => tab.close());
  return sharing;
}
