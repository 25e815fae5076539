import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect as baseExpect } from '@playwright/test';
import { PNG } from 'pngjs';
import { build, preview } from 'vite';

// The game keeps its own time, which runs slow on a busy machine.
export const expect = baseExpect.configure({ timeout: 60_000 });

export const test = base.extend({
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

const DECK = [0x17, 0x85, 0x8a];

/** The pixels of a colour that an element shows, as fractions of its size. */
export async function pixelsOf(page, color, selector = '#stage') {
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

/** Where the middle of the carrier's deck is, from 0 at the left to 1. NaN while it blinks. */
export async function carrierX(page) {
  const deck = await pixelsOf(page, DECK);
  return deck.length < 100 ? Number.NaN : deck.map(({ x }) => x).sort((a, b) => a - b)[deck.length >> 1];
}

/** Holds back every worker's script, until the function that it gives is called. */
export async function holdWorkers(page) {
  let release: (value?: unknown) => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route('**/worker-*.js', (route) => released.then(() => route.continue()));
  return release;
}
