import { expect, expectColor, RENDERERS, test } from './support/fixtures';

for (const renderer of RENDERERS) {
  test(`a sprite added from the page is drawn where it was put, by ${renderer}`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, background: 'navy' });
      const image = await stage.loadImage(imageData(10, 10, [255, 0, 0, 255]));
      const sprite = stage.add({ image, x: 20, y: 30 });
      const before = await stage.snapshot();
      sprite.set({ x: 60 });
      const after = await stage.snapshot();
      const { renderer: used, sprites, draws } = await stage.stats();
      return {
        used,
        sprites,
        draws,
        pixels: [pixel(before, 25, 35), pixel(after, 25, 35), pixel(after, 65, 35)],
      };
    }, renderer);
    expect(seen).toMatchObject({ used: renderer, sprites: 1 });
    expectColor(seen.pixels[0], [255, 0, 0, 255]);
    expectColor(seen.pixels[1], [0, 0, 128, 255]);
    expectColor(seen.pixels[2], [255, 0, 0, 255]);
  });
}

test('get sees every earlier write and no later one', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const sprite = stage.add({ x: 1, tint: 'rebeccapurple' });
    const first = sprite.set({ x: 2 ** 53 - 1 }).get();
    const second = sprite.set({ x: 0.1, tags: ['a'] }).get();
    return Promise.all([first, second]);
  });
  expect(seen).toMatchObject([
    { x: 2 ** 53 - 1, tint: 'rebeccapurple', tags: [] },
    { x: 0.1, tags: ['a'] },
  ]);
});

test('a synchronous run travels as one message with a transferred buffer, and a tick answers with one', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const [batches, reports] = [[], []];
    const worker = () => {
      const real = workerWith(({ serve }) => serve({}))();
      const post = real.postMessage.bind(real);
      real.postMessage = (message, transfer) => {
        post(message, transfer);
        if (message.argumentList?.length === 3) batches.push(transfer.map((buffer) => buffer.byteLength));
      };
      real.addEventListener('message', ({ data }) => data.argumentList?.length === 2 && reports.push(data));
      return real;
    };
    const stage = await makeStage({ worker });
    await stage.flush();
    batches.length = reports.length = 0;
    let finished = 0;
    for (let i = 0; i < 500; i++)
      stage
        .add({ x: i })
        .run(st.tween({ y: 1 }, 10))
        .then(() => finished++);
    await stage.step(10);
    return { batches, reports: reports.length, finished };
  });
  expect(seen).toEqual({ batches: [[0]], reports: 1, finished: 500 });
});

test('a batch copies its arrays at the call and leaves them attached', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const image = await stage.loadImage(imageData(4, 4, [255, 255, 255, 255]));
    const x = Float32Array.of(10, 30);
    const batch = stage.addBatch(2, { image, x, y: 10, tint: ['red', 0x00ff00] });
    x.fill(90);
    batch.resize(3);
    batch.set({ x: Float64Array.of(50) }, 2);
    const picture = await stage.snapshot();
    return {
      length: x.length,
      sprites: (await stage.stats()).sprites,
      pixels: [11, 31, 51, 91].map((at) => pixel(picture, at, 11)),
    };
  });
  expect(seen).toEqual({
    length: 2,
    sprites: 3,
    pixels: [
      [255, 0, 0, 255],
      [0, 255, 0, 255],
      [255, 255, 255, 255],
      [0, 0, 0, 0],
    ],
  });
});

test('an image given as a URL is there after a flush; a missing one raises once and keeps the old picture', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', (error) => errors.push(error.code));
    const canvas = new OffscreenCanvas(6, 6);
    canvas.getContext('2d').fillRect(0, 0, 6, 6);
    const image = URL.createObjectURL(await canvas.convertToBlob());
    const sprites = [stage.add({ image }), stage.add({ image, x: 10 })];
    const first = await stage.snapshot();
    for (const sprite of sprites) sprite.set({ image: 'missing.png' });
    const second = await stage.snapshot();
    return { errors, pixels: [pixel(first, 12, 2), pixel(second, 12, 2)] };
  });
  expect(seen).toEqual({
    errors: ['load-failed'],
    pixels: [
      [0, 0, 0, 255],
      [0, 0, 0, 255],
    ],
  });
});

test('the loop runs fixed steps of exactly the interval, and stop holds them', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Clock extends Sprite {
        lengths = new Set();
        action(dt) {
          this.lengths.add(dt);
          if (++this.x === 10) this.emit('ten');
        }
        seen() {
          return [...this.lengths];
        }
      }
      serve({ Clock });
    });
    const stage = await makeStage({ worker });
    const clock = stage.spawn('Clock');
    stage.start(12.5);
    const refused = await failure(() => stage.step(1));
    await new Promise((resolve) => clock.on('ten', resolve));
    stage.stop();
    const { x } = await clock.get();
    await new Promise((resolve) => setTimeout(resolve, 100));
    return {
      refused: refused.code,
      lengths: await clock.call('seen'),
      extraTicks: (await stage.stats()).ticks - x,
    };
  });
  expect(seen).toEqual({ refused: 'not-stopped', lengths: [12.5], extraTicks: 0 });
});

test('watch reports the first values, then changes, then nothing once stopped', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const sprite = stage.add({ x: 100 }).add({ x: 1 });
    const [told, slow] = [[], []];
    const stop = sprite.watch(['x', 'stageX'], (values) => told.push(values));
    sprite.watch(['x'], ({ x }) => slow.push(x), { interval: 600_000 });
    await stage.flush();
    await stage.step(10);
    sprite.run(st.tween({ x: 21 }, 20));
    await stage.step(10);
    stop();
    await stage.step(10);
    return { told, slow };
  });
  expect(seen).toEqual({
    told: [
      { x: 1, stageX: 101 },
      { x: 11, stageX: 111 },
    ],
    slow: [1],
  });
});

test('debug draws outlines and statistics over the scene, and dump lists the tree', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage({ width: 200 });
    stage.add({ x: 20, y: 60, width: 30, height: 20 }).add({ alpha: 0.5, tags: ['a'] });
    stage.addBatch(3);
    stage.debug({ stats: true, bounds: true });
    const on = await stage.snapshot();
    stage.debug();
    const off = await stage.snapshot();
    const panel = new Set(Array.from({ length: 100 }, (_, x) => pixel(on, x, 25).join()));
    return {
      pixels: [pixel(on, 20, 70), pixel(on, 35, 79), pixel(on, 35, 70), pixel(on, 149, 49)],
      hasText: panel.size > 2,
      cleared: off.data.every((value) => value === 0),
      dump: await stage.dump(),
    };
  });
  expect(seen).toEqual({
    pixels: [
      [0, 255, 0, 255],
      [0, 255, 0, 255],
      [0, 0, 0, 0],
      [0, 0, 0, 255],
    ],
    hasText: true,
    cleared: true,
    dump: 'Sprite x=20 y=60 width=30 height=20\n  Sprite alpha=0.5 tags=["a"]\nBatch(3)',
  });
});
