import { carrierX, expect, test } from './support/demo';

const SCENES = {
  race: 'Two threads',
  shooter: 'Shooter',
  level: 'Level',
  slots: 'Slots',
  dashboard: 'Dashboard',
  stress: 'Stress test',
  viewer: 'Your art',
};
const UPRIGHT = { width: 390, height: 720 };
const SIDEWAYS = { width: 844, height: 340 };

/** Waits until the scene has filled in its readouts. */
async function visit(page, scene) {
  await page.goto(`#${scene}`);
  await expect(page.locator(`a[href="#${scene}"]`)).toHaveAttribute('aria-current', 'page');
  await expect(page.locator('#stage canvas')).toHaveCount(1);
  await expect(page.locator('dd:text-is("–"), #loading:not(:empty)')).toHaveCount(0);
}

/** Those of these elements that are partly outside the window, cut by their box, or under something else. */
function obscured(page, selector) {
  return page.$$eval(selector, (elements) =>
    elements
      .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const { clientWidth, clientHeight } = document.documentElement;
        const onTop = (x) => element.contains(document.elementFromPoint(x, (top + bottom) / 2));
        const inside = left >= 0 && top >= 0 && right <= clientWidth && bottom <= clientHeight;
        const whole = element.scrollWidth <= element.clientWidth + 1;
        return !(inside && whole && [left + 2, (left + right) / 2, right - 2].every(onTop));
      })
      .map((element) => element.outerHTML.slice(0, 80)),
  );
}

test.use({ hasTouch: true, isMobile: true });

for (const [width, height] of [
  [390, 720],
  [320, 640],
  [844, 340],
  [667, 320],
  [1366, 657],
]) {
  test(`at ${width}×${height} every tab, picture, control and readout is in view`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.goto('');
    // As wide a face as any system has.
    await page.addStyleTag({ content: 'body { font-family: Verdana, "DejaVu Sans", sans-serif }' });
    for (const scene of Object.keys(SCENES)) {
      await visit(page, scene);
      const parts = 'nav a, #block, .screen, .controls :is(label, select, button, dd, p)';
      expect(await obscured(page, parts), scene).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), scene).toBe(width);
    }
    const words = await page.locator('.when-free').boundingBox();
    expect(words.height).toBeLessThan(25);
  });
}

test('the longest readouts do not widen a 320 px page', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await visit(page, 'shooter');
  await expect(page.locator('#weapons')).toHaveText('Spores, cannons');
  expect(await obscured(page, 'dd, #restart')).toEqual([]);

  await visit(page, 'stress');
  const width = await page.evaluate(() => {
    document.getElementById('drawn').textContent = '200,000';
    document.getElementById('busy').textContent = '1234.5 ms';
    return document.documentElement.scrollWidth;
  });
  expect(width).toBe(320);
});

test('after each turn the same game fills its picture, and the carrier reaches the edge', async ({
  page,
}) => {
  await page.setViewportSize(UPRIGHT);
  await visit(page, 'shooter');
  const [worker] = page.workers();
  const session = await page.context().newCDPSession(page);
  for (const size of [SIDEWAYS, UPRIGHT]) {
    await page.setViewportSize(size);
    expect(await obscured(page, '.screen')).toEqual([]);
    const { x, y, width, height } = await page.locator('#stage').boundingBox();
    const touchPoints = [{ x: x + 0.98 * width, y: y + 0.9 * height }];
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await expect.poll(() => carrierX(page)).toBeGreaterThan(0.85);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  expect(page.workers()).toEqual([worker]);
});

test('each scene has its own title, and each slider speaks its value', async ({ page }) => {
  for (const [scene, title] of Object.entries(SCENES)) {
    await page.goto(`#${scene}`);
    await expect(page).toHaveTitle(`${title} · spritethread`);
  }
  for (const [scene, name, initial, value, words] of [
    ['race', "Length of the page's tasks", '60 ms', '10', '10 ms'],
    ['stress', 'Sprites', '5,000', '1', '1,000'],
  ]) {
    await page.goto(`#${scene}`);
    const slider = page.getByRole('slider', { name, exact: true });
    await expect(slider).toHaveAttribute('aria-valuetext', initial);
    await slider.fill(value);
    await expect(slider).toHaveAttribute('aria-valuetext', words);
  }
});
