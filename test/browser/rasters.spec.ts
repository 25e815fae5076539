// What is painted follows the view: only what shows is rasterised, and what has left is given up.
import { expect, RENDERERS, test } from './support/fixtures';

const [RED, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];

/** Counts the texels that are painted, and serves a red square whose right half is blue. */
function serveMeter({ Sprite, serve }) {
  let texels = 0;
  const { prototype } = OffscreenCanvasRenderingContext2D;
  const { getImageData } = prototype;
  prototype.getImageData = function (x, y, width, height) {
    texels += width * height;
    return getImageData.call(this, x, y, width, height);
  };
  class Flag extends Sprite {
    paints = 0;
    paint(context) {
      this.paints++;
      context.fillStyle = 'red';
      context.fillRect(0, 0, this.width, this.height);
      context.fillStyle = 'blue';
      context.fillRect(this.width / 2, 0, this.width / 2, this.height);
    }
    counts() {
      return { paints: this.paints, texels };
    }
  }
  serve({ Flag });
}

test.beforeEach(({ page }) =>
  page.evaluate((setUp) => {
    window.meteredStage = (options) =>
      makeStage({ background: 'white', worker: workerWith(setUp), ...options });
  }, String(serveMeter)),
);

for (const renderer of RENDERERS) {
  test(`${renderer} keeps edges sharp at a great zoom and along a pan, painting little`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await meteredStage({ renderer });
      const size = { width: 300, height: 300 };
      const flag = stage.spawn('Flag', size);
      stage.add({ y: 400, shape: 'M0 0h150v300H0z', fill: 'red' });
      stage
        .add({ y: 800, cache: true })
        .add({ ...size, fill: 'blue' })
        .add({ width: 150, height: 300, fill: 'red' });
      const rows = [];
      for (const y of [150, 152, 250, 550, 552, 650, 950, 952, 1050]) {
        stage.camera.set({ x: 150, y, zoom: 64 });
        const image = await stage.snapshot();
        rows.push([pixel(image, 49, 0), pixel(image, 50, 99)]);
      }
      return { rows, ...(await flag.call('counts')) };
    }, renderer);
    expect(seen.rows).toEqual([BLUE, WHITE, BLUE].flatMap((right) => Array(3).fill([RED, right])));
    // Whole, any one of them would be 184 million.
    expect(seen.texels).toBeLessThan(1_000_000);
  });

  test(`${renderer} gives up what has left the view, and paints it again on its return`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await meteredStage({ renderer });
      const size = { width: 1000, height: 1000, anchorX: 0.5 };
      const first = stage.spawn('Flag', { ...size, x: 50 });
      const cached = stage.add({ cache: true, x: 50, y: 20 });
      cached.add({ shape: 'M0 0h20v20H0z', fill: 'white' });
      const inner = cached.add({ fill: 'white', x: -20, width: 9, height: 9 });
      const hud = stage.add({ parallax: 0, y: 90, shape: 'M0 0h9v9H0z', fill: 'white', zIndex: 1 });
      await stage.flush();
      for (let i = 1; i <= 24; i++) {
        stage.spawn('Flag', { ...size, x: 50 + 2000 * i });
        stage.camera.set({ x: 50 + 2000 * i });
        await stage.flush();
      }
      stage.camera.set({ x: 50 });
      await stage.flush();
      inner.set({ y: 1 });
      hud.set({ x: 1 });
      const image = await stage.snapshot();
      const colors = [
        [49, 5],
        [50, 5],
        [60, 30],
        [5, 95],
      ].map(([x, y]) => pixel(image, x, y));
      return { colors, paints: (await first.call('counts')).paints };
    }, renderer);
    expect(seen).toEqual({ colors: [RED, BLUE, WHITE, WHITE], paints: 2 });
  });

  test(`${renderer} shows no seam in what is larger than a scratch canvas`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await meteredStage({ renderer, width: 2300, height: 40 });
      stage.add({ shape: 'M0 0h2200v10H0z', x: 0.5, fill: 'blue' });
      stage.spawn('Flag', { y: 20, width: 2200, height: 10 });
      const image = await stage.snapshot();
      const colorsOf = (y, from, to) => [
        ...new Set(Array.from({ length: to - from }, (_, x) => `${pixel(image, from + x, y)}`)),
      ];
      return [colorsOf(5, 2, 2198), colorsOf(25, 0, 1100), colorsOf(25, 1100, 2200)];
    }, renderer);
    expect(seen).toEqual([[`${BLUE}`], [`${RED}`], [`${BLUE}`]]);
  });
}

test('past the budget, what shows is painted at a lower resolution', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await meteredStage({ renderer: 'software' });
    const flags = Array.from({ length: 100 }, () => stage.spawn('Flag', { width: 1000, height: 1000 }));
    return { color: pixel(await stage.snapshot(), 50, 50), ...(await flags[0].call('counts')) };
  });
  expect(seen.color).toEqual(RED);
  expect(seen.texels).toBeLessThan(2 ** 26 * 1.01);
});
