import { expect, holdWorkers, test } from './support/demo';

test.use({ viewport: { width: 390, height: 500 } });

const FIGURES = '#drawn, #fps, #busy, #using';

test('a renderer that fails leaves no figures, and the next brings them back', async ({ page }) => {
  await page.context().route('**/worker-*.js', async (route) => {
    const noWebgl = `{
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (type, options) {
        return type === 'webgl2' ? null : getContext.call(this, type, options);
      };
    }`;
    const response = await route.fetch();
    await route.fulfill({ response, body: noWebgl + (await response.text()) });
  });
  await page.goto('#stress');
  await expect(page.locator('#busy')).toContainText('ms');
  await page.selectOption('#renderer', 'webgl2');
  await expect(page.locator('#failure')).toContainText(/webgl2/i);
  expect(await page.locator(FIGURES).allTextContents()).toEqual(['–', '–', '–', '–']);
  await expect(page.locator('#failure')).toBeInViewport({ ratio: 0.99 });
  await page.selectOption('#renderer', 'canvas2d');
  await expect(page.locator('#using')).toHaveText('canvas2d');
});

test('the stress test says when its work leaves the drawing out', async ({ page }) => {
  await page.goto('#stress');
  await page.locator('#count').fill('0');
  for (const [renderer, words] of [
    ['webgl2', /leaves out .*WebGL2/],
    ['canvas2d', /leaves out .*Canvas2D/],
    ['software', /all of the drawing/],
  ]) {
    await page.selectOption('#renderer', renderer);
    await expect(page.locator('#using')).toHaveText(renderer);
    expect(await page.textContent('.controls')).toMatch(words);
  }
});

test('a stress test that is out of view gives no rate', async ({ page }) => {
  await page.goto('#stress');
  await expect(page.locator('#busy')).toContainText('ms');
  await page.locator('footer').scrollIntoViewIfNeeded();
  await expect(page.locator('#busy')).toHaveText('–');
  expect(await page.textContent('#fps')).toBe('–');
});

/** Records the plot's captions, and can move the thread's clock on. */
function spyOnPlot() {
  const { prototype } = globalThis.CanvasRenderingContext2D ?? OffscreenCanvasRenderingContext2D;
  const { fillText } = prototype;
  const now = performance.now.bind(performance);
  Object.assign(globalThis, { longest: [], skipped: 0 });
  performance.now = () => now() + skipped;
  prototype.fillText = function (text, ...place) {
    longest.push(Number(/\d+/.exec(text)));
    fillText.call(this, text, ...place);
  };
}

const HOUR = 3_600_000;

test('time out of view or in a hidden tab is no slow frame on either thread', async ({ page }) => {
  await page.goto('#race');
  await page.locator('#load').fill('0');
  await expect.poll(() => page.workers().length).toBe(1);
  const [worker] = page.workers();
  await worker.evaluate(spyOnPlot);
  await page.evaluate(spyOnPlot);
  const plotted = (thread) => thread.evaluate(() => longest.length);
  async function expectNoHour(thread) {
    const from = await plotted(thread);
    await expect.poll(() => plotted(thread)).toBeGreaterThan(from + 3);
    expect(await thread.evaluate(() => Math.max(...longest))).toBeLessThan(HOUR / 2);
  }
  await expectNoHour(worker);

  await page.locator('footer').scrollIntoViewIfNeeded();
  await expect
    .poll(async () => {
      const before = await plotted(worker);
      await page.waitForTimeout(500);
      return (await plotted(worker)) - before;
    })
    .toBe(0);
  await worker.evaluate((ms) => Object.assign(globalThis, { skipped: ms }) && null, HOUR);
  await page.locator('header').scrollIntoViewIfNeeded();
  await expectNoHour(worker);

  await page.evaluate((ms) => {
    globalThis.skipped = ms;
    document.dispatchEvent(new Event('visibilitychange'));
  }, HOUR);
  await expectNoHour(page);
});

test('a slider that is moved during start-up is labelled and obeyed', async ({ page }) => {
  const release = await holdWorkers(page);
  await page.goto('#race');
  await page.locator('#load').fill('20');
  expect(await page.textContent('#amount')).toBe('20 ms');
  await page.goto('#stress');
  await page.locator('#count').fill('1');
  expect(await page.textContent('#amount')).toBe('1,000');
  release();
  await expect(page.locator('#drawn')).toHaveText('1,000');
});
