// Masks, against what a 2D canvas makes of the same picture.
import { expect, expectColor, RENDERERS, test } from './support/fixtures';

/** Globals for these tests. */
function setUp() {
  const picture = (paint) => {
    const context = new OffscreenCanvas(100, 100).getContext('2d');
    paint(context);
    return context.getImageData(0, 0, 100, 100);
  };
  /**
   * The greatest difference in premultiplied levels, the mean one in alpha where the second picture is partly covered,
   * and how much alpha that has, in pixels.
   */
  const compare = ({ data }, { data: wanted }) => {
    const level = (pixels, i) => (i % 4 < 3 ? (pixels[i] * pixels[i | 3]) / 255 : pixels[i]);
    let worst = 0;
    let ink = 0;
    for (let i = 0; i < data.length; i++) {
      worst = Math.max(worst, Math.abs(level(data, i) - level(wanted, i)));
      if (i % 4 === 3) ink += wanted[i] / 255;
    }
    const edge = [...wanted.keys()].filter((i) => i % 4 === 3 && wanted[i] > 25 && wanted[i] < 230);
    const onEdge = edge.reduce((sum, i) => sum + Math.abs(data[i] - wanted[i]), 0) / edge.length;
    return { worst, onEdge, ink };
  };
  /** Red, with the alpha of the share of each pixel in which `inside` holds. */
  const covered = (inside) =>
    imageData(100, 100, (x, y) => {
      let count = 0;
      for (let i = 0; i < 256; i++) count += inside(x + ((i & 15) + 0.5) / 16, y + ((i >> 4) + 0.5) / 16);
      return [255, 0, 0, count];
    });
  const RED = { x: -200, y: -200, width: 500, height: 500, fill: 'red' };
  const alphas = async (stage, ...points) => {
    const shot = await stage.snapshot();
    return points.map((point) => pixel(shot, ...point)[3]);
  };
  Object.assign(window, { picture, compare, covered, RED, alphas });
}

test.beforeEach(({ page }) => page.evaluate(setUp));

for (const renderer of RENDERERS) {
  test(`${renderer}: a shape cuts its children smoothly, turned or nested`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const centred = { x: 50, y: 50, anchorX: 0.5, anchorY: 0.5, mask: 'shape' };
      const window = stage.add({ ...centred, width: 70, height: 50, cornerRadius: 16 });
      const content = window.add(RED);
      const inBox = (x, y, radius) =>
        Math.hypot(Math.max(Math.abs(x) - 35 + radius, 0), Math.max(Math.abs(y) - 25 + radius, 0)) <= radius;
      const turned = (radius) => (x, y) =>
        inBox((x - 50) * 0.8 + (y - 50) * 0.6, (y - 50) * 0.8 - (x - 50) * 0.6, radius);
      const results = {};
      const check = async (name, inside) => {
        results[name] = compare(await stage.snapshot(), covered(inside));
      };
      await check('upright', (x, y) => inBox(x - 50, y - 50, 16));
      window.set({ rotation: Math.atan2(3, 4) });
      await check('turned', turned(16));
      window.set({ cornerRadius: 0 });
      await check('square', turned(0));
      window.set({ rotation: 0, shape: 'ellipse', fill: 'transparent' });
      const inEllipse = (x, y) => Math.hypot((x - 50) / 35, (y - 50) / 25) <= 1;
      await check('ellipse', inEllipse);
      window.add({ width: 60, height: 60, cornerRadius: 30, x: -10, y: -10, mask: 'shape' }).add(content);
      await check('nested', (x, y) => inEllipse(x, y) && Math.hypot(x - 70, y - 70) <= 30);
      return results;
    }, renderer);
    for (const [name, { worst, onEdge, ink }] of Object.entries(results)) {
      expect(ink, name).toBeGreaterThan(500);
      // A hard edge would be 128 out at worst, and 75 on average.
      expect(worst, name).toBeLessThan(renderer === 'canvas2d' ? 100 : 40);
      expect(onEdge, name).toBeLessThan(renderer === 'canvas2d' ? 28 : 10);
    }
  });

  test(`${renderer}: a path cuts the children, and leaves the sprite's own look`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const arrow = stage.add({ x: 10, y: 10, shape: 'M0 0H80L0 80Z', fill: 'blue', mask: 'shape' });
      const bar = arrow.add({ x: -50, y: 20, width: 200, height: 20, fill: 'red' });
      const look = async () => {
        const shot = await stage.snapshot();
        const points = [
          [20, 20],
          [20, 40],
          [80, 40],
          [5, 40],
        ];
        const hits = await Promise.all(points.map(async (at) => (await stage.pick(...at))?.target === bar));
        return { colors: points.map((at) => pixel(shot, ...at).join()), hits };
      };
      const seen = [await look()];
      arrow.set({ flipX: true });
      seen.push(await look());
      bar.set({ y: 0 });
      seen.push(await look());
      return seen;
    }, renderer);
    const [red, blue, clear] = ['255,0,0,255', '0,0,255,255', '0,0,0,0'];
    expect(seen).toEqual([
      { colors: [blue, red, clear, clear], hits: [false, true, false, false] },
      { colors: [expect.any(String), clear, red, clear], hits: [false, false, true, false] },
      { colors: [expect.any(String), clear, blue, clear], hits: [true, false, false, false] },
    ]);
  });

  test(`${renderer}: an image masks by its alpha, inverted or not, as either moves`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const ramp = imageData(40, 40, (x, y) => [0, 255, 0, 15 + 3 * x + 3 * y]);
      const bitmap = await createImageBitmap(ramp);
      const holder = stage.add({ x: 5 });
      const mask = holder.add({ image: await stage.loadImage(ramp), x: 15, y: 20 });
      const group = stage.add({ mask, width: 80, height: 80, x: 10, y: 10, fill: 'red' });
      const bar = group.add({ y: 20, width: 80, height: 10, fill: 'blue' });
      const state = { x: 20, y: 20, left: 10, bar: 30, invert: false, alpha: 1, maskAlpha: 1 };
      const results = {};
      const check = async (name, change) => {
        const { x, y, left, bar, invert, alpha, maskAlpha } = Object.assign(state, change);
        const wanted = picture((context) => {
          context.fillStyle = 'red';
          context.fillRect(left, 10, 80, 80);
          context.fillStyle = 'blue';
          context.fillRect(left, bar, 80, 10);
          context.globalCompositeOperation = 'destination-in';
          context.globalAlpha = alpha;
          context.fillRect(0, 0, 100, 100);
          context.globalCompositeOperation = invert ? 'destination-out' : 'destination-in';
          context.globalAlpha = maskAlpha;
          context.drawImage(bitmap, x, y);
        });
        results[name] = compare(await stage.snapshot(), wanted);
      };
      await check('at first');
      mask.set({ y: 23 });
      await check('the mask moved', { y: 23 });
      holder.set({ x: 50 });
      await check("the mask's parent moved", { x: 65 });
      group.set({ x: 0 });
      await check('the group moved', { left: 0 });
      bar.set({ y: 30 });
      await check('a child moved', { bar: 40 });
      group.set({ mask: { sprite: mask, invert: true } });
      await check('inverted', { invert: true });
      group.set({ alpha: 0.5 });
      await check('faded', { alpha: 0.5 });
      mask.set({ alpha: 0.6 });
      await check('the mask faded', { maskAlpha: 0.6 });
      group.set({ cache: true });
      await check('cached', {});
      stage.add({ cache: true }).add(group);
      await check('in a cache', {});
      mask.set({ x: -20 });
      await check('moved over a cache', { x: 30 });
      return results;
    }, renderer);
    for (const [name, { worst, ink }] of Object.entries(results)) {
      expect(ink, name).toBeGreaterThan(200);
      expect(worst, name).toBeLessThanOrEqual(3);
    }
  });

  test(`${renderer}: a text masks several sprites, and they follow its changes`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const [stage, plain] = [await makeStage({ renderer }), await makeStage({ renderer })];
      const text = { text: 'AB', font: 'bold 60px sans-serif', fill: 'red', x: 4, y: 10 };
      const left = stage.add({ width: 50, height: 100, fill: 'red' });
      const mask = stage.add(text);
      const right = stage.add({ x: 50, width: 50, height: 100, fill: 'red' });
      for (const half of [left, right]) half.set({ mask });
      const model = plain.add(text);
      const results = [];
      for (const change of [{}, { text: 'WO' }, { y: 30 }]) {
        for (const each of [mask, model]) each.set(change);
        results.push(compare(await stage.snapshot(), await plain.snapshot()));
      }
      return results;
    }, renderer);
    for (const { worst, ink } of results) {
      expect(ink).toBeGreaterThan(500);
      expect(worst).toBeLessThanOrEqual(3);
    }
  });

  test(`${renderer}: masks nest, are masked, and are groups that change`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const half = 'rgba(0, 0, 0, 0.5)';
      const outer = stage.add();
      const columns = outer.add();
      columns.add({ width: 30, height: 100, fill: half });
      const column = columns.add({ x: 60, width: 30, height: 100, fill: 'black' });
      outer.set({ mask: columns });
      const rows = stage.add({ width: 100, height: 50, fill: half });
      outer.add({ ...RED, mask: rows });
      const look = () => alphas(stage, [15, 25], [45, 25], [75, 25], [75, 75]);
      const seen = [await look()];
      column.set({ x: 30 });
      seen.push(await look());
      const hole = stage.add({ width: 30, height: 100, fill: 'black' });
      rows.set({ mask: { sprite: hole, invert: true } });
      seen.push(await look());
      hole.set({ x: 30 });
      seen.push(await look());
      // With nothing left to show, changes must still be heard.
      for (const x of [500, 600, 60]) {
        for (const each of [column, hole]) each.set({ x: each === hole ? 0 : x });
        await look();
      }
      seen.push(await look());
      return seen;
    }, renderer);
    const wanted = [
      [64, 0, 128, 0],
      [64, 128, 0, 0],
      [0, 128, 0, 0],
      [64, 0, 0, 0],
      [0, 0, 128, 0],
    ];
    for (const [i, levels] of wanted.entries()) expectColor(seen[i], levels);
  });

  test(`${renderer}: a rounded sprite masks alike with a buffer and without`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const mask = stage.add({ x: 10, y: 10, width: 60, height: 60, cornerRadius: 30, fill: 'lime' });
      stage.add({ ...RED, mask });
      const results = [];
      for (const [x, cache] of [
        [10, false],
        [30, false],
        [30, true],
        [20, false],
      ]) {
        mask.set({ x, cache });
        const wanted = covered((u, v) => Math.hypot(u - x - 30, v - 40) <= 30);
        results.push(compare(await stage.snapshot(), wanted).worst);
      }
      return results;
    }, renderer);
    for (const worst of results) expect(worst).toBeLessThan(renderer === 'canvas2d' ? 75 : 20);
  });

  test(`${renderer}: a mask that is hidden, removed, let go or destroyed`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const mask = stage.add({ x: 30, width: 70, height: 100, fill: 'rgba(0, 0, 0, 0.5)' });
      const red = { width: 60, height: 100, fill: 'red', mask };
      let user = stage.add(red);
      const seen = {};
      const steps = {
        masked() {},
        hidden: () => mask.set({ visible: false }),
        shown: () => mask.set({ visible: true }),
        removed: () => mask.remove(),
        added: () => stage.add(mask),
        'let go': () => user.set({ mask: null }),
        'set again': () => user.set({ mask }),
        'user destroyed': () => user.destroy(),
        'new user'() {
          user = stage.add(red);
        },
        destroyed: () => mask.destroy(),
      };
      for (const [name, step] of Object.entries(steps)) {
        step();
        seen[name] = await alphas(stage, [15, 50], [45, 50], [80, 50]);
      }
      return { seen, left: (await user.get()).mask ?? null };
    }, renderer);
    const masked = [0, 128, 0];
    const whole = [255, 255, 0];
    const wanted = {
      masked,
      hidden: [0, 0, 0],
      shown: masked,
      removed: whole,
      added: masked,
      'let go': [255, 255, 128],
      'set again': masked,
      'user destroyed': [0, 128, 128],
      'new user': masked,
      destroyed: whole,
    };
    for (const [name, levels] of Object.entries(wanted))
      await test.step(name, () => expectColor(seen.seen[name], levels));
    expect(seen.left).toBeNull();
  });

  test(`${renderer}: a blurred mask feathers, and a mask cuts a sprite after its filter`, async ({
    page,
  }) => {
    const results = await page.evaluate(async (renderer) => {
      const [stage, plain] = [await makeStage({ renderer }), await makeStage({ renderer })];
      const disc = {
        x: 30,
        y: 30,
        width: 40,
        height: 40,
        shape: 'ellipse',
        fill: 'red',
        filter: 'blur(5px)',
      };
      const [mask, model] = [stage.add(disc), plain.add(disc)];
      const user = stage.add({ ...RED, mask });
      const results = [];
      for (const change of [{}, { filter: 'blur(8px)' }, { x: 40 }]) {
        for (const each of [mask, model]) each.set(change);
        results.push(compare(await stage.snapshot(), await plain.snapshot()));
      }
      user.destroy();
      mask.set({ mask: stage.add({ width: 50, height: 100, fill: 'black' }) });
      plain.add({ width: 50, height: 100, clip: true }).add(model);
      results.push(compare(await stage.snapshot(), await plain.snapshot()));
      return results;
    }, renderer);
    for (const { worst, ink } of results) {
      expect(ink).toBeGreaterThan(200);
      expect(worst).toBeLessThanOrEqual(3);
    }
  });

  test(`${renderer}: a mask follows its animation, and a mesh masks and is masked`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const halves = [0, 1].map((half) => imageData(100, 100, (x) => [0, 0, 0, x < 50 === !half ? 255 : 0]));
      const frames = await Promise.all(halves.map((half) => stage.loadImage(half)));
      const mask = stage.add();
      const user = stage.add({ ...RED, mask });
      mask.run(st.play(frames, { fps: 10 }));
      const seen = [];
      const look = async () => seen.push(await alphas(stage, [2, 2], [25, 50], [75, 60]));
      for (const ms of [50, 100]) {
        await stage.step(ms);
        await look();
      }
      const image = await stage.loadImage(imageData(4, 4, [255, 0, 0, 255]));
      const mesh = { vertices: [0, 0, 100, 0, 0, 100], uvs: [0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };
      const triangle = stage.add({ image, mesh });
      mask.destroy();
      user.set({ mask: triangle });
      await look();
      user.destroy();
      stage.add({ width: 100, height: 100, cornerRadius: 40, mask: 'shape' }).add(triangle);
      await look();
      return seen;
    }, renderer);
    expect(seen).toEqual([
      [255, 255, 0],
      [0, 0, 255],
      [255, 255, 0],
      [0, 255, 0],
    ]);
  });

  test(`${renderer}: masks work with clips, large batches and the camera`, async ({ page }) => {
    const seen = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer });
      const image = await stage.loadImage(imageData(2, 2, [255, 0, 0, 255]));
      const place = (along) => Array.from({ length: 2500 }, (_, i) => 2 * Math.floor(along(i)));
      const clipped = stage.add({ width: 100, height: 60, clip: true });
      const round = clipped.add({ width: 100, height: 100, cornerRadius: 50, mask: 'shape' });
      const items = round.addBatch(2500, { image, x: place((i) => i % 50), y: place((i) => i / 50) });
      const look = () => alphas(stage, [5, 5], [30, 30], [70, 30], [50, 80]);
      const seen = [await look()];
      items.set({ mask: stage.add({ width: 50, height: 100, fill: 'rgba(0, 0, 0, 0.5)' }) });
      seen.push(await look());
      stage.camera.set({ x: 25, y: 25, zoom: 4 });
      seen.push(await look());
      return seen;
    }, renderer);
    const wanted = [
      [0, 255, 255, 0],
      [0, 128, 0, 0],
      [0, 128, 128, 128],
    ];
    for (const [i, levels] of wanted.entries()) expectColor(seen[i], levels);
  });
}

test('hits follow the mask, which is not hit itself', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const card = stage.add({ width: 100, height: 100, cornerRadius: 40, fill: 'blue', mask: 'shape' });
    const content = card.add(RED);
    const image = await stage.loadImage(imageData(20, 20, (x) => [0, 0, 0, x < 10 ? 255 : 0]));
    const holder = stage.add({ x: 40, y: 40 });
    const names = new Map([
      [card, 'card'],
      [content, 'content'],
    ]);
    const look = () =>
      Promise.all(
        [
          [3, 3],
          [20, 50],
          [45, 50],
          [55, 50],
        ].map(async (at) => {
          const hit = await stage.pick(...at);
          return hit && (names.get(hit.target) ?? 'mask');
        }),
      );
    const seen = [await look()];
    holder.add({ image, pointerEvents: false });
    content.set({ mask: holder });
    seen.push(await look());
    content.set({ mask: { sprite: holder, invert: true } });
    seen.push(await look());
    holder.set({ x: 50 });
    seen.push(await look());
    return seen;
  });
  expect(seen).toEqual([
    [null, 'content', 'content', 'content'],
    [null, 'card', 'content', 'card'],
    [null, 'content', 'card', 'content'],
    [null, 'content', 'content', 'card'],
  ]);
});

test('hits follow the letters of a text that masks', async ({ page }) => {
  const { hits, wrong } = await page.evaluate(async () => {
    const stage = await makeStage();
    stage.add({ ...RED, mask: stage.add({ text: 'OH', font: 'bold 60px sans-serif', x: 3, y: 10 }) });
    const shot = await stage.snapshot();
    const points = Array.from({ length: 100 }, (_, x) => [x, pixel(shot, x, 45)[3]]);
    const sure = points.filter(([, alpha]) => alpha === 0 || alpha === 255);
    const hits = await Promise.all(sure.map(async ([x]) => (await stage.pick(x + 0.5, 45.5)) !== null));
    return { hits: hits.filter(Boolean).length, wrong: sure.filter(([, alpha], i) => hits[i] !== alpha > 0) };
  });
  expect(hits).toBeGreaterThan(15);
  expect(wrong).toEqual([]);
});

test('a link that masks follows its sprites in the same draw', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const ends = [0, 100].map((x) => stage.add({ x, y: 20 }));
    const link = stage.add({ line: { points: ends }, stroke: 'black', strokeWidth: 10 });
    await stage.flush();
    stage.add({ ...RED, mask: link });
    const seen = [];
    for (const y of [20, 50, 80]) {
      for (const end of ends) end.set({ y });
      const shot = await stage.snapshot();
      seen.push([20, 50, 80].map((row) => pixel(shot, 50, row)).map(([red, , , alpha]) => red + alpha));
    }
    return seen;
  });
  expect(seen).toEqual([
    [510, 0, 0],
    [0, 510, 0],
    [0, 0, 510],
  ]);
});

test('toBlob draws a mask afresh at its scale', async ({ page }) => {
  const worst = await page.evaluate(async () => {
    const stage = await makeStage({ width: 25, height: 25 });
    const mask = stage.add();
    mask.add({ x: 2, y: 2, width: 20, height: 20, shape: 'ellipse' });
    stage.add({ ...RED, mask });
    const bitmap = await createImageBitmap(await stage.toBlob({ scale: 4 }));
    const exported = picture((context) => context.drawImage(bitmap, 0, 0));
    return compare(
      exported,
      covered((x, y) => Math.hypot(x - 48, y - 48) <= 40),
    ).worst;
  });
  expect(worst).toBeLessThan(20);
});

test('a bad mask is refused by name, and the sprite keeps what it had', async ({ page }) => {
  const { errors, kept } = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push([code, message]));
    const parent = stage.add();
    const [a, b, c, gone] = [parent.add(), stage.add(), stage.add(), stage.add()];
    a.set({ mask: b });
    c.set({ mask: a });
    for (const mask of [a, parent, c, { sprite: 5 }, { sprite: b, invert: 1 }, stage.camera]) a.set({ mask });
    const reference = JSON.parse(JSON.stringify(gone));
    gone.destroy();
    a.set({ mask: reference });
    let last = stage.add();
    for (let i = 0; i < 17; i++) {
      const next = stage.add();
      next.set({ mask: last });
      last = next;
    }
    const kept = (await a.get()).mask === b;
    await stage.flush();
    return { errors, kept };
  });
  expect(errors).toEqual(
    [
      ['cycle', 'cannot mask itself'],
      ['cycle', 'ring of masks'],
      ['cycle', 'ring of masks'],
      ['invalid-value', 'mask.sprite must be a sprite, not 5'],
      ['invalid-value', 'mask.invert must be a boolean'],
      ['invalid-value', 'camera'],
      ['destroyed', 'cannot be a mask'],
      ['limit-exceeded', 'chain of masks is 17'],
    ].map(([code, words]) => [code, expect.stringContaining(words)]),
  );
  expect(kept).toBe(true);
});

test('a ring that is closed by moving a sprite raises one error, and is broken', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const codes = [];
    stage.on('error', ({ code }) => codes.push(code));
    const mask = stage.add({ width: 50, height: 100, fill: 'black' });
    const [inner] = [stage.add({ ...RED, width: 280, mask }), stage.add({ ...RED, mask })];
    await stage.flush();
    mask.add(inner);
    await stage.pick(10, 10);
    for (let i = 0; i < 3; i++) await stage.step(16);
    return { codes, mask: (await inner.get()).mask ?? null, alphas: await alphas(stage, [70, 50], [90, 50]) };
  });
  expect(seen).toEqual({ codes: ['cycle'], mask: null, alphas: [255, 0] });
});
