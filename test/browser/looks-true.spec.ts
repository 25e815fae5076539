import { spawnSync } from 'node:child_process';
import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { CLEAR, colorAt, pictures, RED } from './support/pictures';

/** Where the ink is along x, on average. */
function centreOf({ width, data }) {
  let [ink, moment] = [0, 0];
  for (let at = 0; at < data.length / 4; at++) {
    ink += data[at * 4 + 3];
    moment += data[at * 4 + 3] * (at % width);
  }
  return moment / ink;
}

for (const renderer of RENDERERS) {
  for (const shape of ['rect', 'M0 0H80V80H0Z']) {
    test(`the fill of a translucent ${shape} does not show through its stroke: ${renderer}`, async ({
      page,
    }) => {
      const [picture] = await pictures(
        page,
        { renderer },
        ({ stage, data }) =>
          void stage.add({ ...data, width: 100, height: 100, fill: 'red', stroke: 'blue', strokeWidth: 20 }),
        { shape, alpha: 0.5, anchorX: 0, anchorY: 0 },
      );
      for (const x of [2, 9, 11, 18]) expectColor(colorAt(picture, x, 50), [0, 0, 255, 128]);
      expectColor(colorAt(picture, 22, 50), [255, 0, 0, 128]);
    });
  }

  test(`a text's stroke lies outside its glyphs, whatever the fill: ${renderer}`, async ({ page }) => {
    const [hollow, faint] = await pictures(page, { renderer }, async ({ stage, shoot }) => {
      const props = {
        x: 20,
        y: 20,
        font: '50px DejaVu Sans',
        lineHeight: 1.2,
        stroke: 'blue',
        strokeWidth: 12,
      };
      const label = stage.add({ ...props, text: '█ 1', fill: 'transparent' });
      await shoot();
      label.set({ fill: '#f008' });
      await stage.flush();
      label.set({ text: '█ 2' });
    });
    for (const picture of [hollow, faint]) expectColor(colorAt(picture, 14, 50), [0, 0, 255, 255]);
    for (const x of [23, 38]) {
      expectColor(colorAt(hollow, x, 50), CLEAR);
      expectColor(colorAt(faint, x, 50), [255, 0, 0, 136]);
    }
  });

  test(`a label keeps its place on a slow parent, and comes to rest on whole pixels: ${renderer}`, async ({
    page,
  }) => {
    const [first, ...shots] = await pictures(page, { renderer }, async ({ stage, shoot }) => {
      const parent = stage.add({ x: 10, y: 10 });
      parent.add({ text: 'Hello' });
      await shoot();
      parent.run(st.tween({ x: 11.2 }, 120));
      for (let tick = 0; tick < 12; tick++) await stage.step(10).then(shoot);
      for (let tick = 0; tick < 5; tick++) await stage.step(10);
    });
    const atRest = shots.pop();
    // The first step could as well be a jump.
    for (const [tick, shot] of [...shots.entries()].slice(1))
      expect(Math.abs(centreOf(shot) - centreOf(first) - 0.1 * (tick + 1))).toBeLessThan(0.07);
    expect([...atRest.data.subarray(4)]).toEqual([...first.data.subarray(0, -4)]);
  });

  test(`a vast tiled sprite can be cached: ${renderer}`, async ({ page }) => {
    const shots = await pictures(page, { renderer }, async ({ stage, red, shoot }) => {
      stage.add({ image: red, tiled: true, width: 40_000, height: 40_000, cache: true });
      await shoot();
      stage.camera.set({ x: 39_000, y: 39_000 });
    });
    for (const shot of shots) for (const at of [0, 50, 99]) expectColor(colorAt(shot, at, at), RED);
  });
}

test('a label that is nudged now and then never goes back', async ({ page }) => {
  const shots = await pictures(page, {}, async ({ stage, shoot }) => {
    const label = stage.add({ text: 'Hello', x: 10 });
    for (let tick = 0; tick < 60; tick++) {
      if (tick % 6 === 0) label.set({ x: 10 + tick / 60 });
      await stage.step(10).then(shoot);
    }
  });
  const places = shots.map(centreOf);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
  expect(places.at(-1) - places[0]).toBeCloseTo(1);
});

test('a stage that is stopped in mid-movement shows sharp text', async ({ page }) => {
  const [first, last] = await pictures(page, {}, async ({ stage, shoot }) => {
    const label = stage.add({ text: 'Hello', x: 10 });
    await shoot();
    label.run(st.velocity({ x: 10 }));
    for (let tick = 0; tick < 3; tick++) await stage.step(10);
    stage.stop();
  });
  expect(last.data).toEqual(first.data);
});

test('what follows the camera or the world inside a cached group goes on doing so', async ({ page }) => {
  const [zoomed, moved] = await pictures(page, {}, async ({ stage, red, shoot }) => {
    const badge = stage.add({ x: 50, y: 50, cache: true, fixedSize: true });
    badge.add({ image: red, fixedSize: true });
    await stage.flush();
    stage.camera.set({ zoom: 0.5 });
    await shoot();
    badge.destroy();
    stage.camera.set({ zoom: 1 });
    const ship = stage.add({ x: 20, y: 20, cache: true });
    ship.add({ image: red, particles: { burst: 1, speed: 0, space: 'world' } });
    await stage.step(10);
    ship.set({ paused: true, x: 70 });
  });
  // Each of the two undoes the zoom.
  expect([colorAt(zoomed, 68, 68), colorAt(zoomed, 71, 71)]).toEqual([RED, CLEAR]);
  expect([colorAt(moved, 20, 20), colorAt(moved, 70, 20)]).toEqual([RED, CLEAR]);
});

test('a text that was off the stage as its font arrived has that font', async ({ page }) => {
  const path = spawnSync('fc-match', ['-f', '%{file}', 'monospace'], { encoding: 'utf8' }).stdout;
  test.skip(!path, 'Skipped: there is no fc-match to find a font file with.');
  await page.route('**/mono.ttf', (route) => route.fulfill({ path }));
  const [before, away, back, fresh] = await page.evaluate(async () => {
    const stage = await makeStage();
    const props = { text: 'iiiii', font: '20px Arriving, serif' };
    const labels = [stage.add(props), stage.add(props)];
    const before = await labels[0].get();
    await stage.flush();
    for (const label of labels) label.remove();
    await stage.loadFont('Arriving', await (await fetch('mono.ttf')).blob());
    stage.add(labels[1]);
    return [before, ...(await Promise.all([...labels, stage.add(props)].map((label) => label.get())))];
  });
  expect(fresh.width).toBeGreaterThan(before.width * 1.5);
  expect([away.width, back.width]).toEqual([fresh.width, fresh.width]);
});

test("a font's relative size means what it does on the page, as the window changes too", async ({ page }) => {
  const sizes = ['1rem', '5vw', '4VH', '3vmin', '2.5dvw', '1.5em', '120%', 'clamp(1rem, 3vw, 5rem)'];
  await page.evaluate(async (sizes) => {
    document.documentElement.style.fontSize = '20px';
    document.body.style.fontSize = '14px';
    const stage = await makeStage();
    const labels = sizes.map((size) =>
      stage.add({ text: 'a', font: `${size} "1rem", serif`, lineHeight: 1 }),
    );
    window.errorsOfSize = async () => {
      const probe = document.body.appendChild(document.createElement('div'));
      const heights = await Promise.all(labels.map((label) => label.get()));
      return sizes.filter((size, i) => {
        probe.style.fontSize = size;
        return !(Math.abs(heights[i].height - Number.parseFloat(getComputedStyle(probe).fontSize)) < 0.05);
      });
    };
  }, sizes);
  expect(await page.evaluate(() => errorsOfSize())).toEqual([]);
  await page.setViewportSize({ width: 900, height: 500 });
  await expect.poll(() => page.evaluate(() => errorsOfSize())).toEqual([]);
});
