import { RENDERERS, test } from './support/fixtures';
import { expectPicture, pictures } from './support/pictures';
import { filtered, viewsOf } from './support/seams';

for (const renderer of RENDERERS) {
  test.describe(renderer, () => {
    for (const side of [5, 70]) {
      test(`a tiled image of ${side} texels is filtered as one endless image`, async ({ page }) => {
        // Its opposite edges differ, so a tile that was filtered by itself would show a step.
        const texel = (x, y) => [(x % side) * (250 / (side - 1)), (y % side) * (250 / (side - 1)), 90, 255];
        const views = viewsOf([0.8, 1, 7.3], [0, 0.4, 2]);
        const shots = await pictures(
          page,
          { renderer },
          async ({ stage, shoot, data: { side, views } }) => {
            const level = (at) => Math.round(at * (250 / (side - 1)));
            const image = await stage.loadImage(
              imageData(side, side, (x, y) => [level(x), level(y), 90, 255]),
            );
            stage.add({
              image,
              tiled: true,
              x: -70 * side,
              y: -70 * side,
              width: 1e5,
              height: 1e5,
              alpha: 0.6,
            });
            for (const view of views) {
              stage.camera.set(view);
              await shoot();
            }
          },
          { side, views },
        );
        for (const [at, view] of views.entries()) {
          const model = filtered(view, (x, y) =>
            texel(x + 70 * side, y + 70 * side).map((level) => level * 0.6),
          );
          expectPicture(shots[at], model, 14);
        }
      });
    }

    test('a strip that is one tile high does not have its foot bleed into its top', async ({ page }) => {
      const [shot] = await pictures(page, { renderer }, async ({ stage }) => {
        const hills = imageData(4, 4, (_, y) => (y < 3 ? [0, 0, 0, 0] : [0, 255, 0, 255]));
        stage.add({
          image: await stage.loadImage(hills),
          tiled: true,
          tileScale: 25,
          width: 300,
          tileX: 9,
          height: 100,
        });
      });
      expectPicture(shot, (_, y) => (y < 60 ? [0, 0, 0, 0] : y > 88 ? [0, 255, 0, 255] : null));
    });
  });
}
