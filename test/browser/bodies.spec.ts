import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './support/bundle';
import { expect, test } from './support/fixtures';
import { BLUE, box, expectPicture, layers, pictures, RED } from './support/pictures';
import { repoRoot } from './support/server.mjs';

test('with no worker file, a body lands on a map, jumps, and tells the page', async ({ page }) => {
  const [landed, jumping] = await pictures(page, {}, async ({ stage, red, blue, shoot }) => {
    const rows = [...Array(8).fill([]), Array(10).fill(0)];
    const map = stage.createMap({ atlas: [blue], rows, tiles: { 0: { type: 'rock' } } });
    const land = stage.add({ tilemap: map, solid: true });
    const hero = stage.add({ image: red, x: 21, y: 20, body: { gravity: 1000 } });
    window.heard = [];
    hero.on('contact', ({ target, other, tile, normalX, normalY, speed }) =>
      heard.push([target === hero, other === land, tile, normalX, normalY, Math.round(speed)]),
    );
    await stage.step(1000);
    await shoot();
    // Two parts in one packet, of which neither may replace the other.
    hero.set({ body: { vy: -300 } });
    hero.set({ body: { vx: 100 } });
    await stage.step(300);
    window.body = (await hero.get()).body;
  });
  expectPicture(landed, layers([box(0, 80, 100, 10), BLUE], [box(21, 70, 10, 10), RED]));
  expectPicture(jumping, layers([box(0, 80, 100, 10), BLUE], [box(51, 25, 10, 10), RED]));
  const tile = { layer: 'tiles', column: 2, row: 8, id: 0, type: 'rock', properties: {} };
  expect(await page.evaluate(() => heard)).toEqual([[true, true, tile, 0, -1, 316]]);
  expect(await page.evaluate(() => body)).toMatchObject({ gravity: 1000, vx: 100, onGround: false });
});

test('a running stage sleeps once its body rests, and wakes when the floor is taken away', async ({
  page,
}) => {
  await page.evaluate(async () => {
    window.stage = await makeStage();
    window.floor = stage.add({ y: 50, width: 100, height: 10, solid: true });
    stage.add({ y: 90, width: 100, height: 10, solid: true });
    window.ball = stage.add({ width: 10, height: 10, fill: 'red', body: { gravity: 4000, bounce: 0.4 } });
    stage.start(10);
  });
  const restsAt = () =>
    page.evaluate(async () => {
      const before = await stage.stats();
      await new Promise((resolve) => setTimeout(resolve, 100));
      const { y, body } = await ball.get();
      return (await stage.stats()).ticks === before.ticks && body.onGround && y;
    });
  await expect.poll(restsAt, { timeout: 20_000 }).toBe(40);
  await page.evaluate(() => floor.destroy());
  await expect.poll(restsAt, { timeout: 20_000 }).toBe(80);
});

test("the manual's physics library stacks crates in a worker", async ({ page }) => {
  const [, sample] = /^\/\/ crates\.ts\n([\s\S]*?)^```/m.exec(
    readFileSync(join(repoRoot, 'docs/bodies.md'), 'utf8'),
  );
  const contents = `${sample}\nimport { serve } from 'spritethread/worker';\nserve({ Crates });`;
  const source = await bundle({
    stdin: { contents, loader: 'ts', resolveDir: repoRoot },
    alias: { 'spritethread/worker': join(repoRoot, 'dist/worker.js') },
    format: 'esm',
  });
  const crates = await page.evaluate(async (source) => {
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const stage = await makeStage({ worker: () => new Worker(url, { type: 'module' }) });
    const world = stage.spawn('Crates');
    await world.call('addFloor', 90, 100);
    const crates = [await world.call('drop', 50, 60, 20, 0.3), await world.call('drop', 50, -40, 20)];
    await Promise.all(Array.from({ length: 240 }, () => stage.step(1000 / 60)));
    return Promise.all(crates.map((crate) => crate.get()));
  }, source);
  // The library keeps a little room between shapes.
  for (const [at, { y, rotation }] of crates.entries()) {
    expect(Math.abs(y - (80 - 20 * at))).toBeLessThan(2);
    expect(rotation).toBeCloseTo(0, 1);
  }
});
