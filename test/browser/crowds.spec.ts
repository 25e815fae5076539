import { expect, test } from './support/fixtures';
import { screenshot } from './support/screenshot';
import { spyOnContexts } from './support/spy.js';

test('the page and a connected thread learn which items collide', async ({ page }) => {
  const told = await page.evaluate(async () => {
    const { attachThread } = await import('./threads.js');
    const stage = await makeStage();
    const box = { fill: 'red', width: 10, height: 10 };
    const shots = stage.addBatch(3, { ...box, x: [0, 40, 80], tags: ['shot'] });
    const ship = stage.add({ ...box, x: 45, tags: ['foe'] });
    const swarm = stage.addBatch(2, { ...box, x: [20, 85], tags: ['foe'] });
    const handles = { shots, ship, swarm };
    const listen = ({ stage, shared } = self) => {
      self.nameOf = (handle) => Object.keys(shared).find((name) => shared[name] === handle);
      self.met = [];
      stage.onCollision('shot', 'foe', (a, b, i, j) => met.push([nameOf(a), i, nameOf(b), j]));
      return stage.flush();
    };
    const ask = async ({ stage, shared: { shots, ship, swarm } } = self) => {
      const named = (hits) => hits.map(({ target, index }) => [nameOf(target), index]);
      return [
        named(await stage.overlapping(ship, 'shot')),
        named(await stage.overlapping({ target: shots, index: 2 }, 'foe')),
        named(await stage.overlapping(await stage.pick(92, 5), shots)),
        (await shots.overlapping('foe')).map(nameOf),
        [await shots.overlaps(swarm), await ship.overlaps(swarm)],
        met,
      ];
    };
    const thread = await attachThread(stage, handles);
    await Promise.all([listen({ stage, shared: handles }), thread(listen)]);
    await stage.step(10);
    return [await ask({ stage, shared: handles }), await thread(ask)];
  });
  const expected = [
    [['shots', 1]],
    [['swarm', 1]],
    [['shots', 2]],
    ['ship', 'swarm'],
    [true, false],
    [
      ['shots', 1, 'ship', undefined],
      ['shots', 2, 'swarm', 1],
    ],
  ];
  expect(told).toEqual([expected, expected]);
});

/** How far all move in a step. */
const STRIDE = 12;

for (const renderer of ['software', 'canvas2d', 'webgl2']) {
  test(`${renderer} draws items and particles level with a sprite, between fixed steps`, async ({ page }) => {
    await page.evaluate(
      async ({ renderer, setUp, stride }) => {
        const worker = workerWith(setUp);
        const stage = await makeStage({ renderer, worker, width: 700, height: 40, background: 'black' });
        stage.canvas.parentNode.style.cssText = 'position: fixed; left: 0; top: 0';
        const image = await stage.loadImage(imageData(8, 8, [255, 255, 255, 255]));
        const centred = { image, anchorX: 0.5, anchorY: 0.5, x: stride };
        const [steps, end] = [50, 51 * stride];
        stage.add({ ...centred, y: 5 }).glide({ x: end }, steps * 1000);
        stage.addBatch(1, { ...centred, y: 15 }).glide({ x: end }, steps * 1000);
        const y = new Float32Array(3000).fill(-50).fill(25, -1);
        stage.addBatch(3000, { ...centred, y }).glide({ x: end }, steps * 1000);
        const particles = { burst: 1, life: steps * 1000, speed: stride, angle: 0 };
        stage.add({ ...centred, y: 35, particles });
        window.spy = stage.spawn('Spy');
        await stage.flush();
        await spy.call('take');
        stage.start(1000);
      },
      { renderer, setUp: String(spyOnContexts), stride: STRIDE },
    );
    let centres = [];
    const fromAStep = async () => {
      const at = await screenshot(page, { clip: { x: 0, y: 0, width: 700, height: 40 } });
      centres = [5, 15, 25, 35].map((y) => {
        const lit = Array.from({ length: 700 }, (_, x) => x).filter((x) => at(x, y)[0] > 127);
        return (lit[0] + lit.at(-1) + 1) / 2;
      });
      return Math.min(centres[0] % STRIDE, STRIDE - (centres[0] % STRIDE));
    };
    await expect.poll(fromAStep, { intervals: [130], timeout: 20_000 }).toBeGreaterThanOrEqual(3);
    for (const centre of centres) expect(Math.abs(centre - centres[0]), `${centres}`).toBeLessThanOrEqual(1);
    // Only a batch that WebGL2 places itself has a parent's matrix.
    const calls = await page.evaluate(() => spy.call('take'));
    expect(calls.uniformMatrix3x2fv > 0).toBe(renderer === 'webgl2');
  });
}
