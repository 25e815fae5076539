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
  page: ({ page, server }, use) => visit(page, server, use),
});

async function visit(page, server, use) {
  const uncaught = [];
  const note = (error) => uncaught.push(error.message);
  page.on('pageerror', note);
  await page.goto(`${server.origin}/test/browser/support/`);
  await use(page);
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
 * A `test` whose file shares one tab, loaded afresh for each test, which is far quicker than a context each. It suits
 * tests that leave no key held, and no route, listener or emulation on the tab.
 */
export function testInOneTab() {
  let tab: Page;
  const sharing = test.extend({
    page: ({ server }, use) => visit(tab, server, use),
  });
  sharing.beforeAll(async ({ browser }) => {
    tab = await browser.newPage();
  });
  sharing.afterAll(() => tab.close());
  return sharing;
}
