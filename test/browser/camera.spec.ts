import { expect, RENDERERS, test } from './support/fixtures';
import { heard, open } from './support/input';

/** The left, top, right and bottom of the pixels that are more than half covered. */
function covered(page) {
  return page.evaluate(async () => {
    const { data, width } = await stage.snapshot();
    const at = [...Array(data.length / 4).keys()].filter((index) => data[index * 4 + 3] > 127);
    const xs = at.map((index) => index % width);
    const ys = at.map((index) => Math.floor(index / width));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
  });
}

const addBlock = async (props) => {
  const image = await stage.loadImage(imageData(20, 10, [255, 0, 0, 255]));
  add('block', { image, x: 120, y: 100, ...props });
};

for (const renderer of RENDERERS) {
  test(`the camera pans, zooms and turns about the view's centre, by ${renderer}`, async ({ page }) => {
    await open(page, { renderer }, addBlock, {});
    for (const [camera, expected] of [
      [{}, [120, 100, 140, 110]],
      [{ x: 110, y: 120 }, [110, 80, 130, 90]],
      [{ zoom: 2 }, [120, 60, 160, 80]],
      [{ rotation: Math.PI / 2 }, [60, 40, 80, 80]],
    ]) {
      await page.evaluate((camera) => void stage.camera.set(camera), camera);
      expect(await covered(page)).toEqual(expected);
    }
  });
}

for (const [name, props, camera, expected] of [
  ['a layer of parallax 0.5 pans half as far', { parallax: 0.5 }, { x: 140 }, [100, 100, 120, 110]],
  ['a layer of parallax 0 stays put', { parallax: 0 }, { x: 0, zoom: 3, rotation: 1 }, [120, 100, 140, 110]],
  ['a marker of fixed size moves but does not grow', { fixedSize: true }, { zoom: 3 }, [160, 100, 180, 110]],
  ['a sprite grows with the zoom', {}, { zoom: 2 }, [140, 100, 180, 120]],
]) {
  test(`${name}, and is dragged where it is drawn`, async ({ page }) => {
    await open(page, {}, addBlock, { ...props, draggable: true });
    await page.evaluate((camera) => void stage.camera.set(camera), camera);
    expect(await covered(page)).toEqual(expected);
    await page.mouse.move(expected[2] - 1, expected[3] - 1);
    await page.mouse.down();
    await page.mouse.move(expected[2] - 31, expected[3] - 31);
    await page.mouse.up();
    expect(await covered(page)).toEqual(expected.map((side) => side - 30));
  });
}

test('events and toWorld give the point of the world', async ({ page }) => {
  await open(page, {}, () => {
    stage.camera.set({ x: 1000, y: -500, zoom: 4 });
    stage.on('click', ({ x, y, worldX, worldY }) => log.push([x, y, worldX, worldY]));
  });
  await page.mouse.click(140, 20);
  expect(await heard(page)).toEqual([[140, 20, 1010, -520]]);
  expect(await page.evaluate(() => stage.toWorld(140, 20))).toEqual({ x: 1010, y: -520 });
});

test('a camera that follows a sprite keeps it centred in the same tick', async ({ page }) => {
  await open(page, {}, addBlock, { anchorX: 0.5, anchorY: 0.5 });
  await page.evaluate(() => {
    stage.camera.run(st.follow(sprites.block));
    sprites.block.run(st.tween({ x: 5000, y: -300 }, 1000));
    return stage.step(500);
  });
  expect(await covered(page)).toEqual([90, 95, 110, 105]);
});

test('a dragged sprite stays under a still pointer while the camera moves', async ({ page }) => {
  await open(page, {}, addBlock, { draggable: true });
  await page.mouse.move(125, 105);
  await page.mouse.down();
  await page.mouse.move(55, 55);
  await page.evaluate(() => {
    stage.camera.run(st.tween({ x: 400 }, 100));
    return stage.step(100);
  });
  expect(await covered(page)).toEqual([50, 50, 70, 60]);
});
