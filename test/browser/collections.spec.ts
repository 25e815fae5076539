import { readFileSync } from 'node:fs';
import { transformSync } from 'rolldown/utils';
import { expect, test } from './support/fixtures';
import { heard, open } from './support/input';

const RED = [255, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    /** A collection of red squares, whose rows are an `id` and further props. */
    window.squares = (stage, options) =>
      stage.addCollection({
        key: ({ id }) => id,
        props: ({ id, ...props }) => ({ width: 10, height: 10, fill: 'red', ...props }),
        ...options,
      });
    window.errorsOf = (stage) => {
      const codes = [];
      stage.on('error', ({ code }) => codes.push(code));
      return codes;
    };
    window.pixels = async (stage, ...points) => {
      const picture = await stage.snapshot();
      return points.map(([x, y]) => pixel(picture, x, y));
    };
  }),
);

for (const own of [false, true]) {
  test(`rows enter, glide, leave and return, in ${own ? "a worker of one's own" : 'the default worker'}`, async ({
    page,
  }) => {
    const seen = await page.evaluate(async (own) => {
      const stage = await makeStage({ worker: own ? workerWith(({ serve }) => serve()) : undefined });
      const errors = errorsOf(stage);
      const motion = { glide: 100, enter: st.from({ alpha: 0 }, 100), exit: st.tween({ alpha: 0 }, 100) };
      const rows = squares(stage, motion);
      const data = [
        { id: 'a', x: 0 },
        { id: 'b', y: 20 },
        { id: 'c', y: 40 },
      ];
      rows.sync(data);
      const [b, c] = [rows.get('b'), rows.get('c')];
      const alphas = [];
      const look = async (ms, x) => {
        await stage.step(ms);
        alphas.push(
          (await pixels(stage, [x, 5], [5, 25], [5, 45])).map(([, , , alpha]) => Math.round(alpha / 25.5)),
        );
      };
      await look(0, 5);
      await look(40, 5);
      await look(60, 5);
      data[0].x = 80;
      rows.sync(data.slice(0, 1));
      await look(60, 50);
      rows.upsert([data[1]]);
      await look(60, 85);
      // The holder of a handle cannot know when the exit ends.
      c.set({ x: 5 });
      const { sprites } = await stage.stats();
      return { alphas, same: rows.get('b') === b, destroyed: [b.destroyed, c.destroyed], sprites, errors };
    }, own);
    expect(seen).toEqual({
      alphas: [
        [0, 0, 0],
        [4, 4, 4],
        [10, 10, 10],
        [10, 4, 4],
        [10, 10, 0],
      ],
      same: true,
      destroyed: [false, true],
      sprites: 3,
      errors: [],
    });
  });
}

test('a row that returns before the page has heard that its exit ended is there again', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const rows = squares(stage, { exit: st.sequence(st.tween({ scaleX: 0 }, 100), st.destroy()) });
    rows.sync([{ id: 1 }]);
    rows.sync([]);
    const stepped = stage.step(500);
    rows.sync([{ id: 1 }]);
    await stepped;
    await stage.step(500);
    return [rows.get(1).destroyed, ...(await pixels(stage, [8, 5]))];
  });
  expect(seen).toEqual([false, RED]);
});

test('a link that died with its end comes back with it, although the page had not heard', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = errorsOf(stage);
    const nodes = squares(stage, { props: ({ x }) => ({ x, y: 50 }) });
    const links = squares(stage, {
      props: ({ ends }) => ({
        line: { points: ends.map((id) => nodes.get(id)) },
        stroke: 'red',
        strokeWidth: 4,
      }),
    });
    const show = (x) => {
      nodes.sync([
        { id: 'a', x: 0 },
        { id: 'b', x },
      ]);
      links.sync([{ id: 'ab', ends: ['a', 'b'] }]);
    };
    show(40);
    const before = await pixels(stage, [30, 50], [70, 50]);
    nodes.delete(['b']);
    show(80);
    await stage.flush();
    return [before, await pixels(stage, [30, 50], [70, 50]), errors];
  });
  expect(seen).toEqual([[RED, CLEAR], [RED, RED], []]);
});

test('bad rows throw at the call, and the scene stays as it was', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const [stage, other] = [await makeStage(), await makeStage()];
    const errors = errorsOf(stage);
    const rows = squares(stage);
    rows.sync([{ id: 'a' }, { id: 'b', x: 20 }]);
    const before = await stage.dump();
    const failures = [];
    for (const bad of [{ id: 'a' }, {}, { id: 'z', mask: other.add() }])
      failures.push(await failure(() => rows.sync([{ id: 'a', x: 50 }, { id: 'new' }, bad])));
    failures.push(await failure(() => squares(stage, { parent: other.add() })));
    return { failures, same: before === (await stage.dump()), size: rows.size, errors };
  });
  expect(seen).toMatchObject({
    failures: [
      { code: 'invalid-value', message: expect.stringContaining('"a"') },
      { code: 'invalid-value', message: expect.stringContaining('index 2') },
      { code: 'foreign-handle' },
      { code: 'foreign-handle' },
    ],
    same: true,
    size: 2,
    errors: [],
  });
});

test('images named by URL and frames are sent once', async ({ page }) => {
  await page.route('**/support/dot.svg', (route) =>
    route.fulfill({
      body: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9H0" fill="red"/></svg>',
    }),
  );
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const frame = await stage.loadImage(imageData(9, 9, [255, 0, 0, 255]));
    const rows = squares(stage, { props: ({ id, ...props }) => props });
    const data = () => [
      { id: 1, image: 'dot.svg' },
      { id: 2, x: 20, image: frame, tags: ['a'] },
    ];
    rows.sync(data());
    const shown = await pixels(stage, [4, 4], [24, 4]);
    // Only a prop that was sent again would undo these.
    for (const id of [1, 2]) rows.get(id).set({ image: null, tags: [] });
    rows.sync(data());
    return [shown, await pixels(stage, [4, 4], [24, 4]), (await rows.get(2).get()).tags];
  });
  expect(seen).toEqual([[RED, RED], [CLEAR, CLEAR], []]);
});

test('changes that a failed fetch lost are sent with the next call', async ({ page }) => {
  await page.route('**/parts/gradients.js', (route) => route.fulfill({ status: 503 }), { times: 1 });
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = errorsOf(stage);
    const rows = squares(stage);
    const shown = [];
    for (let tries = 0; tries < 3; tries++) {
      rows.sync([{ id: 1, x: 20, fill: 'linear-gradient(red, red)' }]);
      shown.push(...(await pixels(stage, [25, 5])));
    }
    return [shown[0], shown[2], [...new Set(errors)]];
  });
  expect(seen).toEqual([CLEAR, RED, ['load-failed']]);
});

test('a collection whose own part could not be fetched works, with its listeners, at the next call', async ({
  page,
}) => {
  let isDown = true;
  await page.route('**/parts/collections.js*', (route) =>
    isDown ? route.fulfill({ status: 503 }) : route.continue(),
  );
  await open(page, {}, () => {
    window.errors = errorsOf(stage);
    window.rows = squares(stage, { enter: st.from({ x: 0 }, 100) });
    rows.on('click', ({ key }) => log.push(key));
    window.show = () => rows.sync([{ id: 'a', x: 80 }]);
    show();
  });
  await heard(page);
  expect(await page.evaluate(() => [errors, rows.destroyed])).toEqual([['load-failed'], false]);
  isDown = false;
  await page.evaluate(() => [show(), stage.step(50)][1]);
  expect(await page.evaluate(() => pixels(stage, [45, 5]))).toEqual([RED]);
  await page.mouse.click(45, 5);
  expect([await heard(page), await page.evaluate(() => errors)]).toEqual([['a'], ['load-failed']]);
});

test("one row's unloaded frame, or a value that cannot cross, costs no other row and no other client", async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const { attachThread } = await import('/test/browser/support/threads.js');
    const stage = await makeStage();
    const errors = errorsOf(stage);
    const thread = await attachThread(stage);
    const image = await stage.loadImage(imageData(9, 9, [0, 0, 255, 255]));
    await stage.unload(image);
    const rows = squares(stage);
    rows.sync([
      { id: 1, image },
      { id: 2, x: 50 },
    ]);
    const { code } = await failure(() => rows.sync([{ id: 2, mask: stage }]));
    return [code, await pixels(stage, [55, 5]), errors, await thread(() => stage.flush().then(() => errors))];
  });
  expect(seen).toEqual(['invalid-value', [RED], ['unloaded'], []]);
});

test('a row whose return was lost to a failed fetch returns with the next call', async ({ page }) => {
  let isDown = true;
  await page.route('**/parts/gradients.js*', (route) =>
    isDown ? route.fulfill({ status: 503 }) : route.continue(),
  );
  await open(page, {}, async () => {
    errorsOf(stage);
    window.rows = squares(stage, { exit: st.tween({ alpha: 0 }, 100) });
    window.show = () => rows.sync([{ id: 1 }, { id: 2, x: 50, fill: 'linear-gradient(red, red)' }]);
    rows.sync([{ id: 1 }]);
    rows.sync([]);
    show();
    await stage.step(100);
  });
  isDown = false;
  expect(await page.evaluate(() => [show(), pixels(stage, [5, 5], [55, 5])][1])).toEqual([RED, RED]);
});

test('a collection that is given in place of a sprite is refused, with the remedy', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const rows = squares(stage);
    const attempts = [() => stage.camera.run(st.fit(rows)), () => stage.boundsOf(rows)];
    return (await Promise.all(attempts.map(failure))).map(({ message }) => message);
  });
  expect(seen).toEqual(Array(2).fill('A collection is no sprite. Give it a parent, and name that.'));
});

test('pointer events name the row, from its children too, and enter and leave once for each', async ({
  page,
}) => {
  await open(page, {}, () => {
    window.rows = squares(stage, {
      props: ({ x }) => ({ x, width: 40, height: 40 }),
      children: () => [{ y: 40, width: 40, height: 40 }],
      exit: st.wait(100),
    });
    rows.sync([{ id: 'a', x: 0, name: 'old' }]);
    window.stops = ['click', 'pointerenter', 'pointerleave'].map((type) =>
      rows.on(type, ({ key, row, sprite }) =>
        log.push(`${type} ${key} ${row.name} ${sprite === rows.get(key)}`),
      ),
    );
    rows.sync([
      { id: 'a', x: 0, name: 'Ann' },
      { id: 'b', x: 40, name: 'Bob' },
    ]);
  });
  await heard(page);
  await page.mouse.click(20, 20);
  await page.mouse.click(20, 60);
  await page.mouse.click(60, 60);
  await page.mouse.click(150, 150);
  expect(await heard(page)).toEqual([
    'pointerenter a Ann true',
    'click a Ann true',
    'click a Ann true',
    'pointerleave a Ann true',
    'pointerenter b Bob true',
    'click b Bob true',
    'pointerleave b Bob true',
  ]);
  await page.evaluate(() => [rows.delete(['a']), stops[1](), stops[2](), stage.flush()].at(-1));
  await page.mouse.click(20, 20);
  await page.mouse.click(60, 20);
  expect(await heard(page)).toEqual(['click b Bob true']);
});

test('out of view, rows come, move and go at once, so nothing is stale or piles up', async ({ page }) => {
  await page.evaluate(async () => {
    window.stage = await makeStage({ autoStart: true });
    const motion = { glide: { ms: 1e6, queue: true }, enter: st.from({ alpha: 0 }, 1e6), exit: st.wait(1e6) };
    window.rows = squares(stage, motion);
    stage.canvas.parentNode.hidden = true;
  });
  let x = 0;
  const move = (x) =>
    [rows.sync([{ id: 'kept', x }]), rows.get('kept').get()][1].then((props) => props.x === x && x > 1);
  await expect.poll(() => page.evaluate(move, ++x)).toBe(true);
  const seen = await page.evaluate(async () => {
    for (let i = 0; i <= 80; i++)
      rows.sync([
        { id: 'moved', x: i },
        { id: i, y: i },
      ]);
    stage.canvas.parentNode.hidden = false;
    return [...(await pixels(stage, [85, 5], [5, 85], [5, 45])), (await stage.stats()).sprites];
  });
  expect(seen).toEqual([RED, RED, CLEAR, 3]);
});

test('another thread keeps a collection beside the page, and hears its clicks', async ({ page }) => {
  await open(page, {}, async () => {
    const { attachThread } = await import('/test/browser/support/threads.js');
    squares(stage).sync([{ id: 'a', y: 50 }]);
    window.thread = await attachThread(stage, { layer: stage.add({ y: 20 }) });
    await thread(async () => {
      const rows = stage.addCollection({
        parent: shared.layer,
        key: ({ id }) => id,
        props: ({ x }) => ({ x, width: 10, height: 10, fill: 'red' }),
        glide: 100,
        exit: st.wait(50),
      });
      self.clicked = new Promise((resolve) => rows.on('click', ({ key, row }) => resolve([key, row])));
      rows.sync([
        { id: 'a', x: 0 },
        { id: 'b', x: 90 },
      ]);
      rows.sync([{ id: 'a', x: 80 }]);
      await stage.step(50);
    });
  });
  await heard(page);
  expect(await page.evaluate(() => pixels(stage, [45, 25], [95, 25], [5, 55]))).toEqual([RED, CLEAR, RED]);
  await page.mouse.click(45, 25);
  expect(await page.evaluate(() => thread(async () => [await clicked, errors]))).toEqual([
    ['a', { id: 'a', x: 80 }],
    [],
  ]);
});

test("the manual's live map shows 5,000 linked, labelled trucks, and can be panned and picked", async ({
  page,
}) => {
  const source = /^\/\/ live-map\.ts\n([\s\S]*?)^```/m.exec(readFileSync('docs/data.md', 'utf8'))[1];
  const first = await page.evaluate(async (code) => {
    const script = code.replace(/['"]spritethread['"]/, `'${location.origin}/dist/index.js'`);
    const { openMap } = await import(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    const element = document.body.appendChild(document.createElement('div'));
    element.style.cssText = 'width: 400px; height: 300px';
    window.picked = [];
    Object.assign(window, await openMap(element, ({ name }) => picked.push(name)));
    window.errors = errorsOf(stage);
    stage.stop();
    // Each follows the truck above it, on a grid of 100 columns.
    window.fleetAt = (left) =>
      Array.from({ length: 5000 }, (_, id) => {
        const [x, y] = [left + (id % 100) * 100, 50 + Math.floor(id / 100) * 100];
        return { id, name: `Truck ${id}`, x, y, load: id % 2, follows: id < 100 ? undefined : id - 100 };
      });
    window.hasLabel = async (x, y) => {
      const points = Array.from({ length: 40 }, (_, i) => [x + 10 + i, y]);
      return (await pixels(stage, ...points)).some(([red, green]) => red > 150 && green > 150);
    };
    show(fleetAt(50));
    await stage.step(300);
    const { sprites } = await stage.stats();
    return [sprites, await hasLabel(50, 50), ...(await pixels(stage, [50, 50], [150, 50], [50, 100]))];
  }, transformSync('live-map.ts', source).code);
  const [TURQUOISE, ORANGE, SLATE, GROUND] = [
    [64, 224, 208, 255],
    [255, 165, 0, 255],
    [112, 128, 144, 255],
    [16, 24, 32, 255],
  ];
  // Trucks, labels and links, then the two groups and the links' parent.
  expect(first).toEqual([5000 + 5000 + 4900 + 3, true, TURQUOISE, ORANGE, SLATE]);

  const second = await page.evaluate(async () => {
    show(fleetAt(10).filter(({ id }) => id !== 1));
    await stage.step(500);
    return [await hasLabel(130, 50), ...(await pixels(stage, [30, 50], [30, 100], [130, 50], [130, 100]))];
  });
  expect(second).toEqual([false, TURQUOISE, SLATE, GROUND, GROUND]);

  await page.mouse.move(380, 290);
  await page.mouse.down();
  await page.mouse.move(180, 290, { steps: 2 });
  await page.mouse.up();
  await expect.poll(() => page.evaluate(async () => (await stage.toWorld(30, 50)).x)).toBe(230);
  await page.mouse.click(30, 50);
  await expect.poll(() => page.evaluate(() => picked)).toEqual(['Truck 2']);
  expect(await page.evaluate(() => errors)).toEqual([]);
});
