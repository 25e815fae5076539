import { PNG } from 'pngjs';
import { expect, RENDERERS, test } from './support/fixtures';
import { BLUE, box, colorAt, everywhere, expectPicture, layers, RED, WHITE } from './support/pictures';

const decode = (base64) => PNG.sync.read(Buffer.from(base64, 'base64'));

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    window.encode = (blob) =>
      new Promise((resolve) => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result.split(',')[1]);
        reader.readAsDataURL(blob);
      });
  }),
);

for (const renderer of RENDERERS) {
  test(`the stage is drawn afresh at any scale, and then shows what it did: ${renderer}`, async ({
    page,
  }) => {
    const { file, same } = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, width: 110, height: 4, background: 'white' });
      stage.add({ x: 0.25, y: 1, width: 105, height: 1.5, fill: 'red' });
      stage.add({ x: 100, cache: true }).add({ shape: 'M0 0H5V4H0Z', fill: 'blue' });
      const before = await stage.snapshot();
      const file = await encode(await stage.toBlob({ scale: 20 }));
      const after = await stage.snapshot();
      return { file, same: after.width === 110 && after.data.every((value, i) => value === before.data[i]) };
    }, renderer);
    const picture = decode(file);
    expect([picture.width, picture.height, same]).toEqual([2200, 80, true]);
    expectPicture(
      picture,
      layers([everywhere, WHITE], [box(5, 20, 2100, 30), RED], [box(2000, 0, 100, 80), BLUE]),
    );
  });

  test(`one sprite comes upright, with its descendants and nothing else: ${renderer}`, async ({ page }) => {
    const file = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, background: 'white' });
      stage.add({ width: 100, height: 100, fill: 'lime' });
      const holder = stage.add({ x: 900, alpha: 0.5 });
      const sprite = holder.add({ rotation: 1, scaleX: 3, width: 20, height: 10, anchorX: 0.5, fill: 'red' });
      sprite.add({ x: 10, y: 10, width: 5, height: 5, fill: 'blue' });
      return encode(await stage.toBlob({ sprite, scale: 2 }));
    }, renderer);
    const picture = decode(file);
    expect([picture.width, picture.height]).toEqual([50, 30]);
    expectPicture(picture, layers([box(0, 0, 40, 20), RED], [box(40, 20, 10, 10), BLUE]));
  });
}

test('an SVG is as sharp as the scale asks', async ({ page }) => {
  const file = await page.evaluate(async () => {
    const stage = await makeStage({ width: 10, height: 10 });
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"><path d="M0 0h5.5v10H0z"/></svg>';
    stage.add({ image: await stage.loadImage(new Blob([svg], { type: 'image/svg+xml' })) });
    return encode(await stage.toBlob({ scale: 8 }));
  });
  expect([43, 44].map((x) => colorAt(decode(file), x, 40)[3])).toEqual([255, 0]);
});

test('toBlob writes other types, and says what it cannot do', async ({ page }) => {
  const { type, codes } = await page.evaluate(async () => {
    const stage = await makeStage();
    const removed = stage.add({ width: 5, height: 5 });
    removed.remove();
    const bad = [
      { scale: 0 },
      { scale: 1000 },
      { type: 'image/tiff' },
      { sprite: removed },
      { sprite: stage.add() },
      2,
    ];
    const failures = await Promise.all(bad.map((options) => failure(() => stage.toBlob(options))));
    const { type } = await stage.toBlob({ type: 'image/jpeg', quality: 0.5 });
    return { type, codes: failures.map((each) => each?.code) };
  });
  expect(type).toBe('image/jpeg');
  expect(codes).toEqual([
    'invalid-value',
    'limit-exceeded',
    'unsupported',
    'not-on-stage',
    'invalid-value',
    'invalid-value',
  ]);
});

test('it is the scene as the call finds it, without what debug draws', async ({ page }) => {
  const files = await page.evaluate(async () => {
    const stage = await makeStage();
    stage.debug({ stats: true, bounds: true });
    await stage.dump();
    const sprite = stage.add({ width: 10, height: 10, fill: 'red' });
    const blobs = [0, 30].map((x) => sprite.set({ x }) && stage.toBlob());
    blobs.push(sprite.set({ scaleX: 0 }) && stage.toBlob({ sprite }));
    sprite.destroy();
    return Promise.all((await Promise.all(blobs)).map(encode));
  });
  for (const [i, x] of [0, 30, 0].entries())
    expectPicture(decode(files[i]), layers([box(x, 0, 10, 10), RED]));
});

test('of a batch it is what lies on the stage', async ({ page }) => {
  const file = await page.evaluate(async () => {
    const stage = await makeStage();
    const image = await stage.loadImage(imageData(10, 10, [255, 0, 0, 255]));
    return encode(await stage.toBlob({ sprite: stage.addBatch(2, { image, x: [0, 50] }) }));
  });
  expectPicture(decode(file), layers([box(0, 0, 10, 10), RED], [box(50, 0, 10, 10), RED]));
});
