import { expect, test } from './support/fixtures';
import { screenshot } from './support/screenshot';

/** A 200×100 stage in `frame`, in a pane that scrolls, with `tag` pinned to a red dot. */
function pinUp(page, options, where = 'body') {
  return page.evaluate(
    async ([options, where]) => {
      document.body.innerHTML = `
        <div id="pane" style="margin: 30px; height: 400px; overflow: auto">
          <div id="frame" style="margin: 40px 40px 900px; width: 300px; height: 240px"></div>
        </div>
        <div id="aside" style="transform: rotate(20deg) scale(1.5); margin-left: 90px; width: 50px"></div>`;
      const stage = await st.createStage(frame, { width: 200, height: 100, autoStart: false, ...options });
      const dot = stage.add({ x: 120, y: 30, shape: 'rect', fill: 'red', width: 6, height: 6 });
      dot.set({ anchorX: 0.5, anchorY: 0.5 });
      const tag = document.querySelector(where).appendChild(document.createElement('p'));
      tag.style.cssText = 'width: 40px; height: 20px; padding: 3px';
      tag.innerHTML = '<i style="position: absolute; left: 0; top: 0"></i>';
      Object.assign(window, { stage, dot, tag, unpin: stage.pin(tag, dot) });
      await stage.flush();
    },
    [options, where],
  );
}

const cornerOf = (page) =>
  page.evaluate(() => {
    const { x, y } = tag.firstChild.getBoundingClientRect();
    return { x, y };
  });

/** How far the tag's corner is from the middle of the red on the screen. */
async function miss(page) {
  const colorAt = await screenshot(page);
  const sum = { x: 0, y: 0, count: 0 };
  for (let y = 0; y < 480; y++) {
    for (let x = 0; x < 500; x++) {
      if (colorAt(x, y)[1] > 128 || colorAt(x, y)[0] < 200) continue;
      sum.x += x + 0.5;
      sum.y += y + 0.5;
      sum.count++;
    }
  }
  const { x, y } = await cornerOf(page);
  return Math.hypot(x - sum.x / sum.count, y - sum.y / sum.count);
}

const expectOnDot = (page) => expect.poll(() => miss(page)).toBeLessThan(1);

test.use({ viewport: { width: 500, height: 480 } });

for (const [fit, x, y] of [
  ['none', 190, 100],
  ['contain', 250, 160],
  ['cover', 268, 142],
  ['fill', 250, 142],
]) {
  test(`under fit: ${fit}, a pin is in place after one flush, where toClient says`, async ({ page }) => {
    await pinUp(page, { fit });
    const points = [await cornerOf(page), await page.evaluate(() => stage.toClient(120, 30))];
    for (const point of points) expect(point).toEqual({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });
  });
}

for (const where of ['body', '#frame', '#aside']) {
  test(`an element in ${where} stays on its sprite through all that moves either`, async ({ page }) => {
    await pinUp(page, { fit: 'contain' }, where);
    for (const change of [
      () => pane.scrollTo(0, 35),
      () => Object.assign(frame.style, { width: '240px', height: '300px' }) && 0,
      () => Object.assign(frame.style, { transform: 'rotate(90deg) scale(0.9)', marginLeft: '99px' }) && 0,
      () => stage.camera.set({ zoom: 1.5, rotation: 0.4 }) && stage.flush(),
    ]) {
      await page.evaluate(change);
      await expectOnDot(page);
    }
  });
}

test('a popover stays on its sprite, although its ancestors are transformed and it is not', async ({
  page,
}) => {
  await pinUp(page, {}, '#aside');
  await page.evaluate(() => {
    aside.style.transform = 'rotate(150deg)';
    Object.assign(tag, { popover: 'manual' }).showPopover();
    tag.style.border = '0';
    return stage.flush();
  });
  await expect.poll(() => cornerOf(page)).toEqual({ x: expect.closeTo(190, 1), y: expect.closeTo(100, 1) });
});

test("an element's own transform moves it from the anchor", async ({ page }) => {
  await pinUp(page, {});
  await page.evaluate(() => {
    tag.style.transform = 'translate(-50%, -100%)';
    dot.set({ x: 100 });
    return stage.flush();
  });
  expect(await cornerOf(page)).toEqual({ x: expect.closeTo(170 - 23, 1), y: expect.closeTo(100 - 26, 1) });
});

test('an element hides with its sprite, takes one pin at a time, and is given back as it was', async ({
  page,
}) => {
  await pinUp(page, {});
  const seen = await page.evaluate(async () => {
    const seen = [];
    const other = stage.add({ x: 10, y: 10 });
    let unpinOther = () => {};
    for (const change of [
      () => dot.set({ visible: false }),
      () => dot.set({ visible: true }),
      () => dot.set({ x: 5000 }),
      () => dot.set({ x: 5 }),
      () => dot.destroy(),
      () => (unpinOther = stage.pin(tag, other)),
      () => unpin(),
    ]) {
      change();
      await stage.flush();
      seen.push(getComputedStyle(tag).visibility === 'visible' && Math.round(tag.getBoundingClientRect().x));
    }
    unpinOther();
    return [...seen, tag.style.cssText, document.documentElement.scrollWidth];
  });
  expect(seen).toEqual([
    false,
    190,
    false,
    75,
    false,
    80,
    80,
    'width: 40px; height: 20px; padding: 3px;',
    500,
  ]);
});
