import { expectColor, RENDERERS, test } from './support/fixtures';
import { CLEAR, colorAt, pictures } from './support/pictures';

for (const renderer of RENDERERS) {
  test(`${renderer} lays a batch's gradient over each item`, async ({ page }) => {
    const [picture] = await pictures(page, { renderer }, ({ stage }) => {
      const fill = 'linear-gradient(to right, #f00, #00f)';
      stage.addBatch(2, { width: 40, height: 20, fill, anchorX: 0.5, x: [25, 75], y: [0, 50] });
    });
    for (const [left, y] of [
      [5, 10],
      [55, 60],
    ]) {
      for (const x of [1, 20, 38]) {
        const share = (255 * (x + 0.5)) / 40;
        expectColor(colorAt(picture, left + x, y), [255 - share, 0, share, 255], 3);
      }
      for (const x of [-2, 41]) expectColor(colorAt(picture, left + x, y), CLEAR);
    }
  });
}
