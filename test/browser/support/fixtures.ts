import { test as base, expect } from '@playwright/test';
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
  page: async ({ page, server }, use) => {
    const uncaught = [];
    page.on('pageerror', (error) => uncaught.push(error.message));
    await page.goto(`${server.origin}/test/browser/support/`);
    await use(page);
    expect(uncaught).toEqual([]);
  },
});

export function needsCorpus() {
  test.skip(!hasCorpus, 'Skipped: there is no corpus at ../shared/corpus.');
}

export function expectColor(actual, expected, tolerance = 2) {
  const worst = Math.max(...expected.map((value, channel) => Math.abs(actual[channel] - value)));
  expect(worst, `[${actual}] should be [${expected}]`).toBeLessThanOrEqual(tolerance);
}
