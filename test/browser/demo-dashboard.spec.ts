import { expect, pixelsOf, test } from './support/demo';

test.use({ viewport: { width: 1100, height: 800 } });

const CREAM = [0xff, 0xf6, 0xe5];
const landings = async (page) => Number((await page.textContent('#landings')).replaceAll(',', ''));

/** Where a port of the 1000×620 map is in the picture when all of that fits, as fractions. */
async function placeOf(page, x, y) {
  const { width, height } = await page.locator('#stage').boundingBox();
  const zoom = Math.min(width / 1000, height / 620);
  return { x: 0.5 + ((x - 500) * zoom) / width, y: 0.5 + ((y - 310) * zoom) / height };
}

/** Weft is the port furthest to the right, and a cream disc. */
async function showsWholeMap(page) {
  const weft = await placeOf(page, 870, 400);
  return (
    (await pixelsOf(page, CREAM)).filter(({ x, y }) => Math.hypot(x - weft.x, y - weft.y) < 0.01).length > 12
  );
}

test.beforeEach(async ({ page }) => {
  await page.goto('#dashboard');
  await expect(page.locator('#picked')).toHaveText('None');
});

test('the feed reaches the scene while the page is blocked', async ({ page }) => {
  const scene = page.workers().find((worker) => worker.url().startsWith('blob:'));
  await scene.evaluate(() => {
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, 'data');
    globalThis.heard = [];
    Object.defineProperty(MessageEvent.prototype, 'data', {
      get() {
        heard.push(Date.now());
        return get.call(this);
      },
    });
  });
  const before = await landings(page);
  const [from, to] = await page.evaluate(() => {
    const from = Date.now();
    while (Date.now() < from + 3000);
    return [from, Date.now()];
  });
  const heard = await scene.evaluate('heard');
  expect(heard.some((time) => time > from + 1000 && time < to)).toBe(true);
  await expect.poll(() => landings(page)).toBeGreaterThan(before);
});

test('a flight is picked by keyboard, and many by a box', async ({ page }) => {
  await expect(page.getByRole('option').first()).toBeAttached();
  await page.locator('#stage canvas').focus();
  for (const key of ['Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(page.locator('#picked')).toContainText('ST 101 to');
  await expect(page.getByRole('option', { selected: true })).toHaveAccessibleName(/^ST 101 to/);

  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  await page.keyboard.down('Shift');
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + width - 12, y + height - 12, { steps: 3 });
  await page.mouse.up();
  await expect(page.locator('#picked')).toHaveText('300 flights');
});

test('the whole map comes back after a zoom, and after a phone has turned', async ({ page }) => {
  await expect.poll(() => showsWholeMap(page)).toBe(true);
  await page.locator('#stage').hover();
  await page.mouse.wheel(0, -500);
  await expect.poll(() => showsWholeMap(page)).toBe(false);
  await page.click('#whole');
  await expect.poll(() => showsWholeMap(page)).toBe(true);
  for (const size of [
    { width: 390, height: 720 },
    { width: 844, height: 340 },
  ]) {
    await page.setViewportSize(size);
    await expect.poll(() => showsWholeMap(page)).toBe(true);
  }
});
