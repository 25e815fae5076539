import { expect, test } from './support/fixtures.js';
import {
  BLUE,
  box,
  CLEAR,
  everywhere,
  expectPicture,
  GREEN,
  layers,
  pictures,
  RED,
  turned,
  WHITE,
  within,
} from './support/pictures.js';
import { spyOnContexts } from './support/spy.js';

// WebGL2 turns and places the items of a large batch itself.
const options = { renderer: 'webgl2', setUp: spyOnContexts };

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    /** A batch whose last items are `items`. The rest are far off screen. */
    window.large = (parent, items, props = {}, count = 2048) => {
      const column = (name, other) =>
        Array.from({ length: count }, (_, i) => items[i - count + items.length]?.[name] ?? other);
      const columns = { x: column('x', -1e300), y: column('y', 0), rotation: column('rotation', 0) };
      return parent.addBatch(count, { ...columns, image: column('image', items[0].image), ...props });
    };
    const spies = new Map();
    /** Draws, and gives the calls since the last time. */
    window.callsOf = async (stage) => {
      if (!spies.has(stage)) spies.set(stage, stage.spawn('Spy'));
      const spy = spies.get(stage);
      await stage.flush();
      const [calls, errors] = await Promise.all([spy.call('take'), spy.call('glErrors')]);
      if (errors.length) throw new Error(`WebGL errors: ${errors}`);
      return calls;
    };
    /** So that no test passes by way of the ordinary path. Only copies have a parent's matrix. */
    window.expectCopies = async (stage, expected) => {
      const actual = (await callsOf(stage)).uniformMatrix3x2fv ?? 0;
      if (actual !== expected) throw new Error(`${actual} batches were handed over, not ${expected}`);
    };
  }),
);

test('items turn about their anchors, at any angle, under a scaled and turned parent', async ({ page }) => {
  const angles = [0.5, 3.1, -2, 1e9 + 1];
  const [plain, nested] = await pictures(
    page,
    options,
    async ({ stage, red, green, shoot, data }) => {
      const parent = stage.add();
      const items = data.map((rotation, i) => ({
        x: 20 + i * 20,
        y: 20 + i * 8,
        rotation,
        image: i % 2 ? green : red,
      }));
      large(parent, items, { anchorY: 1, scaleX: 1.5 }, 40_000);
      await expectCopies(stage, 1);
      await shoot();
      await callsOf(stage);
      parent.set({ x: 5, y: -20, rotation: 0.3, scaleX: 1.25, scaleY: 1.25 });
      await expectCopies(stage, 1);
    },
    angles,
  );
  const model = (left, top, turn, scale) =>
    layers(
      ...angles.map((angle, i) => {
        const [x, y] = [20 + i * 20 + 10 * Math.sin(angle), 20 + i * 8 - 10 * Math.cos(angle)];
        const [cos, sin] = [Math.cos(turn) * scale, Math.sin(turn) * scale];
        const shape = turned(
          left + x * cos - y * sin,
          top + x * sin + y * cos,
          15 * scale,
          10 * scale,
          angle + turn,
        );
        return [shape, i % 2 ? GREEN : RED];
      }),
    );
  expectPicture(plain, model(0, 0, 0, 1), 0);
  expectPicture(nested, model(5, -20, 0.3, 1.25), 0);
});

test('paint order, clips, blends, tint and alpha hold', async ({ page }) => {
  const [picture] = await pictures(page, options, async ({ stage, red, green, blue, white }) => {
    large(stage, [{ x: 0, y: 70, image: green }], { blend: 'multiply' });
    stage.add({ image: blue, width: 60, height: 15 });
    large(stage, [
      { x: 5, y: 10, image: red },
      { x: 10, y: 12, image: green },
    ]);
    large(stage, [{ x: 15, y: 8, image: white }], { tint: 0xff8000, alpha: 0.5 });
    stage.add({ image: white, x: 7, y: 16, width: 20, height: 2 });
    large(stage.add({ x: 40, y: 10, width: 6, height: 8, clip: true }), [{ x: 2, y: 0, image: red }], {
      blend: 'add',
    });
    const clip = stage.add({ x: 60, y: 40, width: 20, height: 20, rotation: 0.5, clip: true });
    large(clip, [{ x: 0, y: 0, rotation: -0.5, image: red }], { scaleX: 4, scaleY: 4 });
    await expectCopies(stage, 5);
  });
  expectPicture(
    picture,
    layers(
      [box(0, 70, 10, 10), GREEN, 'multiply'],
      [box(0, 0, 60, 15), BLUE],
      [box(5, 10, 10, 10), RED],
      [box(10, 12, 10, 10), GREEN],
      [box(15, 8, 10, 10), [255, 128, 0, 127.5]],
      [box(7, 16, 20, 2), WHITE],
      [box(42, 10, 4, 8), RED, 'add'],
      [within(turned(60, 40, 20, 20, 0.5), box(60, 40, 40, 40)), RED],
    ),
  );
});

test('nearest sampling keeps every texel, upright and at a quarter turn', async ({ page }) => {
  const [picture] = await pictures(page, options, async ({ stage }) => {
    const image = await stage.loadImage(imageData(8, 8, (x, y) => [x * 30, y * 30, 0, 255]));
    const items = [
      { x: 4001, y: 1, image },
      { x: 4020, y: 12, rotation: Math.PI / 2 },
    ];
    large(stage.add({ x: -12_000, scaleX: 3, scaleY: 3, sampling: 'nearest' }), items);
    await expectCopies(stage, 1);
  });
  const texel = (u, v) => box(0, 0, 24, 24)(u, v) && [Math.floor(u / 3) * 30, Math.floor(v / 3) * 30, 0, 255];
  expectPicture(picture, (x, y) => texel(x - 3, y - 3) || texel(y - 36, 60 - x) || CLEAR, 0);
});

for (const [textures, handedOver] of [
  [15, 1],
  [16, 0],
]) {
  test(`items come from ${textures} textures, and go when theirs is unloaded`, async ({ page }) => {
    const [all, fewer] = await pictures(
      page,
      options,
      async ({ stage, solid, shoot, data: [textures, handedOver] }) => {
        const items = [];
        for (let i = 0; i < textures; i++)
          items.push({ x: 0, y: i * 5, image: await solid([i * 15, 0, 0, 255], 1100, 2) });
        large(stage, items);
        await expectCopies(stage, handedOver);
        await shoot();
        await stage.unload(items[textures - 1].image);
      },
      [textures, handedOver],
    );
    const rows = Array.from({ length: textures }, (_, i) => [box(0, i * 5, 100, 2), [i * 15, 0, 0, 255]]);
    expectPicture(all, layers(...rows), 0);
    expectPicture(fewer, layers(...rows.slice(0, -1)), 0);
  });
}

test('far from the origin and in a cached group, items are still exact', async ({ page }) => {
  const [picture] = await pictures(page, options, async ({ stage, red, green }) => {
    large(stage.add({ x: -1e9 }), [{ x: 1e9 + 7, y: 3, image: red }]);
    large(stage.add({ cache: true }), [{ x: 30, y: 40, image: green }]);
    await expectCopies(stage, 0);
  });
  expectPicture(picture, layers([box(7, 3, 10, 10), RED], [box(30, 40, 10, 10), GREEN]), 0);
});

test('sets, glides, resizes, hiding and a lost context all show', async ({ page }) => {
  const shots = await pictures(
    page,
    { ...options, background: '#fff' },
    async ({ stage, red, green, blue, shoot }) => {
      const first = large(stage, [{ x: 50, y: 50, image: blue }]);
      const batch = large(stage, [{ x: 0, y: 0, image: red }]);
      await expectCopies(stage, 2);
      batch.set({ x: [20], image: [green] }, 2047);
      await shoot();
      batch.glide({ y: 40 }, 100);
      await stage.flush();
      await shoot();
      await stage.step(50);
      await stage.step(50);
      first.set({ visible: false });
      await shoot();
      first.destroy();
      batch.resize(2049);
      batch.set({ x: [70], y: [5], image: [red] }, 2048);
      await shoot();
      const spy = stage.spawn('Spy');
      await spy.call('loseGl');
      await spy.call('restoreGl');
      await shoot();
      batch.resize(2048);
      await shoot();
      batch.set({ alpha: [0.5] }, 2047);
      await callsOf(stage);
    },
  );
  const [blue, red] = [
    [box(50, 50, 10, 10), BLUE],
    [box(70, 5, 10, 10), RED],
  ];
  const green = (y, alpha = 255) => [box(20, y, 10, 10), [0, 255, 0, alpha]];
  const expected = [
    [blue, green(0)],
    [blue, green(0)],
    [green(40)],
    [green(40), red],
    [green(40), red],
    [green(40)],
    [green(40, 127.5)],
  ];
  expect(shots).toHaveLength(expected.length);
  for (const [i, shot] of shots.entries()) expectPicture(shot, layers([everywhere, WHITE], ...expected[i]));
});

test('stages that share a context keep their own batches', async ({ page }) => {
  const shots = await page.evaluate(async (setUp) => {
    const shared = { renderer: 'webgl2', share: true, worker: workerWith(setUp), pixelRatio: 1 };
    const stages = [await makeStage(shared), await makeStage(shared)];
    for (const [i, stage] of stages.entries()) {
      large(stage, [
        { x: i * 30, y: 5, image: await stage.loadImage(imageData(10, 10, [i * 255, 0, 0, 255])) },
      ]);
      await expectCopies(stage, 1);
    }
    const shots = await Promise.all(stages.map((stage) => stage.snapshot()));
    return shots.map(({ width, height, data }) => ({ width, height, data }));
  }, String(spyOnContexts));
  for (const [i, shot] of shots.entries())
    expectPicture(shot, layers([box(i * 30, 5, 10, 10), [i * 255, 0, 0, 255]]), 0);
});

test('only columns that changed are uploaded, and their buffers go with the batch', async ({ page }) => {
  const [set, panned, idle, destroyed] = await page.evaluate(async (setUp) => {
    const stage = await makeStage({ renderer: 'webgl2', worker: workerWith(setUp) });
    const batch = large(stage, [{ x: 0, image: await stage.loadImage(imageData(2, 2, [0, 0, 0, 255])) }]);
    await callsOf(stage);
    const steps = [
      () => batch.set({ y: new Float32Array(2048) }),
      () => stage.camera.set({ x: 1 }),
      () => stage.step(16),
      () => batch.destroy(),
    ];
    const calls = [];
    for (const step of steps) {
      await step();
      calls.push(await callsOf(stage));
    }
    return calls;
  }, String(spyOnContexts));
  const ONE_ITEM = 10;
  expect(set).toMatchObject({ uploadedWords: 2048 + ONE_ITEM, drawArraysInstanced: 1, instances: 2048 });
  expect(panned.uploadedWords).toBe(ONE_ITEM);
  expect(idle.drawArraysInstanced).toBeUndefined();
  expect(destroyed.deleteBuffer).toBe(4);
});

test("arrays are copied at each call, stay the caller's, and change nothing if one value is bad", async ({
  page,
}) => {
  const [picture] = await pictures(page, options, async ({ stage, red }) => {
    const [x, y] = [new Float32Array(8192).fill(-50), new Float32Array(8192)];
    const batch = stage.addBatch(8192, { image: red });
    // Enough rounds for the buffers of earlier ones to come back and be used again.
    for (let round = 1; round <= 6; round++) {
      x[8191] = round * 10;
      y[8191] = round;
      batch.set({ x, y });
      x[8191] = y[8191] = 0;
      await stage.flush();
    }
    for (const bad of [NaN, Infinity, -Infinity]) {
      y[4097] = bad;
      const { message } = await failure(() => batch.set({ x, y }));
      if (!message.includes('y[4097]')) throw new Error(message);
    }
  });
  expectPicture(picture, layers([box(60, 6, 10, 10), RED]), 0);
});
