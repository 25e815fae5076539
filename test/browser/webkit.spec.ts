// Safari cannot run here, so Chromium stands in for it: under its name, and with its faults where a test needs them.

import { expect, test } from './support/fixtures';
import { wrongSpots } from './support/painted-scene.js';
import { screenshot } from './support/screenshot';
import { ISOLATION, startServer } from './support/server.mjs';

test.use({
  hasTouch: true,
  userAgent:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1',
});

/** Notes the time of each tick, and adds up the bytes of the canvas at each draw, as WebKit would queue them. */
function serveWitness({ Sprite, serve }) {
  let counts = new Float64Array(3);
  let canvas = null;
  WebGL2RenderingContext.prototype.clear = function () {
    ({ canvas } = this);
    counts[0] += canvas.width * canvas.height * 4;
    counts[1]++;
  };
  class Witness extends Sprite {
    steps = [];
    countIn(memory) {
      counts = new Float64Array(memory);
      // Unlike Safari, Chromium would wait for the page to resize a canvas.
      for (const side of ['width', 'height'])
        Object.defineProperty(canvas, side, { value: canvas[side], writable: true });
    }
    action(dt) {
      this.steps.push(dt);
      this.x = counts[2]++ % 50;
    }
    takeSteps() {
      return this.steps.splice(0);
    }
  }
  serve({ Witness });
}

test("what a phone's canvas queues for a blocked page is bounded, and the picture goes on", async ({
  page,
}) => {
  const server = await startServer({ headers: ISOLATION });
  await page.goto(`${server.origin}/test/browser/support/`);
  const seen = await page.evaluate(async (setUp) => {
    const size = { width: 390, height: 844, pixelRatio: 3 };
    const stage = await makeStage({
      ...size,
      renderer: 'webgl2',
      autoStart: true,
      worker: workerWith(setUp),
    });
    const counts = new Float64Array(new SharedArrayBuffer(24));
    await stage.spawn('Witness', { fill: 'red', width: 9, height: 9 }).call('countIn', counts.buffer);
    const picture = stage.flush();
    for (let turn = 0; turn < 5; turn++) await null;
    // Unbounded, these ticks would queue 4.7 GB.
    for (const giveUp = performance.now() + 60_000; counts[2] < 400 && performance.now() < giveUp; );
    const [bytes, draws, ticks] = counts;
    const { width } = await stage.snapshot();
    await picture;
    return { bytes, draws, ticks, width };
  }, String(serveWitness));
  await server.close();
  expect(seen.ticks).toBeGreaterThanOrEqual(400);
  expect(seen.bytes).toBeLessThanOrEqual(3 * 2 ** 27);
  expect(seen.draws).toBeGreaterThan(120);
  expect(seen.width).toBe(1170);
});

for (const rate of [60, 120]) {
  test(`ticks keep to the beat of a display of ${rate} Hz`, async ({ page }) => {
    await page.evaluate(
      async ([setUp, rate]) => {
        // Times as Safari gives them, in whole milliseconds, with a refresh missed now and then.
        let beat = 0;
        const request = requestAnimationFrame;
        window.requestAnimationFrame = (callback) =>
          request(() => {
            beat += beat === 9 ? 2 : 1;
            callback(Math.floor((beat * 1000) / rate));
          });
        const stage = await makeStage({ autoStart: true, worker: workerWith(setUp) });
        window.witness = stage.spawn('Witness');
      },
      [String(serveWitness), rate],
    );
    const shortestStep = () =>
      page.evaluate(async () => Math.min(...(await witness.call('takeSteps')).filter(Boolean)));
    await expect.poll(shortestStep).toBeCloseTo(1000 / rate, 2);
  });
}

test('the default worker fetches what WebKit needs, and a canvas stays within what older iOS can make', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage({
      width: 2000,
      height: 1000,
      pixelRatio: 3,
      background: 'red',
      preload: 'none',
    });
    const errors = [];
    stage.on('error', ({ message }) => errors.push(message));
    const image = await stage.snapshot();
    return {
      errors,
      pixels: image.width * image.height,
      corner: pixel(image, image.width - 1, image.height - 1),
    };
  });
  expect(seen).toMatchObject({ errors: [], corner: [255, 0, 0, 255] });
  expect(seen.pixels).toBeLessThanOrEqual(4096 ** 2);
  expect(seen.pixels).toBeGreaterThan(4090 ** 2);
});

for (const renderer of ['auto', 'webgl2']) {
  test(`${renderer} shows what the engine paints where read-back is falsified`, async ({ page }) => {
    await page.evaluate(async (renderer) => {
      const worker = workerWith(({ serve }) => {
        OffscreenCanvasRenderingContext2D.prototype.getImageData = (_x, _y, width, height) => {
          const noise = new ImageData(width, height);
          noise.data.fill(77);
          return noise;
        };
        serve();
      });
      await (await import('./painted-scene.js')).show(renderer, { worker });
    }, renderer);
    await expect.poll(async () => wrongSpots(await screenshot(page))).toEqual([]);
  });
}
