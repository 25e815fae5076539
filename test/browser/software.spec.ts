import { expect, expectColor, test } from './support/fixtures';
import { startServer } from './support/server.mjs';

/** Runs in the page: a picture that takes every path of the kernel, from a worker that `setUp` may hobble. */
async function busyPicture(setUp) {
  const stage = await makeStage({ renderer: 'software', width: 150, height: 70, worker: workerWith(setUp) });
  const image = await stage.loadImage(
    imageData(30, 30, (x, y) => [x * 8, y * 8, x * y, y < 20 ? 255 : x * 8]),
  );
  for (const [index, blend] of ['normal', 'normal', 'normal', 'add', 'multiply', 'screen'].entries()) {
    stage.add({ image, blend, x: index * 20, y: 3 });
    stage.add({ image, blend, x: index * 20 + 0.3, y: 20.6, tint: 0xffcc88 });
    stage.add({ image, blend, x: index * 24, y: 30, rotation: index, scaleX: 1.4, alpha: 0.6 });
    stage.add({ image, blend, x: index * 26 + 0.4, y: 48.2, scaleX: 1.5 + index / 4, scaleY: 2 });
    stage.add({
      blend,
      x: index * 25,
      y: 14.5,
      width: 19,
      height: 15,
      cornerRadius: 6,
      stroke: '#08f8',
      fill: 'red',
    });
  }
  return [...(await stage.snapshot()).data];
}

test('the kernel paints the same pixels without relaxed SIMD', async ({ page }) => {
  const relaxed = await page.evaluate(
    busyPicture,
    `(st) => {
      const { validate } = WebAssembly;
      WebAssembly.validate = (bytes) => validate(bytes) || close();
      st.serve({});
    }`,
  );
  const strict = await page.evaluate(
    busyPicture,
    '(st) => { WebAssembly.validate = () => false; st.serve({}); }',
  );
  expect(new Set(relaxed).size).toBeGreaterThan(200);
  expect(strict).toEqual(relaxed);
});

/** Runs in the page: what an explicit request and `auto` each come to. */
async function choices(setUp) {
  const worker = setUp ? workerWith(setUp) : undefined;
  const refusal = await failure(() => makeStage({ renderer: 'software', worker }));
  const stage = await makeStage({ background: 'red', worker });
  return { refusal, stats: await stage.stats(), color: pixel(await stage.snapshot(), 5, 5) };
}

function expectFallback({ refusal, stats, color }) {
  expect(refusal.code).toBe('unsupported');
  expect(refusal.message).toContain('wasm-unsafe-eval');
  expect(stats.renderer).not.toBe('software');
  expectColor(color, [255, 0, 0, 255]);
}

test('without WebAssembly it refuses, and auto takes another renderer', async ({ page }) => {
  expectFallback(await page.evaluate(choices, '(st) => { delete self.WebAssembly; st.serve({}); }'));
});

test('under a policy that forbids WebAssembly it refuses, and auto takes another renderer', async ({
  page,
}) => {
  const strict = await startServer({ headers: { 'content-security-policy': "script-src 'self' blob:" } });
  try {
    await page.goto(`${strict.origin}/test/browser/support/`);
    expectFallback(await page.evaluate(choices));
  } finally {
    await strict.close();
  }
});

test('a restored context gets the whole picture again', async ({ page }) => {
  const colors = await page.evaluate(async () => {
    const worker = workerWith((st) => {
      const { putImageData } = OffscreenCanvasRenderingContext2D.prototype;
      let shown = null;
      OffscreenCanvasRenderingContext2D.prototype.putImageData = function (...args) {
        shown = this;
        putImageData.apply(this, args);
      };
      class Fault extends st.Sprite {
        loseContext() {
          shown.reset();
          shown.canvas.dispatchEvent(new Event('contextrestored'));
        }
        peek(x, y) {
          return [...shown.getImageData(x, y, 1, 1).data];
        }
      }
      st.serve({ Fault });
    });
    const stage = await makeStage({ renderer: 'software', background: 'navy', worker });
    stage.add({ image: await stage.loadImage(imageData(10, 10, [255, 0, 0, 255])), x: 60, y: 60 });
    const fault = stage.spawn('Fault');
    await stage.flush();
    await fault.call('loseContext');
    await stage.flush();
    return [await fault.call('peek', 5, 5), await fault.call('peek', 65, 65)];
  });
  expect(colors).toEqual([
    [0, 0, 128, 255],
    [255, 0, 0, 255],
  ]);
});

test('50 stages in one worker keep their own pictures while its memory grows', async ({ page }) => {
  const colors = await page.evaluate(async () => {
    const sprites = [];
    const stages = [];
    for (let i = 0; i < 50; i++) {
      const stage = await makeStage({ renderer: 'software', share: true, width: 41 + i, height: 40 });
      const image = await stage.loadImage(imageData(200, 200, [i * 5, 255 - i, 0, 255]));
      sprites.push(stage.add({ image, x: 20 }));
      await stage.flush();
      stages.push(stage);
    }
    for (const sprite of sprites) sprite.set({ x: 10 });
    const images = await Promise.all(stages.map((stage) => stage.snapshot()));
    return images.map((image) => [
      pixel(image, 9, 35),
      pixel(image, 10, 35),
      pixel(image, image.width - 1, 39),
    ]);
  });
  const own = (i) => [i * 5, 255 - i, 0, 255];
  expect(colors).toEqual(Array.from({ length: 50 }, (_, i) => [[0, 0, 0, 0], own(i), own(i)]));
});
