import { PNG } from 'pngjs';
import { expect, test } from './support/fixtures.js';
import { BLUE, box, everywhere, expectPicture, GREEN, layers, RED, WHITE } from './support/pictures.js';
import { spyOnContexts } from './support/spy.js';

/** Stages one below the other, each with a plain, a tinted, a clipped and a cached sprite. */
function makeStages(page, options, count = 1) {
  return page.evaluate(
    async ([options, count, setUp]) => {
      const worker = workerWith(setUp);
      window.scenes = [];
      for (let i = 0; i < count; i++) {
        const stage = await makeStage({ ...options, worker, background: '#fff' });
        const image = await stage.loadImage(imageData(10, 10, [255, 0, 0, 255]));
        const white = await stage.loadImage(imageData(400, 400, [255, 255, 255, 255]));
        const mover = stage.add({ image });
        stage.add({ image: white, x: 20, width: 10, height: 10, tint: 0x00ff00 });
        stage.add({ x: 40, width: 5, height: 5, clip: true }).add({ image });
        stage.add({ x: 60, cache: true }).add({ image: white, width: 10, height: 10, tint: 0x0000ff });
        await stage.flush();
        scenes.push({ stage, mover });
      }
      window.spy = scenes[0].stage.spawn('Spy');
    },
    [options, count, String(spyOnContexts)],
  );
}

function scene(moverY) {
  return layers(
    [everywhere, WHITE],
    [box(0, moverY, 10, 10), RED],
    [box(20, 0, 10, 10), GREEN],
    [box(40, 0, 5, 5), RED],
    [box(60, 0, 10, 10), BLUE],
  );
}

/** Looks at the screen, since a snapshot would itself draw. */
async function expectOnScreen(page, model) {
  const canvases = await page.locator('canvas').all();
  expect(canvases).not.toHaveLength(0);
  await expect(async () => {
    for (const canvas of canvases) expectPicture(PNG.sync.read(await canvas.screenshot()), model);
  }).toPass({ timeout: 20_000 });
}

for (const [name, share, count] of [
  ['a stage', false, 1],
  ['every stage that shares it', true, 3],
]) {
  test(`a lost WebGL context is restored for ${name}, with what changed meanwhile`, async ({ page }) => {
    await makeStages(page, { renderer: 'webgl2', share }, count);
    await page.evaluate(async () => {
      await spy.call('loseGl');
      await spy.call('restoreGl');
    });
    await expectOnScreen(page, scene(0));
    await page.evaluate(async () => {
      await spy.call('loseGl');
      for (const { mover } of scenes) mover.set({ y: 30 });
      await Promise.all(scenes.map(({ stage }) => stage.flush()));
      await spy.call('restoreGl');
    });
    await expectOnScreen(page, scene(30));
    expect(await page.evaluate(() => spy.call('glErrors'))).toEqual([]);
  });
}

test('a snapshot waits for a lost WebGL context, and rejects if it stays lost', async ({ page }) => {
  await makeStages(page, { renderer: 'webgl2' });
  const [picture, error] = await page.evaluate(async () => {
    const [{ stage }] = scenes;
    await spy.call('loseGl');
    const waiting = stage.snapshot();
    await spy.call('restoreGl');
    const { width, height, data } = await waiting;
    await spy.call('loseGl');
    return [{ width, height, data }, await failure(() => stage.snapshot())];
  });
  expectPicture(picture, scene(0));
  expect(error).toMatchObject({ code: 'unsupported', message: expect.stringContaining('context is lost') });
});

test('a lost 2D context is restored with the same picture', async ({ page }) => {
  await makeStages(page, { renderer: 'canvas2d' });
  await page.evaluate(() => spy.call('lose2d'));
  await expectOnScreen(page, scene(0));
});
