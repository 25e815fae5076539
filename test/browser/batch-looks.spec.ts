// A batch's items show its shape or its text.
import { expect, expectColor, RENDERERS, test } from './support/fixtures';

const CLEAR = [0, 0, 0, 0];
const LOOKS = {
  'an ellipse': { shape: 'ellipse', width: 20, height: 12, fill: 'white', stroke: 'gray', strokeWidth: 2 },
  'a rectangle': { width: 20, height: 12, fill: 'white' },
  'a path': { shape: 'M-4 0H16L-4 12Z', fill: 'white', stroke: 'gray', strokeWidth: 2 },
  'a text': { text: 'Hi 5', fill: 'white', font: 'bold 14px sans-serif' },
};

for (const renderer of RENDERERS) {
  test(`${renderer}: items place, scale, tint, fade and hide the batch's shape`, async ({ page }) => {
    const pixels = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const blue = await stage.loadImage(imageData(10, 10, [0, 0, 255, 255]));
      stage
        .addBatch(5, {
          shape: 'ellipse',
          fill: 'white',
          width: 10,
          height: 10,
          x: [0, 20, 50, 65, 80],
          scaleX: [1, 2, 1, 1, 1],
          tint: ['red', 'lime', 'red', 'red', 'white'],
          alpha: [1, 1, 0.5, 1, 1],
          visible: [true, true, true, false, true],
        })
        .set({ image: [blue] }, 4);
      const picture = await stage.snapshot();
      return [pixel(picture, 0, 0), ...[5, 36, 55, 70, 85].map((x) => pixel(picture, x, 5))];
    }, renderer);
    const expected = [CLEAR, [255, 0, 0, 255], [0, 255, 0, 255], [255, 0, 0, 128], CLEAR, [0, 0, 255, 255]];
    for (const [i, color] of expected.entries()) expectColor(pixels[i], color);
  });
}

for (const [name, look] of Object.entries(LOOKS)) {
  test(`items that show ${name} look and are picked as sprites are, through changes`, async ({ page }) => {
    const seen = await page.evaluate(async (look) => {
      const items = [
        { x: 10, y: 10, tint: 'red', anchorX: 0, rotation: 0 },
        { x: 60, y: 10, tint: 'blue', anchorX: 1, rotation: 0 },
        { x: 50, y: 60, tint: 'lime', anchorX: 0, rotation: Math.PI },
      ];
      const columns = Object.keys(items[0]).map((name) => [name, items.map((item) => item[name])]);
      const [batched, single] = [await makeStage(), await makeStage()];
      const group = batched.add();
      const batch = group.addBatch(3, { ...look, ...Object.fromEntries(columns) });
      const sprites = items.map((item) => single.add({ ...look, ...item }));
      const points = Array.from({ length: 400 }, (_, i) => [(i % 20) * 4 + 0.3, (i / 20) * 3.5 + 0.3]);

      const compare = async () => {
        const [{ data }, { data: wanted }] = [await batched.snapshot(), await single.snapshot()];
        const picks = await Promise.all(points.map(async (at) => (await batched.pick(...at))?.index ?? -1));
        const hits = await Promise.all(
          points.map(async (at) => sprites.indexOf((await single.pick(...at))?.target)),
        );
        return {
          inked: wanted.some(Boolean),
          // Colours mean little where there is hardly any alpha.
          wrong: data.filter(
            (value, i) => Math.abs(value - wanted[i]) * (i % 4 < 3 ? wanted[i | 3] / 255 : 1) > 4,
          ).length,
          picked: new Set(hits).size,
          mispicked: picks.filter((index, i) => index !== hits[i]).length,
        };
      };
      const rounds = [await compare()];
      for (const each of [batch, ...sprites]) each.set({ fill: 'silver' });
      rounds.push(await compare());
      // A flip mirrors the whole batch about its origin.
      group.set({ scaleX: -1 });
      batch.set({ flipX: true });
      rounds.push(await compare());
      return rounds;
    }, look);
    expect(seen).toEqual(Array(3).fill({ inked: true, wrong: 0, picked: 4, mispicked: 0 }));
  });
}

test('a batch warns of a look that its items cannot have, and still shows its image', async ({ page }) => {
  const warned = page.waitForEvent('console', (message) => message.text().includes('A batch ignores'));
  const color = await page.evaluate(async () => {
    const stage = await makeStage();
    stage.addBatch(1, { image: await stage.loadImage(imageData(4, 4, [0, 0, 255, 255])), tiled: true });
    return pixel(await stage.snapshot(), 1, 1);
  });
  expect(color).toEqual([0, 0, 255, 255]);
  expect((await warned).type()).toBe('warning');
});
