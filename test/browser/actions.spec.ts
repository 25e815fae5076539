import { expect, expectColor, test } from './support/fixtures.js';

test('a run moves a sprite in the worker, and has finished once the step that ends it has', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const image = await stage.loadImage(imageData(10, 10, [255, 255, 255, 255]));
    const ship = stage.add({ image, tint: 'red' });
    const run = ship.run(st.sequence(st.wait(100), st.tween({ x: 80, tint: 'rgb(0 0 255)' }, 400)));
    let result = 'running';
    run.then((value) => {
      result = value;
    });
    await stage.step(200);
    const picture = await stage.snapshot();
    const midway = result;
    await stage.step(300);
    return {
      duration: run.duration,
      pixels: [19, 20, 29, 30].map((x) => pixel(picture, x, 5)),
      midway,
      result,
    };
  });
  expect(seen).toMatchObject({ duration: 500, midway: 'running', result: 'finished' });
  for (const i of [0, 3]) expectColor(seen.pixels[i], [0, 0, 0, 0]);
  for (const i of [1, 2]) expectColor(seen.pixels[i], [191, 0, 64, 255]);
});

test('the page pauses, seeks, speeds up and cancels a run, in order with its other commands', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const ship = stage.add({});
    const controller = new AbortController();
    const run = ship.run(st.tween({ x: 1000 }, 1000), { paused: true, signal: controller.signal });
    const xs = [];
    for (const steer of [
      () => {},
      () => run.seek(1000),
      () => run.seek(250),
      () => run.resume(),
      () => Object.assign(run, { speed: 3 }),
      () => run.pause(),
      () => [run.resume(), controller.abort()],
      () => ship.glide({ x: 0 }, 20),
    ]) {
      steer();
      await stage.step(10);
      xs.push((await ship.get()).x);
    }
    return [xs, await run];
  });
  expect(seen).toEqual([[0, 1000, 250, 260, 290, 290, 290, 145], 'cancelled']);
});

test('every way of ending settles a run', async ({ page }) => {
  const results = await page.evaluate(async () => {
    const stage = await makeStage();
    const sprites = Array.from({ length: 6 }, () => stage.add({}));
    const runs = sprites.map((sprite) => sprite.run(st.velocity({ x: 1 })));
    const last = sprites[3].run(st.sequence(st.wait(5), st.destroy()));
    sprites[0].set({ x: 1 });
    sprites[1].remove();
    sprites[2].destroy();
    runs[2].pause();
    sprites[4].run(st.destroy());
    const tooLate = sprites[4].run(st.wait(1));
    await stage.step(10);
    const early = await Promise.all([last, tooLate, ...runs.slice(0, 5)]);
    await stage.destroy();
    runs[5].cancel();
    return [...early, await runs[5]];
  });
  expect(results).toEqual(['finished', ...Array(7).fill('cancelled')]);
});

test('an action that names frames and sprites works as it is and after a trip through JSON', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const colors = [
      [255, 0, 0, 255],
      [0, 255, 0, 255],
    ];
    const frames = await Promise.all(colors.map((color) => stage.loadImage(imageData(4, 4, color))));
    const seen = [];
    for (const copy of [(action) => action, (action) => JSON.parse(JSON.stringify(action))]) {
      const [ship, leader] = [stage.add({}), stage.add({ y: 20 })];
      const events = [];
      for (const type of ['frame', 'step', 'done']) ship.on(type, ({ data }) => events.push([type, data]));
      const action = st.parallel(
        st.sequence(st.play(frames, { fps: 20, events: { 1: 'step' } }), st.emit('done', { score: 3 })),
        st.stagger([leader], st.along('M0 20h60', 100), 0),
        st.follow(leader, { offsetY: 30 }),
      );
      ship.run(copy(action));
      await stage.step(100);
      seen.push([pixel(await stage.snapshot(), 61, 51), ...events]);
      ship.destroy();
    }
    return seen;
  });
  const expected = [
    [0, 255, 0, 255],
    ['frame', 0],
    ['frame', 1],
    ['step', 1],
    ['done', { score: 3 }],
  ];
  expect(seen).toEqual([expected, expected]);
});

test('bad actions throw at the call; what only the worker finds rejects, or else raises', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const [stage, other] = [await makeStage(), await makeStage()];
    const ship = stage.add({});
    const thrown = [
      () => ship.run(st.tween({ x: NaN }, 1)),
      () => ship.run(st.repeat(st.wait(0))),
      () => ship.run(st.follow(other.add({}))),
      () => ship.run(st.emit('a', () => {})),
      () => ship.glide({ z: 1 }, 1),
    ].map((attempt) => failure(() => void attempt()));
    const raised = [];
    stage.on('error', (error) => raised.push(error.message));
    const rejected = await failure(() => ship.run(st.along('M0 0L1', 1)));
    const foreign = await failure(() => ship.run(st.follow(other.add({}).toJSON())));
    ship.run(st.along('M0 0C1', 1));
    await new Promise((resolve) => stage.on('error', resolve));
    return { codes: [...(await Promise.all(thrown)), rejected, foreign].map((error) => error?.code), raised };
  });
  expect(seen.codes).toEqual([
    'invalid-value',
    'invalid-action',
    'foreign-handle',
    'invalid-value',
    'unknown-prop',
    'invalid-value',
    'foreign-handle',
  ]);
  expect(seen.raised).toEqual([expect.stringContaining('path data is malformed')]);
});

test("a worker sprite awaits runs of its own, and the stage's time scale applies", async ({ page }) => {
  const x = await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve, tween }) => {
      class Lift extends Sprite {
        async ride() {
          return [await this.run(tween({ x: 40 }, 100)), this.x];
        }
      }
      serve({ Lift });
    });
    const stage = await makeStage({ worker });
    const ride = stage.spawn('Lift').call('ride');
    stage.timeScale = 4;
    await stage.step(25);
    return ride;
  });
  expect(x).toEqual(['finished', 40]);
});

test('reduced motion ends finite runs, and holds endless ones until it is lifted', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const held = await page.evaluate(async () => {
    const stage = await makeStage({ autoStart: true });
    window.ship = stage.add({});
    ship.run(st.velocity({ y: 100 }));
    const result = await ship.run(st.tween({ x: 50 }, 1e9));
    const { x, y } = await ship.get();
    return [result, x, y];
  });
  expect(held).toEqual(['finished', 50, 0]);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await expect.poll(() => page.evaluate(async () => (await ship.get()).y)).toBeGreaterThan(0);
});

test('a sprite follows the pointer', async ({ page }) => {
  const box = await page.evaluate(async () => {
    const stage = await makeStage({ autoStart: true });
    window.ship = stage.add({});
    ship.run(st.follow('pointer'));
    await stage.flush();
    return stage.canvas.getBoundingClientRect().toJSON();
  });
  await expect
    .poll(async () => {
      await page.mouse.move(box.x + 30, box.y + 40, { steps: 2 });
      const { x, y } = await page.evaluate(() => ship.get());
      return [x, y];
    })
    .toEqual([30, 40]);
});
