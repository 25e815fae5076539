import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { COLORS, serveNothing, serveSheet } from './support/color-sheet.mjs';
import { expect, test } from './support/fixtures';
import { screenshot } from './support/screenshot';
import { repoRoot } from './support/server.mjs';

const options = { width: 80, height: 20, renderer: 'canvas2d' };
let app = '';

test.beforeAll(() => {
  app = buildSync({
    entryPoints: [join(repoRoot, 'test/browser/support/react-app.js')],
    bundle: true,
    write: false,
    define: { 'process.env.NODE_ENV': '"development"' },
  }).outputFiles[0].text;
});

test.beforeEach(async ({ page, server }) => {
  serveSheet(server);
  await page.evaluate(() => {
    window.hot = {};
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
      supportsFiber: true,
      inject: (renderer) => Object.assign(hot, { renderer }) && 1,
      onCommitFiberRoot: (_, root) => Object.assign(hot, { root }),
    };
  });
  await page.addScriptTag({ content: app });
});

const render = (page, ...args) => page.evaluate((args) => window.render(...args), args);

/** The sprite is on the screen, once, and these are the fates of all the stages so far. */
async function expectScene(page, destroyed) {
  await expect
    .poll(() => page.evaluate(() => seen.stages.map((stage) => stage.destroyed)))
    .toEqual(destroyed);
  await expect.poll(async () => (await screenshot(page))(30, 5)).toEqual(COLORS[1]);
  expect(await page.evaluate(async () => (await seen.stages.at(-1).stats()).sprites)).toBe(1);
  await expect(page.locator('canvas')).toHaveCount(1);
  await expect.poll(() => page.workers().length).toBe(1);
  expect(await page.evaluate(() => seen.errors)).toEqual([]);
}

for (const tag of ['div', 'canvas']) {
  test(`one stage on a ${tag} survives StrictMode and new renders, and ends at unmount`, async ({ page }) => {
    await render(page, { options, tag });
    await expectScene(page, [false]);
    await render(page, { options, tag });
    await expectScene(page, [false]);
    await render(page, null);
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test(`one stage on a ${tag} survives a hot reload`, async ({ page }) => {
    // Under StrictMode, React does not run effects again for a reload, which would leave nothing to survive.
    await render(page, { options, tag }, { strict: false });
    await expectScene(page, [false]);
    await page.evaluate(() => reload());
    await expect.poll(() => page.evaluate(() => seen.effects)).toBe(2);
    await expectScene(page, [false]);
  });
}

test('a new option or a new element makes a new stage, and a move in the DOM does not', async ({ page }) => {
  await render(page, { options });
  await expectScene(page, [false]);
  await page.evaluate(() => document.body.prepend(document.querySelector('main')));
  await expectScene(page, [false]);
  await render(page, { options: { ...options, width: 90 } });
  await expectScene(page, [true, false]);
  await render(page, { options: { ...options, width: 90 }, tag: 'section' });
  await expectScene(page, [true, true, false]);
});

test('a new background or label keeps the stage, and mending a bad one starts it', async ({ page }) => {
  await render(page, { options: { ...options, background: 'nonsense' } });
  await expect(page.locator('p')).toHaveText('invalid-value');
  await page.evaluate(() => seen.errors.splice(0));
  for (const [more, color, label] of [
    [{ background: 'blue', label: 'Sea' }, [0, 0, 255, 255], 'Sea'],
    [{ background: 'lime', label: 'Land' }, [0, 255, 0, 255], 'Land'],
    [{}, [0, 0, 0, 0], 'Animation'],
  ]) {
    await render(page, { options: { ...options, height: 60, ...more } });
    await expectScene(page, [false]);
    await expect(page.locator('canvas')).toHaveAttribute('aria-label', label);
    expect(await page.evaluate(async () => pixel(await seen.stages[0].snapshot(), 5, 55))).toEqual(color);
  }
  await render(page, { options: { ...options, height: 60, background: 'nonsense' } });
  await expect.poll(() => page.evaluate(() => seen.errors.splice(0))).toEqual(['invalid-value']);
  await expectScene(page, [false]);
});

test('<sprite-stage> keeps its stage through a new background or label', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    await import('/dist/element.js');
    const stages = new Set();
    const seen = [];
    for (const props of [{ background: 'blue', label: 'Sea' }, { background: 'lime' }, { label: 'Air' }]) {
      const stage = await renderElement({ width: 10, height: 10, ...props }).ready;
      seen.push([stages.add(stage).size, stage.canvas.ariaLabel, pixel(await stage.snapshot(), 5, 5)]);
    }
    return seen;
  });
  expect(seen).toEqual([
    [1, 'Sea', [0, 0, 255, 255]],
    [1, 'Animation', [0, 255, 0, 255]],
    [1, 'Air', [0, 0, 0, 0]],
  ]);
});

test('a hidden Activity ends the stage, and showing it makes another', async ({ page }) => {
  await render(page, { options });
  await expectScene(page, [false]);
  await render(page, { options }, { mode: 'hidden' });
  await expect.poll(() => page.workers()).toEqual([]);
  await render(page, { options });
  await expectScene(page, [true, false]);
});

test('unmounting while the stage starts leaves nothing and reports nothing', async ({ page }) => {
  await page.evaluate(async (options) => {
    // This worker never answers.
    window.started = [];
    render({ options: { ...options, worker: () => started[started.push(workerWith(() => {})()) - 1] } });
  }, options);
  await expect.poll(() => page.workers().length).toBe(1);
  await render(page, null);
  await expect.poll(() => page.workers()).toEqual([]);
  expect(await page.evaluate(() => [started.length, seen])).toEqual([
    1,
    { stages: [], errors: [], effects: 0 },
  ]);
  await expect(page.locator('canvas')).toHaveCount(0);
});

test('unmounting while an image loads settles the load', async ({ page, server }) => {
  const asked = serveNothing(server, '/slow.png');
  await render(page, { options, url: '/slow.png' });
  await asked;
  await render(page, null);
  await expect.poll(() => page.evaluate(() => seen.errors)).toEqual(['load destroyed']);
  await expect.poll(() => page.workers()).toEqual([]);
});

test('a stage that cannot start, or is lost, gives its error', async ({ page }) => {
  await render(page, { options: { width: -1 } });
  await expect(page.locator('p')).toHaveText('invalid-value');
  await page.evaluate(() => seen.errors.splice(0));
  await render(page, { options });
  await expectScene(page, [false]);
  await expect(page.locator('p')).toHaveCount(0);
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close(), 50));
  await expect(page.locator('p')).toHaveText('worker-failed');
});

for (const [instead, attempts] of [
  ['img', 1],
  // Another element with the `ref` is another place to try.
  ['section', 2],
]) {
  test(`an error that replaces the container with <${instead}> stays, until an option changes`, async ({
    page,
  }) => {
    await page.evaluate(
      (props) => render({ ...props, options: { worker: () => new Worker('/no-such-worker.js') } }),
      { instead },
    );
    await expect.poll(() => page.evaluate(() => seen.errors.length)).toBeGreaterThanOrEqual(attempts);
    // Long enough for several more attempts, however slow the machine.
    await page.evaluate(async () => {
      for (let i = 0; i < 5; i++) await failure(() => makeStage({ worker: () => new Worker('/none.js') }));
      for (const div of document.querySelectorAll('body > div')) div.remove();
    });
    expect(await page.evaluate(() => seen.errors.splice(0))).toEqual(Array(attempts).fill('worker-failed'));
    await expect(page.locator(instead)).toHaveAttribute('title', 'worker-failed');
    await render(page, { options, instead });
    await expectScene(page, [false]);
  });
}

test('a lost stage that gives way to a still is not started again', async ({ page }) => {
  await render(page, { options, instead: 'img' });
  await expectScene(page, [false]);
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close(), 50));
  await expect(page.locator('img')).toHaveAttribute('title', 'worker-failed');
  expect(await page.evaluate(() => seen.stages.length)).toBe(1);
});

test('<sprite-stage> takes options and loop={false} from React, and keeps its stage over renders', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    await import('/dist/element.js');
    const start = workerWith(({ serve }) => serve());
    const show = (more, loop) =>
      renderElement({
        src: '/sheet.json',
        animation: 'walk',
        fps: 10,
        loop,
        options: { autoStart: false, worker: () => start(), ...more },
      });
    const element = show({}, false);
    // A render while the art loads brings another function, and must not bring another worker.
    await null;
    show({}, false);
    const stage = await element.ready;
    const once = element.run.duration;
    const stopped = await failure(() => stage.step(1));
    const kept = (await show({}, 3).ready) === stage;
    const thrice = element.run.duration;
    const changed = (await show({ sampling: 'nearest' }, undefined).ready) !== stage;
    const endless = element.run.duration === Infinity;
    return { once, stopped, kept, thrice, changed, endless, attributes: element.getAttributeNames() };
  });
  expect(seen).toEqual({
    once: 200,
    stopped: null,
    kept: true,
    thrice: 600,
    changed: true,
    endless: true,
    attributes: ['src', 'animation', 'fps'],
  });
});

test('a render that an error causes does not start <sprite-stage> again', async ({ page }) => {
  const errors = await page.evaluate(async () => {
    await import('/dist/element.js');
    const show = () => renderElement({ options: { width: -1 } });
    let errors = 0;
    show().addEventListener('error', (event) => {
      event.preventDefault();
      if (++errors < 9) show();
    });
    await new Promise((resolve) => setTimeout(resolve));
    return errors;
  });
  expect(errors).toBe(1);
});
