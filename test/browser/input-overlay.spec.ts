import { expect, test } from './support/fixtures';
import { fingersOn, heard, open, tapAt } from './support/input';

test.beforeEach(({ page }) =>
  open(page, { overlay: true }, () => {
    Object.assign(stage.canvas.parentElement.style, { position: 'fixed', left: 0, top: 0, zIndex: 1 });
    window.button = (name, css) => {
      const element = document.body.appendChild(document.createElement('button'));
      element.style.cssText = `position: fixed; left: 0; top: 0; ${css}`;
      for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click'])
        element.addEventListener(type, () => log.push(`${name} ${type}`));
    };
    button('page', 'width: 200px; height: 200px');
    hear(add('pet', { x: 20, y: 20, width: 40, height: 40, draggable: true }), ['click']);
    add('snow', { width: 200, height: 200, pointerEvents: false });
    add('view', { x: 150, width: 10, height: 10, clip: true }).add({ width: 50, height: 200 });
  }),
);

const PAGE_CLICK = ['page pointerdown', 'page mousedown', 'page click'];

test('the mouse reaches the page wherever there is no sprite', async ({ page }) => {
  await page.mouse.click(30, 30);
  expect(await heard(page)).toEqual(['pet click pet']);
  await page.mouse.click(170, 100);
  expect(await heard(page)).toEqual(PAGE_CLICK);
});

test('a sprite that comes and goes under a still mouse takes it and gives it back', async ({ page }) => {
  await page.mouse.move(110, 30);
  for (const [x, expected] of [
    [100, ['pet click pet']],
    [0, PAGE_CLICK],
  ]) {
    await page.evaluate((x) => void sprites.pet.set({ x }), x);
    await heard(page);
    await page.mouse.down();
    await page.mouse.up();
    expect(await heard(page)).toEqual(expected);
  }
});

test('a drag goes on beyond the bounds last reported', async ({ page }) => {
  await page.mouse.move(30, 30);
  await page.mouse.down();
  await page.mouse.move(110, 150);
  await page.mouse.up();
  expect(await heard(page)).toEqual([]);
  expect(await page.evaluate(() => sprites.pet.get())).toMatchObject({
    x: expect.closeTo(100),
    y: expect.closeTo(140),
  });
});

test('a tap goes to the sprite or to the page, never to both', async ({ page }) => {
  const fingers = await fingersOn(page);
  const tap = async (x, y) => {
    await fingers('touchStart', [x, y]);
    await fingers('touchEnd');
  };
  await tap(30, 30);
  expect(await heard(page)).toEqual(['pet click pet']);
  await tap(100, 150);
  await page.waitForFunction(() => log.includes('page click'));
  expect(await heard(page)).toEqual(['page pointerdown', 'page touchstart', 'page mousedown', 'page click']);
  await tap(30, 30);
  expect(await heard(page)).toEqual(['pet click pet']);
});

test('what the page lays over a sprite keeps its clicks', async ({ page }) => {
  await page.evaluate(() => button('dialog', 'width: 100px; height: 100px; z-index: 2'));
  await page.mouse.click(30, 30);
  expect(await heard(page)).toEqual(['dialog pointerdown', 'dialog mousedown', 'dialog click']);
});

test('a destroyed overlay leaves its container as it was', async ({ page }) => {
  const left = await page.evaluate(async () => {
    const container = stage.canvas.parentElement;
    const before = container.style.pointerEvents;
    await stage.destroy();
    return [before, container.style.pointerEvents];
  });
  expect(left).toEqual(['none', '']);
});

test('a double click and a right click go to the sprite or to the page', async ({ page }) => {
  await page.evaluate(() => {
    hear(stage, ['dblclick', 'contextmenu']);
    for (const type of ['dblclick', 'contextmenu'])
      document.querySelector('button').addEventListener(type, () => log.push(`page ${type}`));
  });
  const gestures = async (x, y) => {
    await page.mouse.dblclick(x, y);
    await page.mouse.click(x, y, { button: 'right' });
    return (await heard(page)).filter((line) => /dblclick|contextmenu/.test(line));
  };
  expect(await gestures(30, 30)).toEqual(['stage dblclick pet', 'stage contextmenu pet']);
  expect(await gestures(170, 100)).toEqual(['page dblclick', 'page contextmenu']);
});

test('a pointer that the page has locked is left to the page', async ({ page }) => {
  await page.mouse.move(30, 30);
  await page.evaluate(() => document.querySelector('button').requestPointerLock());
  await page.mouse.down();
  await page.mouse.up();
  expect(await heard(page)).toEqual(PAGE_CLICK);
});

test('a batch takes the pointer only where it has an item', async ({ page }) => {
  await page.evaluate(() => {
    const batch = stage.addBatch(1, { shape: 'rect', width: 15, height: 15, fill: 'red', x: [100] });
    batch.on('click', () => log.push('item'));
  });
  await heard(page);
  await page.mouse.click(105, 5);
  expect(await heard(page)).toEqual(['item']);
  await page.mouse.click(5, 5);
  expect(await heard(page)).toEqual(PAGE_CLICK);
});

test("a finger's double tap on a sprite is the sprite's alone", async ({ page }) => {
  await page.evaluate(() => {
    hear(sprites.pet, ['dblclick']);
    addEventListener('dblclick', () => log.push('page dblclick'));
  });
  await tapAt(page, [30, 30, 0], [30, 30, 100]);
  expect(await heard(page)).toEqual(['pet click pet', 'pet click pet', 'pet dblclick pet']);
});
