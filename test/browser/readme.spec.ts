import { gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { firstExample } from '../../scripts/size.mjs';
import { expect, test } from './support/fixtures';

/** The goal is 50,000, which the engine misses (see docs/size.md). This keeps it from growing any further. */
const CEILING = 84_000;

test("the README's first example flies its ship, and downloads one script that stays under the ceiling", async ({
  page,
  server,
}) => {
  const files = await firstExample();
  const html = '<!doctype html><body style="margin: 0"><script type="module" src="/stdin.js"></script>';
  server.routes.set('/example', (_, response) => response.setHeader('content-type', 'text/html').end(html));
  const downloaded = [];
  for (const [path, text] of files) {
    server.routes.set(path, (_, response) => {
      downloaded.push(gzipSync(text, { level: 9 }).length);
      response.setHeader('content-type', 'text/javascript; charset=utf-8').end(text);
    });
  }
  await page.goto(`${server.origin}/example`);

  const shipAt = async () => {
    const { data, width } = PNG.sync.read(
      await page.screenshot({ clip: { x: 0, y: 180, width: 640, height: 1 } }),
    );
    return Array.from({ length: width }, (_, x) => data.subarray(4 * x, 4 * x + 3).join()).indexOf(
      '255,215,0',
    );
  };
  await expect.poll(shipAt, { intervals: [70] }).toBeGreaterThan(320);
  await expect.poll(async () => (await shipAt()) >>> 0, { intervals: [70] }).toBeLessThan(320);
  expect(downloaded).toHaveLength(1);
  expect(downloaded[0]).toBeLessThanOrEqual(CEILING);
});
