import { expect, expectColor, RENDERERS, test } from './support/fixtures';

for (const renderer of RENDERERS) {
  test(`a sprite added from the page is drawn where it was put, by ${renderer}`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, background: 'navy' });
      const image = await stage.loadImage(imageData(10, 10, [255, 0, 0, 255]));
      const sprite = stage.add({ image, x: 20, y: 30 });
      const before = await stage.snapshot();
      sprite.set({ x: 60 });
      const after = await stage.snapshot();
      const { renderer: used, sprites, draws } = await stage.stats();
      return {
        used,
        sprites,
        draws,
        pixels: [pixel(before, 25, 35), pixel(after, 25, 35), pixel(after, 65, 35)],
      };
    }, renderer);
    expect(seen).toMatchObject({ used: renderer, sprites: 1 });
    expectColor(seen.pixels[0], [255, 0, 0, 255]);
    expectColor(seen.pixels[1], [0, 0, 128, 255]);
    expectColor(seen.pixels[2], [255, 0, 0, 255]);
  });
}
