import { expect, test } from './support/fixtures';
import { fingersOn, heard, open, tapAt } from './support/input';

/** Presses at (20, 20), and releases `distance` to the right. */
async function slip(page, distance) {
  await page.mouse.move(20, 20);
  await page.mouse.down();
  await page.mouse.move(20 + distance, 20, { steps: 3 });
  await page.mouse.up();
  return heard(page);
}

const withButton = (page, options, types, props = {}) =>
  open(page, options, ([types, props]) => hear(add('a', { width: 100, height: 100, ...props }), types), [
    types,
    props,
  ]);

test('a double click follows its second click, with the same fields, and bubbles', async ({ page }) => {
  await open(page, {}, () => {
    const a = add('a', { x: 10, width: 50, height: 50 });
    hear(a, ['click']);
    hear(stage, ['dblclick']);
    a.on('dblclick', ({ localX, pointerType }) => log.push(`${localX} ${pointerType}`));
  });
  await page.mouse.dblclick(25, 10);
  expect(await heard(page)).toEqual(['a click a', 'a click a', '15 mouse', 'stage dblclick a']);
  await page.mouse.dblclick(150, 10);
  expect(await heard(page)).toEqual(['stage dblclick']);
});

test('a listener for dblclick alone hears it, but not of a second press that is pulled away', async ({
  page,
}) => {
  await withButton(page, {}, ['dblclick']);
  await page.mouse.dblclick(20, 20);
  expect(await heard(page)).toEqual(['a dblclick a']);
  await page.mouse.click(20, 20);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.move(60, 20);
  await page.mouse.up({ clickCount: 2 });
  expect(await heard(page)).toEqual([]);
});

test('two taps that are near in time and place are one double click', async ({ page }) => {
  await withButton(page, { capture: { touch: true } }, ['dblclick']);
  await tapAt(page, [20, 20, 0], [20, 20, 400], [80, 20, 500]);
  expect(await heard(page)).toEqual([]);
  await tapAt(page, [20, 80, 600], [30, 80, 700], [30, 80, 800]);
  await page.dispatchEvent('canvas', 'dblclick');
  expect(await heard(page)).toEqual(['a dblclick a']);
});

for (const contextMenu of [false, true]) {
  test(`a right click is a contextmenu, and the browser ${contextMenu ? 'gives up' : 'keeps'} its menu`, async ({
    page,
  }) => {
    await withButton(page, { capture: { contextMenu } }, ['click', 'contextmenu'], { x: 10 });
    await page.evaluate(() => {
      addEventListener('contextmenu', (event) => log.push(`prevented ${event.defaultPrevented}`));
      stage.on('contextmenu', ({ localX, button }) => log.push(`${localX} ${button}`));
    });
    await page.mouse.click(25, 10, { button: 'right' });
    expect(await heard(page)).toEqual([`prevented ${contextMenu}`, 'a contextmenu a', '15 2']);
  });
}

test('a long press that asks for a menu is no click, if anyone listens for menus', async ({ page }) => {
  await withButton(page, {}, ['click']);
  const fingers = await fingersOn(page);
  const pressLong = async () => {
    await fingers('touchStart', [20, 20]);
    await page.dispatchEvent('canvas', 'contextmenu', { clientX: 20, clientY: 20 });
    await fingers('touchEnd');
    return heard(page);
  };
  expect(await pressLong()).toEqual(['a click a']);
  await page.evaluate(() => hear(sprites.a, ['contextmenu']));
  expect(await pressLong()).toEqual(['a contextmenu a']);
});

test('a listener for a DOM event that is never raised gets a warning', async ({ page }) => {
  const warning = page.waitForEvent('console', (message) => message.type() === 'warning');
  await withButton(page, {}, ['landed', 'mousedown']);
  expect((await warning).text()).toContain('no "mousedown"');
});

for (const [clickTolerance, longest] of [
  [undefined, 4],
  [0, 0],
  [12, 12],
]) {
  test(`with a clickTolerance of ${clickTolerance}, a click may slip ${longest} px, and more is a drag`, async ({
    page,
  }) => {
    await withButton(page, { clickTolerance }, ['click', 'dragstart'], { draggable: true });
    expect(await slip(page, longest)).toEqual(['a click a']);
    expect(await slip(page, longest + 1)).toEqual(['a dragstart a']);
  });
}

test('with an endless clickTolerance, a press clicks unless it ends elsewhere or drags', async ({ page }) => {
  await withButton(page, { clickTolerance: Infinity }, ['click', 'dragstart']);
  expect(await slip(page, 70)).toEqual(['a click a']);
  expect(await slip(page, 90)).toEqual([]);
  await page.evaluate(() => void sprites.a.set({ draggable: true }));
  expect(await slip(page, 4)).toEqual(['a click a']);
  expect(await slip(page, 5)).toEqual(['a dragstart a']);
});

test('a clickTolerance that is no distance is refused', async ({ page }) => {
  const errors = await page.evaluate(() =>
    Promise.all([-1, NaN, '4'].map((clickTolerance) => failure(() => makeStage({ clickTolerance })))),
  );
  for (const error of errors)
    expect(error).toMatchObject({ code: 'invalid-value', message: expect.stringContaining('0 or more') });
});

test('a press under pointer lock is heard', async ({ page }) => {
  await withButton(page, {}, ['pointerdown', 'pointerup', 'click']);
  await page.mouse.move(20, 20);
  await page.evaluate(() => stage.canvas.requestPointerLock());
  await page.mouse.down();
  await page.mouse.up();
  expect(await heard(page)).toEqual(['a pointerdown a', 'a pointerup a', 'a click a']);
});

test.describe("the browser's own drag", () => {
  const DRAG = ['dragstart', 'dragend', 'pointercancel'];
  const surround = (page, html) =>
    page.evaluate((html) => {
      const container = stage.canvas.parentElement;
      document.body.insertAdjacentHTML('beforeend', html);
      document.querySelector('#around').prepend(container);
      addEventListener('dragend', () => log.push('native drag'));
    }, html);

  for (const [what, html] of [
    ['a selection', '<div id=around>Some text</div>'],
    ['a link', '<a id=around href=/ style="display:block">Some text</a>'],
  ]) {
    test(`of ${what} does not take a sprite's over`, async ({ page }) => {
      await withButton(page, {}, DRAG, { draggable: true });
      await surround(page, `<p style="position:absolute;top:300px">Before</p>${html}`);
      if (what === 'a selection') await page.keyboard.press('ControlOrMeta+a');
      await page.mouse.move(20, 20);
      await page.mouse.down();
      // The browser drags a selection only if the press has lasted a while.
      await page.waitForTimeout(200);
      await page.mouse.move(80, 20, { steps: 6 });
      await page.mouse.up();
      expect(await heard(page)).toEqual(['a dragstart a', 'a dragend a']);
      expect((await page.evaluate(() => sprites.a.get())).x).toBeCloseTo(60);
    });
  }

  test('of a card still begins on a stage that has nothing to drag', async ({ page }) => {
    await withButton(page, {}, ['click']);
    await surround(page, '<div id=around draggable=true></div>');
    expect(await slip(page, 60)).toEqual(['native drag']);
  });

  test('selects no text, from a drag or a double click', async ({ page }) => {
    await withButton(page, {}, DRAG, { draggable: true });
    await surround(page, '<div id=around>Some text<p>More text</p></div>');
    await page.mouse.dblclick(20, 20);
    await page.mouse.down();
    await page.mouse.move(40, 260, { steps: 6 });
    await page.mouse.up();
    expect(await page.evaluate(() => getSelection().toString())).toBe('');
  });
});
