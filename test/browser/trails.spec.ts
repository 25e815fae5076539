import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { CLEAR, colorAt, expectPicture, pictures, premultiply } from './support/pictures';
import { screenshot } from './support/screenshot';
import { ISOLATION, startServer } from './support/server.mjs';

/** How much of a pixel is covered, for one whose centre is so far inside an edge. */
const coverage = (depth) => Math.max(0, Math.min(1, depth + 0.5));
const isClear = ({ data }) => data.every((level) => level === 0);

/** A red trail 20 wide along y = 50, with its head at `head` and `length` long, of which `life` is left at the head. */
const straight =
  (head, length, life = 1) =>
  (x, y) => {
    const half = 10 * (life - (head - x) / length);
    if (x > head) {
      const depth = 10 * life - Math.hypot(x - head, y - 50);
      return Math.abs(depth) < 1 ? null : [255, 0, 0, 255].map((level) => level * coverage(depth));
    }
    if (Math.abs(half) < 0.7 && Math.abs(y - 50) < 2) return null;
    return [255, 0, 0, 255].map((level) => (half < 0 ? 0 : level * coverage(half - Math.abs(y - 50))));
  };

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    test('a trail tapers by age with smooth edges, whatever the ticks, and goes once its sprite rests', async ({
      page,
    }) => {
      for (const tick of [500, 20, 0.5]) {
        const [moving, resting, gone] = await pictures(
          page,
          { renderer },
          async ({ stage, shoot, data: tick }) => {
            const pass = (ms) => {
              for (let left = ms; left > 0; left -= tick) stage.step(Math.min(tick, left));
            };
            const sprite = stage.add({ x: -20, y: 50, fill: 'red', trail: { ms: 300, width: 20 } });
            sprite.run(st.tween({ x: 80 }, 500, 'linear'));
            pass(500);
            await shoot();
            pass(120);
            await shoot();
            pass(181);
          },
          tick,
        );
        expectPicture(moving, straight(80, 60), 24);
        expectPicture(resting, straight(80, 60, 0.6), 24);
        expect(isClear(gone)).toBe(true);
      }
    });

    test('a trail is a curve between long ticks, in the space of a cached parent', async ({ page }) => {
      const [shot] = await pictures(page, { renderer }, async ({ stage }) => {
        const parent = stage.add({ x: -300, cache: true });
        const sprite = parent.add({ x: 20, fill: 'blue', alpha: 0.5, trail: { ms: 1e6, width: 4 } });
        await stage.step(0);
        for (let step = 1; step <= 6; step++) {
          sprite.set({ x: 20 * Math.cos((step * Math.PI) / 4), y: 20 * Math.sin((step * Math.PI) / 4) });
          await stage.step(100);
        }
        parent.set({ x: 50, y: 50, scaleX: 2, scaleY: 2 });
      });
      const depthAt = (x, y) => 4 - Math.abs(Math.hypot(x - 50, y - 50) - 40);
      expectPicture(
        shot,
        (x, y) => {
          if (x > 50 && y < 50) return x > 56 && y < 44 ? CLEAR : null;
          return Math.abs(depthAt(x, y)) < 1 ? null : depthAt(x, y) > 0 ? [0, 0, 128, 128] : CLEAR;
        },
        // Canvas2D fills a translucent ring in two parts.
        renderer === 'canvas2d' ? 18 : 2,
      );
    });

    test('a translucent trail lies over itself where it crosses', async ({ page }) => {
      const [shot] = await pictures(page, { renderer }, async ({ stage }) => {
        const sprite = stage.add({ fill: 'red', alpha: 0.5, trail: { ms: 1e6, width: 8 } });
        for (let angle = -0.8; angle < 4; angle += 0.1) {
          sprite.set({ x: 50 + 40 * Math.sin(angle), y: 50 + 25 * Math.sin(2 * angle) });
          await stage.step(16);
        }
      });
      expectColor(colorAt(shot, 50, 50), [255, 0, 0, 191]);
      expectColor(colorAt(shot, 89, 50), [255, 0, 0, 128]);
    });

    test('a sharp corner gets a round join', async ({ page }) => {
      const [shot] = await pictures(page, { renderer }, async ({ stage }) => {
        const sprite = stage.add({ x: -20, y: 30, fill: 'red', trail: { ms: 1e6, width: 20 } });
        sprite.run(st.sequence(st.tween({ x: 70 }, 300, 'linear'), st.tween({ y: 120 }, 300, 'linear')));
        for (let tick = 0; tick < 30; tick++) stage.step(20);
      });
      expectPicture(shot, (x, y) => {
        const depth =
          10 - Math.min(Math.hypot(Math.max(0, x - 70), y - 30), Math.hypot(x - 70, Math.max(0, 30 - y)));
        return Math.abs(depth) < 1 ? null : depth > 0 ? [255, 0, 0, 255] : CLEAR;
      });
    });

    test('an image is stretched along a trail, under the sprite, until it is unloaded', async ({ page }) => {
      const [shot, unloaded] = await pictures(page, { renderer }, async ({ stage, shoot, white }) => {
        const image = await stage.loadImage(
          imageData(64, 16, (x, y) => [x < 32 ? 0 : 255, y < 8 ? 255 : 0, 255, 255]),
        );
        const sprite = stage.add({
          x: 10,
          y: 50,
          image: white,
          anchorX: 1,
          tint: 0xffff80,
          trail: { ms: 400, width: 40, image },
        });
        sprite.run(st.tween({ x: 90 }, 400, 'linear'));
        for (let tick = 0; tick < 20; tick++) stage.step(20);
        await shoot();
        await stage.unload(image);
      });
      const at = (x, y) => colorAt(shot, x, y).map((level) => Math.round(level / 128));
      expect([at(40, 46), at(40, 53), at(70, 40), at(70, 60), at(85, 55), at(40, 40), at(92, 50)]).toEqual([
        [0, 2, 1, 2],
        [0, 0, 1, 2],
        [2, 2, 1, 2],
        [2, 0, 1, 2],
        [2, 2, 1, 2],
        CLEAR,
        CLEAR,
      ]);
      expectPicture(unloaded, (x, y) =>
        x > 80 && x < 90 && y > 50 && y < 60 ? [255, 255, 128, 255] : CLEAR,
      );
    });
  });
}

test('a trail shows while its sprite and the rest of its group are out of view', async ({ page }) => {
  const [shot] = await pictures(page, {}, async ({ stage }) => {
    const group = stage.add({});
    const sprite = group.add({ y: 50, fill: 'red', trail: { ms: 1e6, width: 10 } });
    sprite.add({ width: 5, height: 5, fill: 'blue' });
    sprite.run(st.tween({ x: 900 }, 100));
    await stage.step(100);
    group.set({ y: 10 });
  });
  expect(colorAt(shot, 50, 60)).toEqual([255, 0, 0, 255]);
});

test('a paused trail stays as it is, and one that is cut, hidden or moved elsewhere starts afresh', async ({
  page,
}) => {
  const [before, paused, resumed, ...afresh] = await pictures(page, {}, async ({ stage, shoot }) => {
    const trail = { ms: 300, width: 20 };
    const group = stage.add({});
    const sprite = group.add({ x: 20, y: 50, fill: 'red', trail });
    const dash = async () => {
      sprite.run(st.tween({ x: (await sprite.get()).x > 50 ? 20 : 80 }, 300, 'linear'));
      await stage.step(300);
    };
    await dash();
    await shoot();
    group.set({ paused: true });
    await stage.step(1000);
    await shoot();
    group.set({ paused: false });
    await stage.step(120);
    await shoot();
    sprite.set({ trail: null });
    sprite.set({ trail, y: 20 });
    await shoot();
    await dash();
    sprite.set({ visible: false });
    await stage.step(1);
    sprite.set({ visible: true, y: 70 });
    await shoot();
    await dash();
    stage.add(sprite);
  });
  expectPicture(before, straight(80, 60), 24);
  expectPicture(paused, (x, y) => premultiply(colorAt(before, Math.floor(x), Math.floor(y))), 0);
  expectPicture(resumed, straight(80, 60, 0.6), 24);
  expect(afresh.map(isClear)).toEqual([true, true, true]);
});

test('under reduced motion there is no trail', async ({ page }) => {
  for (const reducedMotion of ['reduce', 'ignore']) {
    const [shot] = await pictures(page, { reducedMotion }, async ({ stage }) => {
      const sprite = stage.add({ x: 20, y: 50, fill: 'red', trail: { ms: 300, width: 20 } });
      await stage.step(10);
      sprite.set({ x: 80 });
      await stage.step(10);
    });
    expect(isClear(shot)).toBe(reducedMotion === 'reduce');
  }
});

test('a move wakes a sleeping stage for as long as its trail lasts', async ({ page }) => {
  await page.evaluate(async () => {
    window.stage = await makeStage({ autoStart: true });
    window.sprite = stage.add({ x: 20, y: 50, fill: 'red', trail: { ms: 300, width: 20 } });
    await stage.flush();
    window.ticksIn = async (ms) => {
      const { ticks } = await stage.stats();
      await new Promise((resume) => setTimeout(resume, ms));
      return (await stage.stats()).ticks - ticks;
    };
  });
  await expect.poll(() => page.evaluate(() => ticksIn(200))).toBe(0);
  const before = await page.evaluate(async () => {
    const { ticks } = await stage.stats();
    sprite.set({ x: 80 });
    return ticks;
  });
  await expect.poll(() => page.evaluate(async () => (await stage.stats()).ticks)).toBeGreaterThan(before + 2);
  await expect.poll(() => page.evaluate(() => ticksIn(500))).toBe(0);
  expect(await page.evaluate(async () => (await stage.snapshot()).data.some(Boolean))).toBe(false);
});

test('between fixed steps a trail ends where its sprite is drawn', async ({ page }) => {
  await page.evaluate(async () => {
    const stage = await makeStage({ width: 1000, height: 20, background: 'black' });
    const image = await stage.loadImage(imageData(4, 4, [255, 0, 0, 255]));
    const sprite = stage.add({ y: 10, trail: { ms: 1e6, width: 4, image } });
    sprite.add({ image, y: 5, anchorX: 1 });
    sprite.run(st.tween({ x: 990 }, 20_000, 'linear'));
    stage.start(1000);
  });
  // A snapshot would show the last step itself.
  for (let seen = 0; seen < 4; ) {
    const at = await screenshot(page);
    const [trail, sprite] = [10, 16].map((y) =>
      Array.from({ length: 1000 }, (_, x) => at(x, y)[0]).lastIndexOf(255),
    );
    if (sprite < 5) continue;
    expect(Math.abs(trail - sprite)).toBeLessThanOrEqual(1);
    seen++;
  }
});

test('a bad trail is refused by name', async ({ page }) => {
  const errors = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ message }) => errors.push(message));
    for (const trail of [{ width: 1 }, { ms: 1, width: NaN }, { ms: 1, width: 1, image: 'a.png' }]) {
      stage.add({ trail });
      await stage.flush();
    }
    return errors;
  });
  expect(errors).toEqual(
    [/trail.ms must be/, /trail.width must be .* NaN/, /trail.image must be a frame/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

for (const renderer of RENDERERS) {
  test(`${renderer} draws its first mesh and trail while the page is blocked`, async ({ page }) => {
    const server = await startServer({ headers: ISOLATION });
    await page.goto(`${server.origin}/test/browser/support/`);
    const seen = await page.evaluate(async (renderer) => {
      const worker = workerWith(({ Sprite, serve }) => {
        class Comet extends Sprite {
          constructor(props, memory) {
            super(props);
            this.ticks = new Int32Array(memory);
          }
          action() {
            const tick = Atomics.add(this.ticks, 0, 1);
            if (tick === 5)
              this.set({ trail: { ms: 1e6, width: 8 }, mesh: { vertices: [0, 0, 9, 0, 0, 9] } });
            if (tick === 10) this.set({ trail: { ms: 1e6, width: 8, image: this.image } });
            this.x = Math.min(tick * 4, 80);
          }
        }
        serve({ Comet });
      });
      const stage = await makeStage({ renderer, autoStart: true, worker, pixelRatio: 1 });
      const image = await stage.loadImage(imageData(10, 10, [0, 0, 255, 255]));
      const ticks = new Int32Array(new SharedArrayBuffer(4));
      stage.spawn('Comet', { y: 50, image }, ticks.buffer);
      for (let turn = 0; turn < 5; turn++) await null;
      for (
        const giveUp = performance.now() + 20_000;
        Atomics.load(ticks, 0) < 30 && performance.now() < giveUp;
      );
      const wentOn = ticks[0] >= 30;
      const shot = await stage.snapshot();
      return { wentOn, trail: pixel(shot, 50, 50), mesh: pixel(shot, 82, 52), cutOff: pixel(shot, 88, 58) };
    }, renderer);
    await server.close();
    expect(seen).toEqual({ wentOn: true, trail: [0, 0, 255, 255], mesh: [0, 0, 255, 255], cutOff: CLEAR });
  });
}
