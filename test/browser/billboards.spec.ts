import { expect, RENDERERS, test } from './support/fixtures';
import { BLUE, box, expectPicture, layers, pictures, RED } from './support/pictures';

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    for (const cache of [false, true]) {
      test(`billboards stand upright and part under a zoom, in a group with cache ${cache}`, async ({
        page,
      }) => {
        const [crowded, parted, turned] = await pictures(
          page,
          { renderer },
          async ({ stage, red, blue, shoot, data: cache }) => {
            const world = stage.add({ cache });
            world.add({ image: red, x: 50, y: 50, billboard: { offsetY: -5, priority: 1 } });
            world.add({ image: blue, x: 55, y: 50, billboard: { offsetY: -5, priority: 2 } });
            await shoot();
            stage.camera.set({ zoom: 4 });
            await shoot();
            stage.camera.set({ rotation: Math.PI / 2 });
          },
          cache,
        );
        expectPicture(crowded, layers([box(55, 45, 10, 10), BLUE]));
        expectPicture(parted, layers([box(50, 45, 10, 10), RED], [box(70, 45, 10, 10), BLUE]));
        expectPicture(turned, layers([box(50, 45, 10, 10), RED], [box(50, 25, 10, 10), BLUE]));
      });
    }

    test('a label under a turned and zoomed camera is as sharp as a plain text', async ({ page }) => {
      const [plain, standing] = await pictures(page, { renderer }, async ({ stage, shoot }) => {
        const label = stage.add({ text: 'Quay 7', x: 50, y: 50, anchorX: 0.5, fill: 'black' });
        await shoot();
        label.set({ billboard: {} });
        stage.camera.set({ zoom: 3.7, rotation: 0.9 });
      });
      expect(plain.data.some((level) => level > 0)).toBe(true);
      expect(standing.data).toEqual(plain.data);
    });
  });
}

test('a label that has given way gets no click', async ({ page }) => {
  await page.evaluate(async () => {
    const stage = await makeStage({ autoStart: true });
    window.clicked = [];
    for (const [name, x, priority] of [
      ['under', 10, 1],
      ['over', 30, 2],
    ]) {
      const label = stage.add({ x, y: 10, width: 30, height: 30, fill: 'red', billboard: { priority } });
      label.on('click', () => clicked.push(name));
    }
    await stage.flush();
  });
  const canvas = page.locator('canvas');
  await canvas.click({ position: { x: 15, y: 20 } });
  await canvas.click({ position: { x: 35, y: 20 } });
  await expect.poll(() => page.evaluate('clicked')).toEqual(['over']);
});
