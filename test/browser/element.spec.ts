import { COLORS, serveNothing, serveSheet } from './support/color-sheet.mjs';
import { expect, needsCorpus, test } from './support/fixtures';
import { screenshot } from './support/screenshot';

const [RED, GREEN, BLUE, YELLOW] = COLORS;
const WHITE = [255, 255, 255];
let requests = [];

test.beforeEach(async ({ page, server }) => {
  requests = serveSheet(server);
  await page.evaluate(async () => {
    window.events = [];
    for (const type of ['ready', 'error']) {
      document.addEventListener(type, (event) => events.push(event.error?.code ?? type), true);
    }
  });
});

/** The markup is there first, as on a page whose script comes last. */
function mount(page, html) {
  return page.evaluate(async (html) => {
    document.body.innerHTML = `<div style="display:flex;align-items:start">${html}</div><main></main>`;
    await import('/dist/element.js');
    window.it = document.querySelector('sprite-stage');
  }, html);
}

const shows = (page, x, y, color) => expect.poll(async () => (await screenshot(page))(x, y)).toEqual(color);

/** The colour at the centre after each of these steps. */
function costumes(page, steps) {
  return page.evaluate(async (steps) => {
    const stage = await it.ready;
    const seen = [];
    for (const ms of steps) {
      await stage.step(ms);
      seen.push(pixel(await stage.snapshot(), 10, 5).slice(0, 3));
    }
    return seen;
  }, steps);
}

test('it plays an animation from attributes alone, at the size of its frames', async ({ page }) => {
  await mount(page, '<sprite-stage src="/sheet.json" animation="walk" fps="2" label="Hero"></sprite-stage>');
  await shows(page, 10, 5, GREEN);
  await shows(page, 10, 5, RED);
  expect(await page.getByRole('img', { name: 'Hero' }).boundingBox()).toMatchObject({
    width: 20,
    height: 10,
  });
  expect(await page.evaluate(() => events)).toEqual(['ready']);
});

test('CSS scales it, and many of them share a worker and a download', async ({ page }) => {
  const still =
    '<sprite-stage src="/sheet.json" frame="jump1" style="width:100px;height:100px"></sprite-stage>';
  await mount(page, still.repeat(5));
  await shows(page, 450, 50, BLUE);
  const at = await screenshot(page);
  expect([at(50, 24), at(50, 26), at(50, 73), at(50, 75)]).toEqual([WHITE, BLUE, BLUE, WHITE]);
  expect(page.workers()).toHaveLength(1);
  expect(requests).toEqual(['/sheet.json', '/sheet.png']);
});

test('attributes choose the frames and the pace, and changing them keeps the stage', async ({ page }) => {
  await page.evaluate(async () => {
    // Options that are set before the element is defined must survive its upgrade.
    window.it = Object.assign(document.createElement('sprite-stage'), { options: { autoStart: false } });
    window.set = (attributes) => {
      for (const [name, value] of Object.entries(attributes)) {
        value === null ? it.removeAttribute(name) : it.setAttribute(name, value);
      }
    };
    set({ src: '/sheet.json', animation: 'walk', fps: 10 });
    document.body.append(it);
    await import('/dist/element.js');
  });
  const change = (attributes) => page.evaluate((attributes) => set(attributes), attributes);
  expect(await costumes(page, [50, 100, 100])).toEqual([RED, GREEN, RED]);
  await change({ animation: 'jump', loop: 'false' });
  expect(await costumes(page, [50, 100, 100])).toEqual([BLUE, YELLOW, YELLOW]);
  await change({ src: '/sheet.png', 'frame-width': 20, 'frame-height': 10, animation: null, speed: 2 });
  expect(await costumes(page, [25, 50])).toEqual([RED, GREEN]);
  await change({ paused: '' });
  expect(await costumes(page, [50])).toEqual([GREEN]);
  await change({ paused: null });
  expect(await costumes(page, [50, 50])).toEqual([BLUE, YELLOW]);
  expect(await page.evaluate(() => events)).toEqual(['ready']);
});

test('it plays a real GIF and a real Aseprite tag', async ({ page }) => {
  needsCorpus();
  await mount(
    page,
    `<sprite-stage src="/corpus/gif/excalibur/stoplight.gif"></sprite-stage>
     <sprite-stage src="/corpus/aseprite/beetle-hash/beetle.json" animation="Loop"></sprite-stage>`,
  );
  const changes = await page.evaluate(() =>
    Promise.all(
      [...document.querySelectorAll('sprite-stage')].map(async (element) => {
        await element.ready;
        const names = new Set();
        await new Promise((resolve) =>
          element.sprite.watch(['image'], ({ image }) => names.add(image.name).size > 1 && resolve()),
        );
        return names.size;
      }),
    ),
  );
  expect(changes.map((count) => count > 1)).toEqual([true, true]);
});

test('without a sheet it is a stage to script, which survives a move and a reload of its module', async ({
  page,
}) => {
  await mount(page, '<sprite-stage background="blue" style="width:70px;height:40px"></sprite-stage>');
  const seen = await page.evaluate(async () => {
    const stage = await it.ready;
    it.remove();
    document.querySelector('main').append(it);
    await import('/dist/element.js?again');
    return [(await it.ready) === stage, stage.destroyed, stage.width, stage.height, events];
  });
  expect(seen).toEqual([true, false, 70, 40, ['ready']]);
  await shows(page, 69, 39, BLUE);
});

test('out of the document it ends its worker, and back in it starts again', async ({ page }) => {
  await mount(page, '<sprite-stage src="/sheet.json" frame="jump2"></sprite-stage>');
  await shows(page, 10, 5, YELLOW);
  await page.evaluate(() => it.remove());
  await expect.poll(() => page.workers()).toEqual([]);
  expect(await page.evaluate(() => it.stage)).toBeNull();
  await page.evaluate(() => document.body.prepend(it));
  await shows(page, 10, 5, YELLOW);
});

test('removed while it loads, it rejects `ready` and leaves nothing', async ({ page, server }) => {
  const asked = serveNothing(server, '/slow.json');
  await mount(page, '<sprite-stage src="/slow.json"></sprite-stage>');
  await asked;
  const seen = await page.evaluate(async () => {
    const { ready } = it;
    it.remove();
    return [(await failure(() => ready)).code, events];
  });
  expect(seen).toEqual(['aborted', []]);
  await expect.poll(() => page.workers()).toEqual([]);
});

test('a sheet that is replaced while it loads gives way to the new one', async ({ page, server }) => {
  const asked = serveNothing(server, '/slow.json');
  await mount(page, '<sprite-stage src="/slow.json" frame="walk2"></sprite-stage>');
  await asked;
  const seen = await page.evaluate(async () => {
    const { ready } = it;
    it.setAttribute('src', '/sheet.json');
    return [(await ready) === it.stage, events];
  });
  expect(seen).toEqual([true, ['ready']]);
  await shows(page, 10, 5, GREEN);
});

for (const [attribute, bad, good, code] of [
  ['src', '/missing.json', '/sheet.json', 'load-failed'],
  ['animation', 'wlak', 'walk', 'unknown-animation'],
  ['width', 'wide', '20', 'invalid-value'],
  ['fps', '-1', '2', 'invalid-action'],
]) {
  test(`a bad ${attribute} shows the element's children, until it is corrected`, async ({ page }) => {
    await mount(page, `<sprite-stage ${attribute}="${bad}" src="/sheet.json"><p>Still</p></sprite-stage>`);
    await expect(page.getByText('Still')).toBeVisible();
    expect(await page.evaluate(async () => [(await failure(() => it.ready)).code, events])).toEqual([
      code,
      [code],
    ]);
    await page.evaluate((args) => it.setAttribute(...args), [attribute, good]);
    await expect(page.getByRole('img')).toBeVisible();
    await expect(page.getByText('Still')).toBeHidden();
  });
}

test('a worker that is lost shows the children too', async ({ page }) => {
  await mount(page, '<sprite-stage src="/sheet.json"><p>Still</p></sprite-stage>');
  await page.evaluate(async () => void (await it.ready));
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close(), 50));
  await expect(page.getByText('Still')).toBeVisible();
  expect(await page.evaluate(() => [it.stage, events])).toEqual([null, ['ready', 'worker-failed']]);
});

test('"false", as React 18 writes it, turns paused and ping-pong off', async ({ page }) => {
  await mount(
    page,
    '<sprite-stage src="/sheet.json" fps="10" loop="false" paused="false" ping-pong="false"></sprite-stage>',
  );
  const seen = await page.evaluate(async () => {
    await it.ready;
    return [it.run.duration, (await it.sprite.get()).paused, it.loop];
  });
  expect(seen).toEqual([400, false, false]);
});

test('it keeps its styles in another document', async ({ page }) => {
  await mount(page, '<sprite-stage></sprite-stage><iframe></iframe>');
  const display = await page.evaluate(() => {
    const { contentWindow } = document.querySelector('iframe');
    contentWindow.document.body.append(it);
    return contentWindow.getComputedStyle(it).display;
  });
  expect(display).toBe('block');
});
