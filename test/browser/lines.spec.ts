import { expect, expectColor, RENDERERS, test } from './support/fixtures';

const ZIGZAG = [15, 100, 40, 25, 70, 90, 105, 30];
const CROSSING = [20, 20, 100, 100, 100, 20, 20, 100];
const SLANT = [15, 20, 105, 95];
const WAVE = Array.from({ length: 300 }, (_, i) => [10 + i / 3, 60 + 40 * Math.sin(i / 20)]).flat();

const CASES = {
  'a bar': { line: { points: SLANT } },
  'a thin bar': { line: { points: SLANT }, strokeWidth: 1.5 },
  'round caps': { line: { points: SLANT, cap: 'round' }, strokeWidth: 14 },
  'square caps, turned and stretched': {
    line: { points: [0, 0, 30, 20], cap: 'square' },
    x: 50,
    y: 20,
    rotation: 0.6,
    scaleX: 2,
  },
  'round joins': { line: { points: ZIGZAG } },
  'round joins and caps': { line: { points: ZIGZAG, cap: 'round' } },
  'round joins and square caps': { line: { points: ZIGZAG, cap: 'square' } },
  'mitred joins': { line: { points: ZIGZAG, join: 'miter' } },
  'bevelled joins': { line: { points: ZIGZAG, join: 'bevel' } },
  'a translucent line that crosses itself': { line: { points: CROSSING }, alpha: 0.5 },
  'a translucent colour': { line: { points: ZIGZAG, cap: 'round' }, stroke: '#2060ff80' },
  'a loop': { line: { points: [20, 20, 100, 30, 50, 100], closed: true } },
  'a mitred loop with a fill': {
    line: { points: [25, 25, 95, 30, 100, 90, 30, 95], closed: true, join: 'miter' },
    fill: 'gold',
    alpha: 0.7,
  },
  dashes: { line: { points: SLANT, dash: [12, 6, 3] }, dashOffset: 5 },
  'dashes round corners': { line: { points: ZIGZAG, dash: [25, 9] }, dashOffset: -7 },
  'translucent dashes whose caps overlap': {
    line: { points: SLANT, dash: [9, 5], cap: 'round' },
    alpha: 0.5,
  },
  dots: { line: { points: ZIGZAG, dash: [0, 14], cap: 'round' } },
  'many points': { line: { points: WAVE, cap: 'square' }, strokeWidth: 5, alpha: 0.6 },
};

/** Gives the page `differenceFrom`, which compares a snapshot with what a canvas draws, chiefly at eight times the size. */
const addCanvasJudge = (page) =>
  page.evaluate(() => {
    window.differenceFrom = ({ data, width, height }, paint) => {
      const fine = new OffscreenCanvas(8 * width, 8 * height).getContext('2d', { willReadFrequently: true });
      fine.scale(8, 8);
      const alpha = paint(fine) ?? 1;
      const samples = fine.getImageData(0, 0, 8 * width, 8 * height).data;
      const plain = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      paint(plain);
      const plainData = plain.getImageData(0, 0, width, height).data;
      const premultiplied = (pixels, at, opacity = 1) =>
        [0, 1, 2, 3].map((c) => (c < 3 ? pixels[4 * at + c] / 255 : 1) * pixels[4 * at + 3] * opacity);
      const result = { inside: 0, edge: 0, ink: 0, wantedInk: 0 };
      const wanted = Array.from({ length: width * height }, (_, at) => {
        const mean = [0, 0, 0, 0];
        for (let i = 0; i < 64; i++) {
          const from = 4 * ((8 * Math.floor(at / width) + (i >> 3)) * 8 * width + 8 * (at % width) + (i & 7));
          for (let c = 0; c < 4; c++)
            mean[c] += ((c < 3 ? samples[from + c] / 255 : 1) * samples[from + 3] * alpha) / 64;
        }
        return mean;
      });
      wanted.forEach((mean, at) => {
        const seen = premultiplied(data, at);
        const errorFrom = (color) => Math.max(...seen.map((level, c) => Math.abs(level - color[c])));
        // A canvas leaves a flaw of its own in the crook of a join.
        const error = Math.min(errorFrom(mean), errorFrom(premultiplied(plainData, at, alpha)));
        const around = [-1, 0, 1].flatMap((dy) =>
          [-1, 0, 1].map((dx) => wanted[at + dy * width + dx] ?? mean),
        );
        const kind = around.some((other) => other.some((level, c) => Math.abs(level - mean[c]) > 4))
          ? 'edge'
          : 'inside';
        result[kind] = Math.max(result[kind], error);
        result.ink += seen[3];
        result.wantedInk += mean[3];
      });
      return result;
    };
  });

/** In levels. An edge that was not smoothed would be out by 127, and one in the wrong place by up to 255. */
function expectLikeCanvas({ inside, edge, ink, wantedInk }, name, renderer) {
  expect.soft(wantedInk, name).toBeGreaterThan(10_000);
  expect.soft(inside, name).toBeLessThanOrEqual(3);
  expect.soft(edge, name).toBeLessThan(100);
  // A canvas rounds corners to a quarter of a pixel, which shows in the weight of a thin line.
  expect.soft(Math.abs(ink / wantedInk - 1), name).toBeLessThan(renderer === 'canvas2d' ? 0.08 : 0.03);
}

test.beforeEach(({ page }) => addCanvasJudge(page));

for (const renderer of RENDERERS) {
  test(`${renderer} strokes lines as a canvas does`, async ({ page }) => {
    const results = await page.evaluate(
      async ([renderer, cases]) => {
        const stage = await makeStage({ renderer, width: 120, height: 120 });
        const results = {};
        for (const [name, given] of Object.entries(cases)) {
          const props = { stroke: '#2060ff', strokeWidth: 8, ...given };
          const { points, cap = 'butt', join = 'round', dash = [], closed } = props.line;
          const sprite = stage.add({ ...props, line: { ...props.line, points: new Float32Array(points) } });
          results[name] = differenceFrom(await stage.snapshot(), (context) => {
            context.translate(props.x ?? 0, props.y ?? 0);
            context.rotate(props.rotation ?? 0);
            context.scale(props.scaleX ?? 1, 1);
            Object.assign(context, {
              lineCap: cap,
              lineJoin: join,
              miterLimit: 4,
              lineWidth: props.strokeWidth,
            });
            Object.assign(context, { strokeStyle: props.stroke, fillStyle: props.fill });
            context.setLineDash(dash);
            context.lineDashOffset = props.dashOffset ?? 0;
            for (let i = 0; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
            if (closed) context.closePath();
            if (props.fill) context.fill();
            context.stroke();
            return props.alpha;
          });
          sprite.destroy();
        }
        return results;
      },
      [renderer, CASES],
    );
    for (const name in CASES) expectLikeCanvas(results[name], name, renderer);
  });

  test(`${renderer} draws arrowheads, insets and a share of a line or an outline`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, width: 120, height: 120 });
      const box = { x: 10, y: 20, width: 100, height: 80 };
      const level = [10, 60, 110, 60];
      // With a width of 6, an arrowhead is 24 long and 19.2 wide.
      const cases = {
        arrow: [{ line: { points: level, arrow: true } }, 'M10 60H88', 'M110 60L86 50.4V69.6Z'],
        'two translucent arrows, inset': [
          { line: { points: level, arrow: 'both', inset: [4, 10], cap: 'round' }, alpha: 0.5 },
          'M36 60H78',
          'M100 60L76 50.4V69.6ZM14 60L38 50.4V69.6Z',
        ],
        'an arrow on its way round a corner': [
          { line: { points: [20, 10, 100, 10, 100, 90], arrow: 'end' }, drawn: 0.75 },
          'M20 10H100V28',
          'M100 50L90.4 26H109.6Z',
        ],
        rectangle: [{ ...box, drawn: 0.5 }, 'M13 23H107V97', '', { lineJoin: 'miter' }],
        'rounded rectangle': [
          { ...box, cornerRadius: 23, drawn: 0.5 },
          'M33 23H87a20 20 0 0 1 20 20V77a20 20 0 0 1 -20 20',
        ],
        ellipse: [{ ...box, shape: 'ellipse', drawn: 0.75 }, 'M60 23A47 37 0 1 1 13 60'],
        'path of two parts': [
          { shape: 'M10 10H110M10 50H110M60 110h0', drawn: 0.75 },
          'M10 10H110M10 50H60',
          '',
          { lineCap: 'round' },
        ],
        arc: [
          { shape: 'M20 60A40 40 0 0 1 100 60', drawn: 0.5 },
          'M20 60A40 40 0 0 1 60 20',
          '',
          { lineCap: 'round' },
        ],
      };
      const results = {};
      for (const [name, [props, stroked, filled = '', style]] of Object.entries(cases)) {
        const sprite = stage.add({ stroke: 'black', strokeWidth: 6, ...props });
        results[name] = differenceFrom(await stage.snapshot(), (context) => {
          Object.assign(context, { lineWidth: 6, lineJoin: 'round', ...style });
          context.stroke(new Path2D(stroked));
          context.fill(new Path2D(filled));
          return props.alpha;
        });
        sprite.destroy();
      }
      return results;
    }, renderer);
    for (const name in results) expectLikeCanvas(results[name], name);
  });

  test(`${renderer} keeps lines sharp and in place at a zoom of a million`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, width: 120, height: 120 });
      const slant = [0, 0, 800, 600];
      stage.camera.set({ x: 400, y: 300, zoom: 1e6 });
      const cases = {
        bar: [{ line: { points: slant }, strokeWidth: 8e-6 }],
        raster: [{ line: { points: [...slant, 0, 600], join: 'miter' }, strokeWidth: 8e-6 }],
        'fixed width': [{ line: { points: slant, fixedWidth: true }, strokeWidth: 8 }],
        'fixed dashes': [
          { line: { points: slant, fixedWidth: true, dash: [15, 10] }, strokeWidth: 8 },
          [15, 10],
        ],
      };
      const results = {};
      for (const [name, [props, dash = []]] of Object.entries(cases)) {
        const sprite = stage.add({ stroke: 'black', ...props });
        results[name] = differenceFrom(await stage.snapshot(), (context) => {
          context.lineWidth = 8;
          context.setLineDash(dash);
          context.stroke(new Path2D('M-20 0L140 120'));
        });
        sprite.destroy();
      }
      return results;
    }, renderer);
    for (const name in results) expectLikeCanvas(results[name], name);
  });

  test(`${renderer} lays a translucent gradient over a line once, where it crosses itself too`, async ({
    page,
  }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, width: 120, height: 120 });
      const stroke = 'linear-gradient(to right, #ff000080, #0000ff80)';
      const cases = [
        [{ line: { points: [20, 20, 100, 100, 100, 20, 20, 100] } }, 'M20 20L100 100V20L20 100'],
        [{ x: 16, y: 16, width: 88, height: 88, drawn: 0.5 }, 'M20 20H100V100'],
      ];
      const results = [];
      for (const [props, path] of cases) {
        const sprite = stage.add({ ...props, stroke, strokeWidth: 8 });
        const paint = (context) => {
          context.strokeStyle = context.createLinearGradient(16, 0, 104, 0);
          context.strokeStyle.addColorStop(0, '#ff000080');
          context.strokeStyle.addColorStop(1, '#0000ff80');
          Object.assign(context, { lineWidth: 8, lineJoin: props.line ? 'round' : 'miter' });
          context.stroke(new Path2D(path));
        };
        results.push(differenceFrom(await stage.snapshot(), paint));
        sprite.destroy();
      }
      return results;
    }, renderer);
    for (const result of results) expectLikeCanvas(result);
  });

  test(`${renderer} shows a link at its sprites in the frame that they move`, async ({ page }) => {
    const results = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, width: 120, height: 120 });
      const links = stage.add({ cache: true, x: 7 });
      const arm = stage.add({ x: 60, y: 60, scaleX: 2 });
      const hand = arm.add({ x: 20 });
      const post = stage.add({ x: 10, y: 10 });
      links.add({ line: { points: [post, hand] }, stroke: 'black', strokeWidth: 6 });
      arm.run(st.tween({ rotation: Math.PI }, 200, 'linear'));
      const results = [];
      for (const place of ['60 100', '20 60']) {
        await stage.step(100);
        results.push(
          differenceFrom(await stage.snapshot(), (context) => {
            context.lineWidth = 6;
            context.stroke(new Path2D(`M10 10L${place}`));
          }),
        );
      }
      return results;
    }, renderer);
    for (const result of results) expectLikeCanvas(result);
  });
}

test('a smooth line passes through its points, and through those of a circle it is round', async ({
  page,
}) => {
  const result = await page.evaluate(async () => {
    const stage = await makeStage({ width: 120, height: 120 });
    const points = Array.from({ length: 16 }, (_, i) => [
      45 * Math.cos((i * Math.PI) / 8),
      45 * Math.sin((i * Math.PI) / 8),
    ]);
    stage.add({
      x: 60,
      y: 60,
      line: { points, smooth: true, closed: true },
      stroke: 'black',
      strokeWidth: 6,
    });
    return differenceFrom(await stage.snapshot(), (context) => {
      context.lineWidth = 6;
      context.arc(60, 60, 45, 0, 2 * Math.PI);
      context.stroke();
    });
  });
  expectLikeCanvas(result);
});

test('a fixed width is the same each way under a scale that is not', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const stage = await makeStage({ width: 120, height: 120 });
    const chart = stage.add({});
    chart.add({
      line: { points: [1, 40, 5, 40, 5, 200], fixedWidth: true },
      stroke: '#0008',
      strokeWidth: 6,
    });
    await stage.flush();
    chart.set({ scaleX: 20, scaleY: 0.5 });
    return differenceFrom(await stage.snapshot(), (context) => {
      Object.assign(context, { lineWidth: 6, lineJoin: 'round', strokeStyle: '#0008' });
      context.stroke(new Path2D('M20 20H100V100'));
    });
  });
  expectLikeCanvas(result);
});

test('a chart with dozens of points to a pixel keeps its band and its one spike', async ({ page }) => {
  const alphas = await page.evaluate(async () => {
    const stage = await makeStage();
    const points = Array.from({ length: 5000 }, (_, i) => [i / 50, i === 2523 ? 10 : 60 + 20 * Math.sin(i)]);
    stage.add({ line: { points }, stroke: 'black', strokeWidth: 3 });
    const image = await stage.snapshot();
    const row = (y) => Array.from({ length: 96 }, (_, x) => pixel(image, x + 2, y)[3]);
    return {
      band: Math.min(...row(41), ...row(60), ...row(78)),
      below: Math.max(...row(83)),
      spike: row(11).flatMap((alpha, x) => (alpha > 200 ? [x + 2] : [])),
    };
  });
  expect(alphas).toEqual({ band: 255, below: 0, spike: [49, 50, 51] });
});

test('lines and outlines are first painted while the page is blocked', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const stage = await makeStage({ autoStart: true, preload: ['lines'] });
    const line = { points: [10, 50, 50, 40, 90, 50], smooth: true, arrow: true };
    stage.add({ line, stroke: 'red', strokeWidth: 6, drawn: 0 }).run(st.tween({ drawn: 1 }, 600));
    stage.add({ width: 20, height: 20, stroke: 'red', drawn: 0 }).run(st.tween({ drawn: 0.9 }, 600));
    const before = await stage.stats();
    for (const end = performance.now() + 1500; performance.now() < end; );
    const { draws } = await stage.stats();
    return { draws: draws - before.draws, middle: pixel(await stage.snapshot(), 50, 40) };
  });
  expect(result.draws).toBeGreaterThan(4);
  expect(result.middle).toEqual([255, 0, 0, 255]);
});

test('a cached group that was hidden shows where a linked sprite in it has gone', async ({ page }) => {
  const colors = await page.evaluate(async () => {
    const stage = await makeStage();
    const outer = stage.add({});
    const end = outer.add({ cache: true }).add({ x: 10, y: 10, width: 10, height: 10, fill: 'red' });
    stage.add({ line: { points: [[0, 0], end] } });
    await stage.flush();
    outer.set({ visible: false });
    end.set({ x: 60 });
    await stage.flush();
    outer.set({ visible: true });
    const image = await stage.snapshot();
    return [pixel(image, 15, 15), pixel(image, 65, 15)];
  });
  expect(colors).toEqual([
    [0, 0, 0, 0],
    [255, 0, 0, 255],
  ]);
});

test('a moving link can be filtered, serve as a mask and be exported', async ({ page }) => {
  const colors = await page.evaluate(async () => {
    const stage = await makeStage();
    const group = stage.add({});
    const pairs = [20, 50, 80].map((y) => [10, 30].map((x) => group.add({ x, y })));
    const links = pairs.map((points) => stage.add({ line: { points }, stroke: 'red', strokeWidth: 8 }));
    await stage.flush();
    links[1].set({ filter: 'invert(1)' });
    stage.add({ width: 100, height: 100, fill: 'blue', mask: links[2] });
    for (const x of [20, 40]) {
      await stage.flush();
      group.set({ x });
    }
    const context = new OffscreenCanvas(200, 200).getContext('2d');
    context.drawImage(await createImageBitmap(await stage.toBlob({ scale: 2 })), 0, 0);
    const read = (image, scale) =>
      [20, 50, 80].flatMap((y) => [40, 60].map((x) => `${pixel(image, x * scale, y * scale)}`));
    return [read(context.getImageData(0, 0, 200, 200), 2), read(await stage.snapshot(), 1)];
  });
  const wanted = ['255,0,0,255', '0,255,255,255', '0,0,255,255'].flatMap((color) => ['0,0,0,0', color]);
  expect(colors).toEqual([wanted, wanted]);
});

test('dashes too fine to see become a fainter line', async ({ page }) => {
  const color = await page.evaluate(async () => {
    const stage = await makeStage();
    stage.add({ line: { points: [0, 50, 100, 50], dash: [1e-9, 3e-9] }, stroke: 'black', strokeWidth: 6 });
    return pixel(await stage.snapshot(), 50, 50);
  });
  expectColor(color, [0, 0, 0, 64]);
});

test('the page reads a line back, hears of a bad one, and loses a link with its sprite', async ({ page }) => {
  const result = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code, message }) => errors.push({ code, message }));
    const end = stage.add({ x: 90, y: 50 });
    const link = stage.add({ line: { points: [[10, 50], end], arrow: true }, stroke: 'red', strokeWidth: 4 });
    link.set({ line: { points: new Float32Array([0, 0, 5, NaN]) } });
    const { line } = await link.get();
    const kept = pixel(await stage.snapshot(), 30, 50);
    end.destroy();
    const after = pixel(await stage.snapshot(), 30, 50);
    return {
      errors,
      first: line.points[0],
      isEnd: line.points[1] === end,
      kept,
      after,
      dead: link.destroyed,
    };
  });
  expect(result).toEqual({
    errors: [{ code: 'invalid-value', message: expect.stringMatching(/y of point 1 .* not NaN/) }],
    first: [10, 50],
    isEnd: true,
    kept: [255, 0, 0, 255],
    after: [0, 0, 0, 0],
    dead: true,
  });
});
