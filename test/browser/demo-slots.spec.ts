import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from './support/demo';

test('the slot machine spins to a verdict, and saves a poster at three times its size', async ({ page }) => {
  await page.goto('#slots');
  await expect(page.locator('#verdict')).toHaveText('You win the night!');
  await page.click('#spin');
  await expect(page.locator('#verdict')).toHaveText('So close.');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  const { width, height, data } = PNG.sync.read(readFileSync(await download.path()));
  const at = (x, y) => [...data.subarray((y * 3 * width + x * 3) * 4).subarray(0, 3)];
  expect([width, height]).toEqual([2160, 1620]);
  // Between two reels the pane shows, and past its round corner the cabinet does.
  expect(at(300, 297)).toEqual([0xfd, 0xf0, 0xdc]);
  expect(at(170, 385)[2]).toBeGreaterThan(at(170, 385)[0] * 1.5);
});
