// The default worker comes in parts: which are fetched when, and what a slow or failing server does to a stage.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sheetPng } from './support/color-sheet.mjs';
import { test as base, expect } from './support/fixtures';
import { repoRoot } from './support/server.mjs';

const PARTS =
  'core images defaults animations atlases debug fonts overlay webkit canvas2d software webgl2'.split(' ');
const RED = [255, 0, 0, 255];

const test = base.extend({
  /** Lists the parts that are asked for, and can hold one back, fail it or change it. */
  parts: async ({ server }, use) => {
    const parts = { asked: [], failing: new Set(), gates: new Map(), edit: (text) => text };
    parts.hold = (name) => {
      let release = () => {};
      parts.gates.set(name, new Promise((resolve) => (release = resolve)));
      return release;
    };
    for (const name of PARTS) {
      server.routes.set(`/dist/parts/${name}.js`, async (_, response) => {
        parts.asked.push(name);
        await parts.gates.get(name);
        if (parts.failing.has(name)) return response.writeHead(503).end();
        const text = parts.edit(readFileSync(join(repoRoot, `dist/parts/${name}.js`), 'utf8'));
        return response.writeHead(200, { 'content-type': 'text/javascript' }).end(text);
      });
    }
    server.routes.set('/sheet.png', (_, response) => response.end(sheetPng()));
    await use(parts);
    server.routes.clear();
  },
});

const open = (page, options) =>
  page.evaluate(async (options) => {
    window.stage = await makeStage(options);
    window.errors = [];
    stage.on('error', ({ code }) => errors.push(code));
  }, options);

for (const [options, expected] of [
  [{}, 'core defaults images software'],
  [{ renderer: 'webgl2' }, 'core defaults images webgl2'],
  [{ preload: 'none', renderer: 'canvas2d' }, 'canvas2d core'],
  [{ preload: 'none', renderer: 'canvas2d', overlay: true }, 'canvas2d core overlay'],
  [{ preload: ['atlases', 'text'], renderer: 'canvas2d' }, 'atlases canvas2d core defaults images'],
  [{ preload: 'all' }, [...PARTS].sort().join(' ')],
]) {
  test(`createStage with ${JSON.stringify(options)} fetches ${expected}`, async ({ page, parts }) => {
    await open(page, options);
    const { renderer } = await page.evaluate(() => stage.stats());
    // With a GPU, `auto` takes another.
    const wanted = Object.keys(options).length ? expected : expected.replace('software', renderer);
    expect(parts.asked.sort().join(' ')).toBe(wanted);
  });
}

test("a worker of one's own fetches no part, whatever it does", async ({ page, parts }) => {
  await page.evaluate(async () => {
    const stage = await makeStage({ preload: 'all', worker: workerWith((st) => st.serve()) });
    await stage.loadGrid('/sheet.png', { frameWidth: 2, frameHeight: 2 });
    await stage.dump();
  });
  expect(parts.asked).toEqual([]);
});

test('a wrong name in preload is refused, with the nearest', async ({ page }) => {
  const refusals = await page.evaluate(() =>
    Promise.all([['atlas'], 'some'].map((preload) => failure(() => makeStage({ preload })))),
  );
  expect(refusals).toMatchObject([
    { code: 'invalid-value', message: expect.stringContaining('Did you mean "atlases"?') },
    { code: 'invalid-value', message: expect.stringContaining('"all" or "none"') },
  ]);
});

/** Runs in the page: all that needs no await. Gives what shows that each took effect. */
async function useWhatNeedsNoAwait() {
  const image = document.createElement('canvas').toDataURL();
  const text = stage.add({ text: 'Hi', y: 50, tags: ['a'] });
  const cached = stage.add({ cache: true }).add({ fill: 'red', width: 9, height: 9, tags: ['a'] });
  const tiled = stage.add({ image, tiled: true });
  stage.add({ image, nineSlice: [1, 1, 1, 1] });
  stage.add({ particles: { burst: 3 }, x: 80, y: 80 });
  stage.addBatch(3);
  stage.onCollision('a', 'a', () => {});
  text.watch(['x'], () => {});
  text.run(st.velocity({ x: 1000 }));
  stage.start(10);
  stage.stop();
  await stage.step(20);
  const [{ x, width }, { width: imageWidth }] = await Promise.all([text.get(), tiled.get()]);
  return [x, width > 0, imageWidth, await cached.overlaps(text), pixel(await stage.snapshot(), 4, 4), errors];
}
const TOOK_EFFECT = [20, true, 300, false, RED, []];

test('all that needs no await works with no further fetch', async ({ page, parts }) => {
  await open(page, {});
  parts.asked.length = 0;
  expect(await page.evaluate(useWhatNeedsNoAwait)).toEqual(TOOK_EFFECT);
  expect(parts.asked).toEqual([]);
});

test("after preload: 'none', the same fetches what it needs, once", async ({ page, parts }) => {
  await open(page, { preload: 'none', renderer: 'software' });
  expect(await page.evaluate(useWhatNeedsNoAwait)).toEqual(TOOK_EFFECT);
  expect(parts.asked.sort()).toEqual(['core', 'defaults', 'images', 'software']);
});

for (const [what, use] of Object.entries({
  'a prop that is set': (sprite) => sprite.set({ text: 'Hi' }).get(),
  'a prop that an action sets': (sprite) => sprite.run(st.sequence(st.set({ text: 'Hi' }))),
  'an action of a sprite that is spawned': (sprite) => sprite.run(st.spawn({}, st.spring({ x: 1 }))),
})) {
  test(`${what} fetches its feature`, async ({ page, parts }) => {
    await open(page, { preload: 'none' });
    await page.evaluate(`(${use})(stage.add())`);
    expect(parts.asked).toContain('defaults');
    expect(await page.evaluate(() => errors)).toEqual([]);
  });
}

test('while a feature is slow, the scene ticks and resizes, commands keep their order, and flush waits', async ({
  page,
  parts,
}) => {
  const release = parts.hold('defaults');
  await page.evaluate(async () => {
    const box = document.body.appendChild(document.createElement('div'));
    box.style.cssText = 'width: 100px; height: 100px';
    const stage = await st.createStage(box, { preload: 'none' });
    window.log = [];
    const ship = stage.add({ fill: 'red', width: 9, height: 9 });
    ship.run(st.tween({ x: 50 }, 100)).then(() => log.push('tweened'));
    stage.on('pointerdown', ({ x }) => log.push(`pressed at ${x}`));
    window.label = stage.add({ text: 'Hi', x: 1 });
    label.get().then(({ x, width }) => log.push(`x ${x}, measured ${width > 0}`));
    label.set({ x: 2 });
    stage.flush().then(() => log.push('flushed'));
    box.style.width = '150px';
  });
  await expect.poll(() => page.evaluate(() => log)).toEqual(['tweened']);
  await expect.poll(() => page.evaluate(() => document.querySelector('canvas').width)).toBe(150);
  await page.evaluate(async () => {
    for (let packet = 0; packet < 200; packet++) await label.set({ y: packet });
  });
  await page.locator('canvas').click({ position: { x: 120, y: 5 } });
  await expect.poll(() => page.evaluate(() => log)).toEqual(['tweened', 'pressed at 120']);
  release();
  await expect.poll(() => page.evaluate(() => log.slice(2))).toEqual(['x 1, measured true', 'flushed']);
});

test('debug holds no command while its part is slow, and a snapshot waits for it', async ({
  page,
  parts,
}) => {
  await open(page, {});
  const release = parts.hold('debug');
  const x = await page.evaluate(async () => {
    stage.debug({ bounds: true });
    const { x } = await stage.add({ fill: 'red', x: 10, y: 10, width: 9, height: 9 }).get();
    window.picture = stage.snapshot();
    return x;
  });
  expect(x).toBe(10);
  release();
  expect(await page.evaluate(async () => pixel(await picture, 10, 10))).toEqual([0, 255, 0, 255]);
});

test('a slow format holds its load alone, which can be aborted', async ({ page, parts }) => {
  await open(page, { preload: 'none' });
  const release = parts.hold('images');
  const seen = await page.evaluate(async () => {
    const aborter = new AbortController();
    const grid = { frameWidth: 2, frameHeight: 2 };
    const aborted = failure(() => stage.loadGrid('/sheet.png', { ...grid, signal: aborter.signal }));
    window.loading = stage.loadGrid('/sheet.png', grid);
    await new Promise((resolve) => setTimeout(resolve));
    stage.add({ fill: 'red', width: 9, height: 9 });
    const color = pixel(await stage.snapshot(), 4, 4);
    aborter.abort();
    return [color, (await aborted).code];
  });
  expect(seen).toEqual([RED, 'aborted']);
  release();
  expect(await page.evaluate(async () => (await loading).frame(0).width)).toBe(2);
});

test('a feature that fails skips its commands alone, with one error, and the next use tries again', async ({
  page,
  parts,
}) => {
  await open(page, { preload: 'none' });
  parts.failing.add('defaults');
  const failed = await page.evaluate(async () => {
    window.ship = stage.add({ fill: 'red', width: 9, height: 9 });
    const lost = [stage.add({ text: 'a' }), stage.add({ text: 'b' }), stage.addBatch(2)];
    ship.set({ text: 'c', x: 50 }).set({ y: 1 });
    const { code } = await failure(() => ship.run(st.spring({ x: 5 })));
    const { x, y, text } = await ship.get();
    return [code, errors, lost.map(({ destroyed }) => destroyed), { x, y, text }];
  });
  expect(failed).toEqual(['load-failed', ['load-failed'], [true, true, true], { x: 0, y: 1, text: null }]);

  parts.failing.clear();
  expect(await page.evaluate(async () => [(await ship.set({ text: 'c' }).get()).text, errors])).toEqual([
    'c',
    ['load-failed'],
  ]);
});

test('a browser that remembers a failed URL is given another at the next use', async ({ page, server }) => {
  const asked = [];
  server.routes.set('/dist/parts/debug.js', ({ url }, response) => {
    asked.push(url);
    if (!url.includes('?')) return response.writeHead(503).end();
    return response
      .setHeader('content-type', 'text/javascript')
      .end(readFileSync(join(repoRoot, 'dist/parts/debug.js')));
  });
  await open(page, {});
  const dump = () => page.evaluate(() => failure(() => stage.dump()));
  expect([(await dump()).code, asked.length]).toEqual(['load-failed', 1]);
  expect(await dump()).toBeNull();
  server.routes.clear();
});

for (const name of ['core', 'defaults', 'canvas2d']) {
  test(`without the part "${name}" createStage rejects, leaves the canvas usable, and can be tried again`, async ({
    page,
    parts,
  }) => {
    const attempt = () =>
      page.evaluate(() => {
        const canvas =
          document.querySelector('canvas') ?? document.body.appendChild(document.createElement('canvas'));
        return failure(() => st.createStage(canvas, { renderer: 'canvas2d' }));
      });
    parts.failing.add(name);
    expect(await attempt()).toMatchObject({ code: 'load-failed', message: expect.stringContaining(name) });
    expect(await attempt()).toMatchObject({ code: 'load-failed' });
    parts.failing.clear();
    expect(await attempt()).toBeNull();
  });
}

test('a server that never answers fails the command in the end, and the rest go on', async ({
  page,
  parts,
}) => {
  await page.clock.install();
  await open(page, { preload: 'none' });
  parts.hold('debug');
  await page.evaluate(() => {
    window.outcomes = Promise.all([() => stage.dump(), () => stage.stats()].map(failure));
  });
  await expect.poll(() => parts.asked).toContain('debug');
  await page.clock.fastForward(60_000);
  expect(await page.evaluate(() => outcomes)).toMatchObject([{ code: 'load-failed' }, null]);
});

test('a stage that is destroyed while it waits settles every call', async ({ page, parts }) => {
  await open(page, { preload: 'none' });
  parts.hold('defaults');
  await page.evaluate(() => {
    window.outcome = failure(() => stage.add({ text: 'Hi' }).get());
  });
  await expect.poll(() => parts.asked).toContain('defaults');
  expect(await page.evaluate(() => stage.destroy().then(() => outcome))).toMatchObject({ code: 'destroyed' });
});

test("after preload: 'all', everything works offline, further stages too", async ({ page, context }) => {
  await open(page, { preload: 'all' });
  await context.setOffline(true);
  expect(await page.evaluate(useWhatNeedsNoAwait)).toEqual(TOOK_EFFECT);
  const seen = await page.evaluate(async () => {
    const colors = [];
    for (const renderer of ['webgl2', 'software', 'canvas2d']) {
      const stage = await makeStage({ renderer, preload: 'none' });
      const grid = await stage.loadGrid(imageData(8, 4, [255, 0, 0, 255]), { frameWidth: 4, frameHeight: 4 });
      stage.add({ image: grid.frame(1) });
      colors.push([pixel(await stage.snapshot(), 1, 1), await stage.dump()]);
    }
    return colors;
  });
  expect(seen).toEqual(Array(3).fill([RED, 'Sprite image="1" width=4 height=4']));
});

test('a shared worker takes what a later stage preloads', async ({ page, parts }) => {
  await open(page, { share: true, preload: 'none', renderer: 'canvas2d' });
  await open(page, { share: true, preload: ['debug'], renderer: 'software' });
  expect(parts.asked.sort()).toEqual(['canvas2d', 'core', 'debug', 'defaults', 'images', 'software']);
  expect(page.workers()).toHaveLength(1);
});

for (const [name, policy, complete] of [
  ['that refuses a blob as a script', "script-src 'self'; worker-src blob:", true],
  [
    'that allows one',
    "script-src 'self' blob:; require-trusted-types-for 'script'; trusted-types spritethread",
    false,
  ],
]) {
  test(`features arrive under a policy ${name}`, async ({ page, parts, server }) => {
    server.routes.set('/strict', (_, response) =>
      response
        .writeHead(200, { 'content-security-policy': policy, 'content-type': 'text/html' })
        .end('<!doctype html><script type="module" src="/test/browser/support/page.js"></script>'),
    );
    await page.goto(`${server.origin}/strict`);
    await open(page, { preload: 'none', renderer: 'canvas2d' });
    expect(parts.asked).toHaveLength(complete ? PARTS.length : 2);
    expect(await page.evaluate(useWhatNeedsNoAwait)).toEqual(TOOK_EFFECT);
    await expect.poll(() => page.workers().length).toBe(1);
  });
}

test('a part of another build, as after a deployment, is refused and not run', async ({ page, parts }) => {
  await open(page, {});
  parts.edit = (text) => text.replace(/\+[\da-f]{8}/, '+00000000');
  expect(await page.evaluate(() => failure(() => stage.dump()))).toMatchObject({
    code: 'load-failed',
    message: expect.stringContaining('+00000000'),
  });
});
