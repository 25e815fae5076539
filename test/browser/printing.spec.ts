import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { expect, RENDERERS, test } from './support/fixtures';
import { frames } from './support/screenshot';

const SIDE = 100;
const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];

/** The colours at x = 10 and x = 60 of the stage's picture as it is printed. Chromium embeds it as deflated RGB. */
async function printed(page) {
  const pdf = await page.pdf();
  const image = /\/Subtype \/Image[^>]*\/Length (\d+)>> stream\n/.exec(pdf.toString('latin1'));
  if (!image) return null;
  const start = image.index + image[0].length;
  const pixels = inflateSync(pdf.subarray(start, start + Number(image[1])));
  return [10, 60].map((x) => [...pixels.subarray((10 * SIDE + x) * 3, (10 * SIDE + x + 1) * 3)]);
}

/** Starts `stage` far down the page, and once it knows that it is out of view, adds a red `square`. */
async function openBelowTheFold(page, options) {
  await page.evaluate(async (options) => {
    document.body.style.paddingTop = '3000px';
    window.stage = await makeStage({ autoStart: true, background: 'blue', ...options });
  }, options);
  await frames(page);
  await page.evaluate(() => {
    window.square = stage.add({ shape: 'rect', width: 20, height: 20, fill: 'red' });
  });
}

for (const renderer of RENDERERS) {
  test(`a stage that has never been in view prints its latest picture, with ${renderer}`, async ({
    page,
  }) => {
    await openBelowTheFold(page, { renderer });
    await expect.poll(() => printed(page)).toEqual([RED, BLUE]);
    await page.evaluate(() => void square.set({ x: 50 }));
    await expect.poll(() => printed(page)).toEqual([BLUE, RED]);
  });
}

test('a stage that runs out of view, and never comes to rest, prints its sprites', async ({ page }) => {
  await openBelowTheFold(page, { whenHidden: 'run' });
  await page.evaluate(() => void square.run(st.repeat(st.tween({ x: 1 }, 1000))));
  await expect.poll(() => printed(page)).toEqual([RED, BLUE]);
});

test('an image that arrives late is printed, from a stage that only print shows', async ({
  page,
  server,
}) => {
  const image = new PNG({ width: 20, height: 20 });
  for (let at = 0; at < image.data.length; at += 4) image.data.set([...RED, 255], at);
  const asked = new Promise((resolve) =>
    server.routes.set('/late.png', (_request, response) => resolve(response)),
  );
  await page.addStyleTag({ content: '@media screen { div { display: none } }' });
  await openBelowTheFold(page, {});
  await page.evaluate(() => void stage.add({ image: '/late.png', x: 50 }));
  await expect.poll(() => printed(page)).toEqual([RED, BLUE]);
  (await asked).end(PNG.sync.write(image));
  await expect.poll(() => printed(page)).toEqual([RED, RED]);
});
