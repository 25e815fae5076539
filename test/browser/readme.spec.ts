import { PNG } from 'pngjs';
import { PAGES, servePage, totalOf } from '../../scripts/size.mjs';
import { expect, test } from './support/fixtures';

/** In gzipped bytes. The goals are 80,000, 60,000 and 105,000, which are missed; see docs/size.md. */
const CEILINGS = {
  'the first example': 122_000,
  "with preload: 'none'": 95_000,
  'with a worker of its own and one class': 151_500,
};

for (const [name, sources] of Object.entries(PAGES)) {
  test(`the README's ship flies, and the download stays under its ceiling: ${name}`, async ({ page }) => {
    const { url, sent, close } = await servePage(sources);
    await page.goto(url);
    const shipAt = async () => {
      const clip = { x: 0, y: 180, width: 640, height: 1 };
      const { data, width } = PNG.sync.read(await page.screenshot({ clip }));
      return Array.from({ length: width }, (_, x) => data.subarray(4 * x, 4 * x + 3).join()).indexOf(
        '255,215,0',
      );
    };
    await expect.poll(shipAt, { intervals: [70] }).toBeGreaterThan(320);
    await expect.poll(async () => (await shipAt()) >>> 0, { intervals: [70] }).toBeLessThan(320);
    close();
    expect(totalOf(sent)).toBeLessThanOrEqual(CEILINGS[name]);
  });
}
