import { expect, test } from './support/fixtures';
import { frames } from './support/screenshot';

/** Starts `stage`, where `ship` moves for ever at one pixel in a millisecond. */
function fly(page, options = {}) {
  return page.evaluate(async (options) => {
    window.stage = await makeStage({ autoStart: true, renderer: 'canvas2d', ...options });
    window.ship = stage.add({ image: await stage.loadImage(imageData(8, 8, [255, 0, 0, 255])) });
    window.run = ship.run(st.repeat(st.sequence(st.tween({ x: 90 }, 90), st.tween({ x: 0 }, 90))));
  }, options);
}

/** The ticks and draws in a third of a second, once whatever has just changed has reached the worker. */
async function work(page) {
  await frames(page);
  return page.evaluate(async () => {
    await stage.flush();
    const before = await stage.stats();
    await new Promise((resolve) => setTimeout(resolve, 330));
    const after = await stage.stats();
    return { ticked: after.ticks > before.ticks, drew: after.draws > before.draws };
  });
}

const BUSY = { ticked: true, drew: true };
const ASLEEP = { ticked: false, drew: false };

const scrollTo = (page, y) =>
  page.evaluate((y) => {
    document.body.style.height = '9000px';
    window.scrollTo(0, y);
  }, y);

// A headless browser has no tabs to hide, so this stands in for the property and its event.
const hideTab = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

const WAYS_TO_HIDE = {
  'scrolled out of view': (page, hidden) => scrollTo(page, hidden ? 3000 : 0),
  'in a hidden tab': hideTab,
  'under display: none': (page, hidden) =>
    page.evaluate((hidden) => stage.canvas.parentNode.toggleAttribute('hidden', hidden), hidden),
  'out of the document': (page, hidden) =>
    page.evaluate((hidden) => {
      const container = stage.canvas.parentNode;
      hidden ? container.remove() : document.body.append(container);
    }, hidden),
};

for (const [how, hide] of Object.entries(WAYS_TO_HIDE)) {
  test(`a stage ${how} neither ticks nor draws, and still answers`, async ({ page }) => {
    await fly(page);
    await expect.poll(() => work(page)).toEqual(BUSY);
    await hide(page, true);
    await expect.poll(() => work(page)).toEqual(ASLEEP);
    const answers = await page.evaluate(async () => {
      ship.set({ y: 50 });
      const { x, y } = await ship.get();
      return [y, pixel(await stage.snapshot(), Math.round(x) + 4, 54)];
    });
    expect(answers).toEqual([50, [255, 0, 0, 255]]);
    expect(await work(page)).toEqual(ASLEEP);
    await hide(page, false);
    await expect.poll(() => work(page)).toEqual(BUSY);
  });
}

test("whenHidden: 'run' keeps time out of view, without drawing", async ({ page }) => {
  await fly(page, { whenHidden: 'run' });
  await scrollTo(page, 3000);
  await expect.poll(() => work(page)).toEqual({ ticked: true, drew: false });
  expect(await page.evaluate(() => stage.add().run(st.wait(50)))).toBe('finished');
});

test('an idle stage neither ticks nor draws, and its worker asks for no frames or timers', async ({
  page,
}) => {
  await fly(page);
  await expect.poll(() => work(page)).toEqual(BUSY);
  await page.workers()[0].evaluate(() => {
    self.wakings = 0;
    const request = requestAnimationFrame;
    self.requestAnimationFrame = (callback) => ++self.wakings && request(callback);
    const now = performance.now.bind(performance);
    performance.now = () => ++self.wakings && now();
  });
  const wakings = () =>
    page.workers()[0].evaluate(async () => {
      self.wakings = 0;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return self.wakings;
    });
  await expect.poll(wakings).toBeGreaterThan(0);
  await page.evaluate(() => run.cancel());
  await expect.poll(() => work(page)).toEqual(ASLEEP);
  await expect.poll(wakings).toBe(0);
});

test('a stage animates although the page blocks before its observers have run', async ({ page }) => {
  await page.evaluate(() => {
    IntersectionObserver.prototype.observe = ResizeObserver.prototype.observe = () => {};
  });
  await fly(page);
  await expect.poll(() => work(page)).toEqual(BUSY);
});

test.describe('reduced motion', () => {
  const hourLongTween = (page) =>
    page.evaluate(async () => {
      const sprite = stage.add();
      const run = sprite.run(st.tween({ x: 70 }, 3_600_000));
      const result = await Promise.race([run, sprite.run(st.wait(300)).then(() => 'running')]);
      return [result, (await sprite.get()).x === 70];
    });

  test('ends finite runs, holds endless ones, and follows the preference as it changes', async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await fly(page);
    expect(await hourLongTween(page)).toEqual(['finished', true]);
    await expect.poll(() => work(page)).toEqual(ASLEEP);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await expect.poll(() => work(page)).toEqual(BUSY);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await expect.poll(() => work(page)).toEqual(ASLEEP);
  });

  test('can be overridden either way', async ({ page }) => {
    await fly(page, { reducedMotion: 'reduce' });
    expect(await hourLongTween(page)).toEqual(['finished', true]);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await fly(page, { reducedMotion: 'ignore' });
    expect(await hourLongTween(page)).toEqual(['running', false]);
  });
});

test('the canvas has a role and a label, and keeps those that the page gave it', async ({ page }) => {
  await page.evaluate(async () => {
    document.body.innerHTML = '<canvas role="application" aria-label="A game"></canvas>';
    await st.createStage(document.body.firstChild, { share: true });
    await makeStage({ share: true, label: '<b>Ships</b>' });
    await makeStage({ share: true });
  });
  await expect(page.getByRole('application', { name: 'A game' })).toHaveCount(1);
  await expect(page.getByRole('img', { name: '<b>Ships</b>' })).toHaveCount(1);
  await expect(page.getByRole('img', { name: 'Animation' })).toHaveCount(1);
});
