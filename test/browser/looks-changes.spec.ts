import { spawnSync } from 'node:child_process';
import { expect, test } from './support/fixtures';

test.beforeEach(({ page }) =>
  page.evaluate(() => {
    window.painterStage = (options) =>
      makeStage({
        ...options,
        worker: workerWith(({ Sprite, serve }) => {
          let masks = 0;
          const { prototype } = OffscreenCanvasRenderingContext2D;
          const { fill } = prototype;
          prototype.fill = function (...args) {
            masks++;
            fill.apply(this, args);
          };
          class Painter extends Sprite {
            scales = [];
            paint(context) {
              this.scales.push(context.getTransform().a);
              context.fillRect(0, 0, 5, 5);
            }
            takeScales() {
              return this.scales.splice(0);
            }
            takeMaskCount() {
              const count = masks;
              masks = 0;
              return count;
            }
            again() {
              this.invalidate();
            }
          }
          class Broken extends Sprite {
            action() {
              this.invalidate();
            }
            paint() {
              throw new Error('no ink');
            }
          }
          serve({ Painter, Broken });
        }),
      });
    /** The first and last column with ink, in rows `top` to `bottom`. */
    window.inkOf = (image, top, bottom) => {
      const columns = [];
      for (let x = 0; x < image.width; x++) {
        for (let y = top; y < bottom; y++) if (pixel(image, x, y)[3] > 40) columns.push(x);
      }
      return [columns[0], columns.at(-1)];
    };
  }),
);

test("paint runs at the screen's scale, and again only when invalidated, resized or rescaled", async ({
  page,
}) => {
  const paints = await page.evaluate(async () => {
    const stage = await painterStage({ pixelRatio: 2 });
    const sprite = stage.spawn('Painter', { width: 10, height: 10 });
    const after = async (props) => {
      sprite.set(props);
      await stage.flush();
      return sprite.call('takeScales');
    };
    return {
      first: await after({}),
      moved: await after({ x: 30.5, rotation: 1, alpha: 0.5, tint: 'red', anchorX: 0.5, flipX: true }),
      awayAndBack: [...(await after({ x: 900 })), ...(await after({ x: 20 }))],
      invalidated: await sprite.call('again').then(() => after({})),
      resized: await after({ width: 12 }),
      rescaled: await after({ rotation: 0, scaleX: 1.5 }),
    };
  });
  expect(paints).toEqual({
    first: [2],
    moved: [],
    awayAndBack: [],
    invalidated: [2],
    resized: [2],
    rescaled: [3],
  });
});

test('a zoom paints a few times, and exactly once it has ended', async ({ page }) => {
  const { during, after } = await page.evaluate(async () => {
    const stage = await painterStage();
    const sprite = stage.spawn('Painter', { width: 10, height: 10 });
    await stage.flush();
    sprite.run(st.tween({ scaleX: 4, scaleY: 4 }, 600));
    for (let i = 0; i < 60; i++) await stage.step(10);
    const during = await sprite.call('takeScales');
    for (let i = 0; i < 10; i++) await stage.step(10);
    return { during, after: await sprite.call('takeScales') };
  });
  // The first picture, the first change, and one for each factor of 1.4.
  expect(during.length).toBeLessThanOrEqual(6);
  expect(after).toEqual([4]);
});

test('a paint hook that throws in every tick is raised once', async ({ page }) => {
  const errors = await page.evaluate(async () => {
    const stage = await painterStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push({ code, message }));
    stage.spawn('Broken', { width: 10, height: 10 });
    for (let i = 0; i < 4; i++) await stage.step(10);
    return errors;
  });
  expect(errors).toEqual([{ code: 'script-error', message: 'Broken.paint() threw: no ink' }]);
});

test('equal paths share one texture through colour changes, until the last one leaves', async ({ page }) => {
  const made = await page.evaluate(async () => {
    const stage = await painterStage({ renderer: 'software' });
    const counter = stage.spawn('Painter');
    const count = () => stage.flush().then(() => counter.call('takeMaskCount'));
    const triangle = (fill) => stage.add({ shape: 'M0 0h6L0 6z', width: 6, height: 6, x: fill % 90, fill });
    // Whatever a renderer makes for itself on first use is not counted.
    triangle(0).set({ width: 9 });
    await count();
    const triangles = Array.from({ length: 1000 }, (_, i) => triangle(i));
    const counts = [await count()];
    for (const each of triangles) each.set({ fill: 0x123456, y: 10.5 });
    counts.push(await count());
    for (const each of triangles) each.destroy();
    await count();
    triangle(0);
    return [...counts, await count()];
  });
  expect(made).toEqual([1, 0, 1]);
});

test('wrapped lines are aligned, from the right for right-to-left text', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const sprite = stage.add({ font: '20px sans-serif', lineHeight: 1.5, wrapWidth: 100 });
    const side = async (props) => {
      sprite.set(props);
      const [left, right] = inkOf(await stage.snapshot(), 30, 60);
      return left < 4 ? 'left' : right > 95 ? 'right' : Math.abs(left + right - 99) < 4 ? 'middle' : 'astray';
    };
    const sides = [
      await side({ text: 'HHHHHH HH' }),
      await side({ textAlign: 'center' }),
      await side({ textAlign: 'end' }),
      await side({ textDirection: 'rtl' }),
      await side({ text: '1. مرحبا\nبكم', textAlign: 'start', textDirection: 'auto' }),
      await side({ textAlign: 'left' }),
    ];
    sprite.set({ text: '日本日本日本日本日本' });
    const { width, height } = await sprite.get();
    return { sides, width, height };
  });
  expect(seen).toEqual({
    sides: ['left', 'middle', 'right', 'left', 'right', 'left'],
    width: 100,
    height: 90,
  });
});

test('an invalid font is raised once, and the last valid one stays', async ({ page }) => {
  const { errors, heights } = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push(`${code} ${message}`));
    const sprite = stage.add({ text: 'a', lineHeight: 1 });
    const heights = [];
    for (const props of [{ font: '30pt serif' }, { font: 'Arial' }, { text: 'b' }]) {
      sprite.set(props);
      await stage.flush();
      heights.push((await sprite.get()).height);
    }
    return { errors, heights };
  });
  expect(errors).toEqual([expect.stringMatching(/^invalid-value font must be .*, not "Arial"/)]);
  expect(heights).toEqual([40, 40, 40]);
});

test('text on the stage is measured and drawn again when its web font arrives', async ({ page }) => {
  const path = spawnSync('fc-match', ['-f', '%{file}', 'monospace'], { encoding: 'utf8' }).stdout;
  test.skip(!path, 'Skipped: there is no fc-match to find a font file with.');
  await page.route('**/mono.ttf', (route) => route.fulfill({ path }));
  const [before, after, expected] = await page.evaluate(async () => {
    const stage = await makeStage();
    const sprite = stage.add({ text: 'iiiii', font: '20px Arriving, serif' });
    const look = async () => [(await sprite.get()).width, inkOf(await stage.snapshot(), 0, 30)[1]];
    const before = await look();
    const blob = await (await fetch('mono.ttf')).blob();
    await stage.loadFont('Arriving', blob);
    const after = await look();
    document.fonts.add(await new FontFace('OnPage', await blob.arrayBuffer()).load());
    const context = Object.assign(document.createElement('canvas').getContext('2d'), { font: '20px OnPage' });
    return [before, after, context.measureText('iiiii').width];
  });
  expect(before[0]).toBeLessThan(40);
  expect(after[0]).toBeCloseTo(expected, 0);
  expect(after[1]).toBeGreaterThan(50);
});

test('enormous text and shapes are drawn at a lower resolution, with no error', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ message }) => errors.push(message));
    stage.add({ text: '█'.repeat(20_000), font: '200px sans-serif', x: -1000, y: -70, fill: 'red' });
    stage.add({ shape: 'ellipse', width: 1e9, height: 40, x: -5e8, y: 50, fill: 'blue' });
    const image = await stage.snapshot();
    return { errors, text: pixel(image, 50, 20), shape: pixel(image, 50, 70) };
  });
  expect(seen.errors).toEqual([]);
  expect(seen.text[0]).toBe(255);
  expect(seen.shape).toEqual([0, 0, 255, 255]);
});

test('every look comes back the same after leaving the stage, and inside a cached group', async ({
  page,
}) => {
  const seen = await page.evaluate(async () => {
    const stage = await painterStage({ background: 'white' });
    const image = await stage.loadImage(imageData(8, 8, (x, y) => [x * 30, y * 30, 0, 255]));
    const group = stage.add({ x: 2, y: 2 });
    group.add(stage.spawn('Painter', { width: 10, height: 10 }));
    group.add({ x: 20, text: 'Ag' });
    group.add({ x: 60, shape: 'ellipse', width: 20, height: 20, fill: 'red' });
    group.add({ y: 30, image, tiled: true, width: 30, height: 30 });
    group.add({ y: 30, x: 40, image, nineSlice: [2, 2, 2, 2], width: 30, height: 30 });
    group.add({ x: 50, y: 80, particles: { burst: 1, speed: 0, scale: 2, colors: ['blue'] } });
    await stage.step(10);
    const first = await stage.snapshot();
    const distance = async () =>
      (await stage.snapshot()).data.reduce(
        (most, value, i) => Math.max(most, Math.abs(value - first.data[i])),
        0,
      );
    group.remove();
    const away = await distance();
    stage.add(group);
    const back = await distance();
    group.set({ cache: true });
    return { away, back, cached: await distance() };
  });
  expect(seen).toMatchObject({ away: 255, back: 0 });
  expect(seen.cached).toBeLessThanOrEqual(2);
});

test('text stretched to no width shows nothing', async ({ page }) => {
  const hasInk = await page.evaluate(async () => {
    const stage = await makeStage();
    stage.add({ text: 'gone', width: 0 });
    return (await stage.snapshot()).data.some(Boolean);
  });
  expect(hasInk).toBe(false);
});
