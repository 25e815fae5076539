import { png, serveFiles } from '../fixtures/assets/files.js';
import { expect, RENDERERS, test } from './support/fixtures.js';

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];
const CLEAR = [0, 0, 0, 0];
const red = png(4, 4, RED);
const blue = png(4, 4, BLUE);
/** Seven of these fit in what is kept spare, and eight do not. */
const photo = png(1024, 1024, BLUE);
const stall = () => {};

/** Photos by the names 0.png and on. */
const album = (length) => Object.fromEntries(Array.from({ length }, (_, at) => [`${at}.png`, photo]));

test.describe('a flush', () => {
  for (const [what, change] of Object.entries({
    destroyed: 'sprite.destroy()',
    removed: 'sprite.remove()',
    'left with its parent': 'parent.remove()',
    'given no image': 'sprite.set({ image: null })',
    'given another URL': `sprite.set({ image: 'never.png?again' })`,
  })) {
    test(`stops waiting for the image of a sprite that is ${what}`, async ({ page, server }) => {
      const { folder } = serveFiles(server, { 'never.png': stall });
      const settled = await page.evaluate(
        async ({ folder, change }) => {
          history.pushState(null, '', folder);
          const stage = await makeStage();
          const parent = stage.add();
          const sprite = parent.add({ image: 'never.png' });
          let count = 0;
          const calls = [stage.flush(), stage.step(1), stage.snapshot()].map((call) =>
            call.then(() => count++),
          );
          for (let turn = 0; turn < 5; turn++) await stage.stats();
          const before = count;
          new Function('sprite', 'parent', change)(sprite, parent);
          await Promise.all(calls);
          return [before, count];
        },
        { folder, change },
      );
      expect(settled).toEqual([0, 3]);
    });
  }

  for (const preload of [undefined, 'none']) {
    test(`waits for what was named before it and nothing later, with preload ${preload}`, async ({
      page,
      server,
    }) => {
      const slow = (_, response) => setTimeout(() => response.end(red), 200);
      const { folder } = serveFiles(server, { 'slow.png': slow, 'never.png': stall });
      const color = await page.evaluate(
        async ({ folder, preload }) => {
          const stage = await makeStage({ preload });
          const [gone] = [1, 2].map(() => stage.add({ image: `${folder}slow.png` }));
          const picture = stage.snapshot();
          gone.destroy();
          stage.add({ image: `${folder}never.png` });
          return pixel(await picture, 1, 1);
        },
        { folder, preload },
      );
      expect(color).toEqual(RED);
    });
  }

  test('is not starved by downloads that nothing waits for any more', async ({ page, server }) => {
    const { folder } = serveFiles(server, { 'never.png': stall, 'red.png': red });
    const found = await page.evaluate(async (folder) => {
      const stage = await makeStage();
      const errors = [];
      stage.on('error', ({ message }) => errors.push(message));
      const sprite = stage.add();
      for (let at = 0; at < 20; at++) {
        sprite.set({ image: `${folder}never.png?${at}` });
        await stage.stats();
      }
      sprite.set({ image: `${folder}red.png` });
      return { color: pixel(await stage.snapshot(), 1, 1), errors };
    }, folder);
    expect(found).toEqual({ color: RED, errors: [] });
  });
});

test('a download outlives short-lived sprites, and serves the next', async ({ page, server }) => {
  const slow = (_, response) => setTimeout(() => response.end(red), 200);
  const { folder, fetched } = serveFiles(server, { 'shot.png': slow });
  await page.evaluate(async (image) => {
    const stage = await makeStage();
    for (let shot = 0; shot < 5; shot++) {
      const sprite = stage.add({ image });
      await stage.stats();
      sprite.destroy();
      await stage.stats();
    }
    stage.add({ image });
    await stage.flush();
  }, `${folder}shot.png`);
  expect(fetched).toEqual(['shot.png']);
});

test.describe('of the images that no sprite shows', () => {
  test('the newest 32 MB are kept', async ({ page, server }) => {
    const { folder, fetched } = serveFiles(server, album(12));
    await page.evaluate(async (folder) => {
      const stage = await makeStage();
      const sprite = stage.add();
      for (let at = 0; at < 12; at++) {
        sprite.set({ image: `${folder}${at}.png` });
        await stage.flush();
      }
      sprite.destroy();
      await stage.flush();
      for (let at = 0; at < 12; at++) stage.add({ image: `${folder}${at}.png` });
      await stage.flush();
    }, folder);
    expect(fetched.slice(12).toSorted()).toEqual(Object.keys(album(5)));
  });

  test('none goes while a scene is built again in one go', async ({ page, server }) => {
    const { folder, fetched } = serveFiles(server, album(10));
    await page.evaluate(async (folder) => {
      const stage = await makeStage();
      let group = stage.add();
      for (let round = 0; round < 2; round++) {
        group.destroy();
        group = stage.add();
        for (let at = 0; at < 10; at++) group.add({ image: `${folder}${at}.png` });
        await stage.flush();
      }
    }, folder);
    expect(fetched.length).toBe(10);
  });

  for (const renderer of RENDERERS) {
    test(`whatever is still in use stays or comes back, on ${renderer}`, async ({ page, server }) => {
      const names = ['shown', 'hidden', 'removed', 'loaded', 'taken', 'yoyo', 'unloaded'];
      const small = Object.fromEntries(names.map((name) => [name, red]));
      const { folder, fetched } = serveFiles(server, { ...album(9), ...small, blue });
      const colors = await page.evaluate(
        async ({ folder, renderer, names }) => {
          history.pushState(null, '', folder);
          const stage = await makeStage({ renderer, pixelRatio: 1 });
          const sprites = names.map((image, at) => stage.add({ image, x: at * 5 }));
          const [, hidden, removed, loaded, taken, yoyo, unloaded] = sprites;
          const frame = await stage.loadImage('loaded');
          await stage.flush();
          hidden.set({ visible: false });
          stage.addBatch(1, { image: [(await taken.get()).image], x: 20 });
          await stage.unload((await unloaded.get()).image);
          yoyo.run(
            st.yoyo(st.sequence(st.wait(10), st.set({ image: await stage.loadImage('blue') }), st.wait(10))),
          );
          await stage.step(15);
          for (const sprite of [removed, unloaded]) sprite.remove();
          for (const sprite of [loaded, taken]) sprite.destroy();
          const slides = stage.add({ y: 50 });
          for (let at = 0; at < 9; at++) {
            slides.set({ image: `${at}.png` });
            await stage.flush();
          }
          hidden.set({ visible: true });
          for (const sprite of [removed, unloaded]) stage.add(sprite);
          stage.add({ image: frame, x: 15 });
          await stage.step(100);
          const picture = await stage.snapshot();
          return names.map((_, at) => pixel(picture, at * 5 + 1, 1));
        },
        { folder, renderer, names },
      );
      expect(colors).toEqual([RED, RED, RED, RED, RED, RED, CLEAR]);
      const again = fetched.filter((name, at) => fetched.indexOf(name) < at);
      expect(again.toSorted()).toEqual(['removed', 'yoyo']);
    });
  }
});

for (const renderer of RENDERERS) {
  test(`an image in the place of an unloaded one shows none of it, on ${renderer}`, async ({ page }) => {
    const colors = await page.evaluate(
      async ({ renderer, RED, BLUE, CLEAR }) => {
        const stage = await makeStage({ renderer, pixelRatio: 1 });
        const [old, stays] = await Promise.all(
          [RED, RED].map((color) => stage.loadImage(imageData(8, 8, color))),
        );
        const sprite = stage.add({ image: old, scaleX: 4, scaleY: 4 });
        stage.add({ image: stays, x: 50 });
        const batch = stage.addBatch(1, { image: [old], y: 50 });
        await stage.flush();
        await stage.unload(old);
        sprite.set({ image: await stage.loadImage(imageData(6, 6, (x) => (x < 3 ? CLEAR : BLUE))) });
        const picture = await stage.snapshot();
        batch.destroy();
        return [pixel(picture, 2, 2), pixel(picture, 23, 23), pixel(picture, 51, 1), pixel(picture, 6, 52)];
      },
      { renderer, RED, BLUE, CLEAR },
    );
    expect(colors).toEqual([CLEAR, BLUE, RED, CLEAR]);
  });
}

test('a frame that was read from a sprite still shows after it has been let go', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'red.png': red, ...album(10) });
  const color = await page.evaluate(async (folder) => {
    history.pushState(null, '', folder);
    const stage = await makeStage();
    const sprite = stage.add({ image: 'red.png' });
    await stage.flush();
    const { image } = await sprite.get();
    for (let at = 0; at < 10; at++) {
      sprite.set({ image: `${at}.png` });
      await stage.flush();
    }
    sprite.set({ image });
    return pixel(await stage.snapshot(), 1, 1);
  }, folder);
  expect(color).toEqual(RED);
});
