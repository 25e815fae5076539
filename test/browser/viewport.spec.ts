import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { fingersOn, heard, open } from './support/input';

/** A page that can scroll, with a sprite to click and one to drag. */
function setUp(controls) {
  document.body.style.height = '3000px';
  hear(add('button', { x: 20, y: 20, width: 30, height: 30 }), ['click']);
  add('handle', { x: 150, y: 150, width: 30, height: 30, draggable: true });
  stage.camera.set({ controls });
  window.addEventListener('wheel', (event) => log.push(`wheel ${event.defaultPrevented}`));
}

const cameraOf = (page) =>
  page.evaluate(async () => {
    await stage.flush();
    const { x, y, zoom } = await stage.camera.get();
    return [x, y, zoom].map((value) => +value.toFixed(3));
  });

async function drag(page, from, to, release = true) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  if (release) await page.mouse.up();
}

test('a drag pans unless it holds a draggable sprite, and only a still press clicks', async ({ page }) => {
  await open(page, { clickTolerance: Infinity }, setUp, true);
  await drag(page, [160, 160], [120, 160]);
  await drag(page, [30, 30], [32, 30]);
  expect(await cameraOf(page)).toEqual([100, 100, 1]);
  expect(await page.evaluate(async () => (await sprites.handle.get()).x)).toBe(110);
  expect(await heard(page)).toEqual(['button click button']);
  await drag(page, [30, 30], [330, 50], false);
  await expect(page.locator('canvas')).toHaveCSS('cursor', 'grabbing');
  await page.mouse.up();
  expect(await cameraOf(page)).toEqual([-200, 80, 1]);
  expect(await heard(page)).toEqual([]);
});

test('a flick coasts as far as the times of its events say', async ({ page }) => {
  await open(page, { autoStart: true }, setUp, true);
  const session = await page.context().newCDPSession(page);
  const began = Date.now() / 1000;
  for (const [i, type] of ['mousePressed', 'mouseMoved', 'mouseMoved', 'mouseReleased'].entries()) {
    const step = Math.min(i, 2);
    const fields = { x: 80 + 20 * step, y: 100, button: 'left', buttons: i < 3 ? 1 : 0, clickCount: 1 };
    await session.send('Input.dispatchMouseEvent', { type, ...fields, timestamp: began + step * 0.02 });
  }
  // 40 by hand, and 250 more at a unit in each millisecond, as nearly as the page's clock tells.
  await expect.poll(async () => Math.abs((await cameraOf(page))[0] + 190)).toBeLessThan(4);
});

for (const [controls, plain, withCtrl] of [
  [{ pan: true }, false, false],
  [{ wheel: true }, true, false],
  [{ pinch: true }, false, true],
]) {
  test(`${JSON.stringify(controls)} takes from the page only the wheel that it uses`, async ({ page }) => {
    await open(page, {}, setUp, controls);
    const turn = (ctrlKey) =>
      page.evaluate((ctrlKey) => {
        const init = { deltaY: -20, clientX: 100, clientY: 100, ctrlKey, bubbles: true, cancelable: true };
        return !stage.canvas.dispatchEvent(new WheelEvent('wheel', init));
      }, ctrlKey);
    expect([await turn(false), (await cameraOf(page))[2] > 1]).toEqual([plain, plain]);
    expect([await turn(true), (await cameraOf(page))[2] > 1.2]).toEqual([withCtrl, withCtrl]);
  });
}

test('the wheel zooms about the pointer, and scrolls the page again once the controls go', async ({
  page,
}) => {
  await open(page, {}, setUp, true);
  await page.mouse.move(40, 60);
  await page.mouse.wheel(0, 360);
  await expect.poll(() => cameraOf(page)).toEqual([160, 140, 0.5]);
  expect(await heard(page)).toEqual(['wheel true']);
  await page.evaluate(() => stage.camera.set({ controls: null }) && stage.flush());
  await expect(page.locator('canvas')).not.toHaveAttribute('tabindex');
  await expect(page.locator('canvas')).toHaveCSS('touch-action', 'auto');
  await page.mouse.wheel(0, 50);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(50);
  expect(await cameraOf(page)).toEqual([160, 140, 0.5]);
});

for (const pan of [true, false]) {
  test(`real fingers pinch, and one finger ${pan ? 'pans' : 'scrolls the page'}`, async ({ page }) => {
    const touch = await fingersOn(page);
    await open(page, {}, setUp, { pinch: true, pan });
    await page.screenshot();
    await touch('touchStart', [30, 30], [70, 30]);
    await touch('touchMove', [20, 30], [80, 30]);
    await touch('touchMove', [10, 30], [90, 30]);
    await touch('touchEnd');
    await expect.poll(async () => (await cameraOf(page))[2]).toBe(2);
    const before = await cameraOf(page);
    if (pan) expect(before).toEqual([75, 65, 2]);
    await touch('touchStart', [120, 150]);
    for (const y of [120, 90, 50]) await touch('touchMove', [120, y]);
    await touch('touchEnd');
    await expect.poll(() => page.evaluate(() => scrollY > 0)).toBe(!pan);
    await expect.poll(() => cameraOf(page)).toEqual(pan ? [75, 115, 2] : before);
    expect(await heard(page)).toEqual([]);
  });
}

test('keys steer only while the canvas has the focus', async ({ page }) => {
  await open(page, {}, setUp, true);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Tab');
  for (const key of ['ArrowDown', '+', '+', 'Shift+ArrowLeft']) await page.keyboard.press(key);
  expect(await cameraOf(page)).toEqual([62.5, 125, 2]);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

for (const renderer of RENDERERS) {
  test(`a box is drawn, selects and goes, over a background that changes, by ${renderer}`, async ({
    page,
  }) => {
    await open(page, { renderer, background: 'black' }, setUp, { select: true, selectColor: 'red' });
    const colorAt = (x, y) => page.evaluate(async ([x, y]) => pixel(await stage.snapshot(), x, y), [x, y]);
    await page.evaluate(() => {
      stage.set({ background: 'white' });
      stage.on('boxselect', ({ x, y, width, height, hits }) =>
        log.push([x, y, width, height, ...hits.map(({ target }) => names.get(target))]),
      );
    });
    await drag(page, [100, 120], [40, 40], false);
    expectColor(await colorAt(70, 80), [255, 204, 204, 255]);
    expectColor(await colorAt(40, 80), [255, 0, 0, 255]);
    expectColor(await colorAt(39, 80), [255, 255, 255, 255]);
    await page.mouse.up();
    expect(await heard(page)).toEqual([[40, 40, 60, 80, 'button']]);
    expectColor(await colorAt(70, 80), [255, 255, 255, 255]);
    await page.evaluate(() => stage.set({ background: null }));
    expectColor(await colorAt(70, 80), [0, 0, 0, 0]);
  });
}

test('limits hold in the picture as the stage is resized, and fit ends on its sprites', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const container = document.body.appendChild(document.createElement('div'));
    container.style.cssText = 'width: 100px; height: 100px';
    const stage = await st.createStage(container, { autoStart: false, background: 'black' });
    const world = stage.add({ shape: 'rect', fill: 'lime', width: 400, height: 400 });
    stage.camera.set({ limits: await stage.boundsOf(world), x: 9000, y: -50 });
    await stage.flush();
    container.style.width = '300px';
    while (stage.width < 300) await new Promise(requestAnimationFrame);
    const corner = pixel(await stage.snapshot(), 299, 0);
    const { x, y } = await stage.camera.get();
    const mark = stage.add({ x: 200, y: 200, width: 10, height: 20 });
    const run = stage.camera.run(st.fit([mark], 100, { padding: 10 }));
    await stage.step(100);
    return [corner, x, y, await run, await mark.toStage(0, 0)];
  });
  expect(result).toEqual([[0, 255, 0, 255], 250, 50, 'finished', { x: 130, y: 10 }]);
});

test('a worker of its own has the same verbs', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const worker = workerWith(({ Sprite, serve }) => {
      class Probe extends Sprite {
        look() {
          this.stage.set({ background: 'blue' });
          return this.stage.pickAll(this.stage.boundsOf(this))[0].target === this;
        }
      }
      serve({ Probe });
    });
    const stage = await makeStage({ worker });
    const found = await stage.spawn('Probe', { width: 5, height: 5 }).call('look');
    return [found, pixel(await stage.snapshot(), 50, 50)];
  });
  expect(result).toEqual([true, [0, 0, 255, 255]]);
});

test('bad input is named, and changes nothing', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const stage = await makeStage({ label: 'Map' });
    const foreign = (await makeStage()).add();
    const element = document.createElement('p');
    const errors = [];
    for (const attempt of [
      () => stage.boundsOf(foreign),
      () => stage.pin(element, foreign),
      () => stage.camera.run(st.fit([foreign])),
      () => stage.pin(null, stage.add()),
      () => stage.boundsOf({}),
      () => stage.pickAll({ x: 0, y: 0, width: 'wide', height: 1 }),
      () => stage.set({ label: 'Chart', background: 'bleu' }),
      () => stage.set({ lable: 'Chart' }),
    ])
      errors.push(await failure(attempt));
    stage.on('error', (error) => errors.push(error));
    stage.camera.set({ x: 1, controls: { zoom: [3, 1] } });
    const { x } = await stage.camera.get();
    const labels = [stage.canvas.ariaLabel];
    for (const label of ['Chart', undefined, null])
      labels.push(stage.set({ label }) ?? stage.canvas.ariaLabel);
    return { errors: errors.map(({ code, message }) => `${code} ${message}`), x, labels };
  });
  const named = [
    /^foreign-handle/,
    /^foreign-handle/,
    /^foreign-handle/,
    /What to pin/,
    /a sprite/i,
    /width.*"wide"/,
  ];
  expect(result).toEqual({
    errors: [...named, /background.*"bleu"/, /Did you mean "label"/, /\[3, 1\]/].map(expect.stringMatching),
    x: 50,
    labels: ['Map', 'Chart', 'Chart', 'Animation'],
  });
});
