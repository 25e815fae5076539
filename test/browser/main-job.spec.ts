import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { test } from './consumers/project';
import { expect, expectColor, needsCorpus, RENDERERS } from './support/fixtures';
import { corpusRoot } from './support/server.mjs';

/** Where sheet.xml puts playerShip1_blue.png. */
const BLUE_SHIP = { x: 211, y: 941, width: 99, height: 75 };

needsCorpus();
test.use({ viewport: { width: 640, height: 480 } });

for (const renderer of RENDERERS) {
  test(`1,000 ships from the installed package fly on while the page is blocked, with ${renderer}`, async ({
    page,
    project,
    serve,
  }) => {
    const server = await serve(project);
    await page.goto(`${server.origin}/shooter/?renderer=${renderer}`);
    const { stats, corner } = await page.evaluate(async ({ width, height }) => {
      const { stage, atlas } = await fleet;
      const stats = await stage.stats();
      stage.add({ image: atlas.frame('playerShip1_blue.png') });
      const { data } = await stage.snapshot();
      const rows = Array.from({ length: height }, (_, y) => [
        ...data.subarray(y * 2560, y * 2560 + width * 4),
      ]);
      return { stats, corner: rows };
    }, BLUE_SHIP);
    expect(stats).toMatchObject({ renderer, sprites: 1000 });

    const sheet = PNG.sync.read(readFileSync(join(corpusRoot, 'kenney-xml/space-shooter-redux/sheet.png')));
    const overBlack = corner.flatMap((_, y) =>
      Array.from({ length: BLUE_SHIP.width }, (_, x) => {
        const at = ((BLUE_SHIP.y + y) * sheet.width + BLUE_SHIP.x + x) * 4;
        return [0, 1, 2].map((channel) => (sheet.data[at + channel] * sheet.data[at + 3]) / 255).concat(255);
      }).flat(),
    );
    const drawn = corner.flat();
    expectColor([Math.max(...overBlack.map((value, at) => Math.abs(value - drawn[at])))], [0]);

    // The browser's own recording of the screen goes on without the page, which a synchronous request holds.
    const session = await page.context().newCDPSession(page);
    const pictures = new Set();
    session.on('Page.screencastFrame', ({ data, sessionId }) => {
      pictures.add(data);
      session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
    });
    await session.send('Page.startScreencast', { format: 'png' });
    const held = new Promise((resolve) => server.routes.set('/hold', (_, response) => resolve(response)));
    const moved = page.evaluate(async () => {
      const { ships } = await fleet;
      const places = () => Promise.all(ships.map(async (ship) => (await ship.get()).x));
      const before = await places();
      const request = new XMLHttpRequest();
      request.open('GET', '/hold', false);
      request.send();
      return (await places()).filter((x, i) => x !== before[i]).length;
    });
    const response = await held;
    pictures.clear();
    // Far more than could have been on their way when the page stopped.
    await expect.poll(() => pictures.size, { timeout: 60_000 }).toBeGreaterThan(15);
    response.end();
    expect(await moved).toBe(1000);
  });
}
