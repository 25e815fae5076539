import { apng, gif, png, serveFiles } from '../fixtures/assets/files.js';
import { expect, expectColor, RENDERERS, test } from './support/fixtures.js';

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const CLEAR = [0, 0, 0, 0];
const HALF_ORANGE = [200, 100, 0, 128];
const NO_DECODER = '(st) => { self.ImageDecoder = undefined; st.serve({}); }';

for (const renderer of RENDERERS) {
  test(`every kind of source gives the same pixels and stays usable, on ${renderer}`, async ({
    page,
    server,
  }) => {
    const { folder } = serveFiles(server, { 'a b é.png': png(4, 3, HALF_ORANGE) });
    const found = await page.evaluate(
      async ({ renderer, url, color }) => {
        const stage = await makeStage({ renderer, background: '#fff' });
        const blob = await (await fetch(url)).blob();
        const buffer = await blob.arrayBuffer();
        const data = imageData(4, 3, color);
        const bitmap = await createImageBitmap(data, { premultiplyAlpha: 'none' });
        const canvas = Object.assign(document.createElement('canvas'), { width: 4, height: 3 });
        const offscreen = new OffscreenCanvas(4, 3);
        for (const each of [canvas, offscreen]) each.getContext('2d').putImageData(data, 0, 0);
        const stillLoading = Object.assign(new Image(), { src: `${url}?late` });
        const lazy = Object.assign(new Image(), { loading: 'lazy', src: `${url}?lazy` });
        const dataUrl = canvas.toDataURL();
        const sources = [
          url,
          new URL(url, location),
          dataUrl,
          blob,
          buffer,
          data,
          bitmap,
          canvas,
          offscreen,
          stillLoading,
          lazy,
        ];
        const loads = sources.map((source) => stage.loadImage(source));
        // What a source holds at the call is what counts.
        data.data.fill(0);
        canvas.getContext('2d').clearRect(0, 0, 4, 3);
        const frames = await Promise.all(loads);
        for (const [at, image] of frames.entries()) stage.add({ image, x: at * 5 });
        const picture = await stage.snapshot();
        return {
          sizes: [...new Set(frames.map((frame) => `${frame.width}×${frame.height}`))],
          colors: frames.map((_, at) => pixel(picture, at * 5 + 3, 2)),
          intact: [bitmap.width, data.data.length, offscreen.width, buffer.byteLength === blob.size],
        };
      },
      { renderer, url: `${folder}a b é.png`, color: HALF_ORANGE },
    );
    expect(found).toMatchObject({ sizes: ['4×3'], intact: [4, 48, 4, true] });
    for (const color of found.colors) expectColor(color, [227, 177, 127, 255]);
  });

  test(`a shrunk frame is the mean of its own pixels alone, on ${renderer}`, async ({ page }) => {
    const colors = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, pixelRatio: 1 });
      // One white line in four, with red neighbours on all sides.
      const sheet = imageData(192, 192, (x, y) => {
        const level = x % 4 ? 0 : 255;
        return x >> 6 === 1 && y >> 6 === 1 ? [0, level, level, 255] : [255, 0, 0, 255];
      });
      const image = (await stage.loadGrid(sheet, { frameWidth: 64, frameHeight: 64 })).frame(4);
      stage.add({ image, width: 4, height: 4 });
      stage.add({ image, x: 10, width: 4, height: 64 });
      const picture = await stage.snapshot();
      return [
        [0, 0],
        [3, 3],
        [10, 0],
        [13, 63],
      ].map(([x, y]) => pixel(picture, x, y));
    }, renderer);
    for (const color of colors) expectColor(color, [0, 64, 64, 255]);
  });

  test(`an image that joins a shared texture after it was drawn shows, on ${renderer}`, async ({ page }) => {
    const colors = await page.evaluate(async (renderer) => {
      const stage = await makeStage({ renderer, pixelRatio: 1 });
      // Enough to fill one page and start another.
      for (let at = 0; at < 12; at++) {
        const image = await stage.loadImage(imageData(300, 300 - at, [at * 20, 0, 255, 255]));
        stage.add({ image, x: at * 8 });
        await stage.flush();
      }
      const picture = await stage.snapshot();
      return Array.from({ length: 12 }, (_, at) => pixel(picture, at * 8, 0));
    }, renderer);
    expect(colors).toEqual(colors.map((_, at) => [at * 20, 0, 255, 255]));
  });

  test(`an SVG is sharp at the size shown, on ${renderer}`, async ({ page, server }) => {
    // The edge lies inside a pixel of the SVG's own size, where one raster could only blur it.
    const svg =
      '<svg viewBox="0 0 4 2"><rect width="4" height="2" fill="#00f"/><rect width="1.25" height="2" fill="red"/></svg>';
    const { folder } = serveFiles(server, { 'edge.svg': Buffer.from(`\ufeff${svg}`, 'utf16le') });
    const found = await page.evaluate(
      async ({ renderer, folder }) => {
        const stage = await makeStage({ renderer, pixelRatio: 2 });
        const image = await stage.loadImage(`${folder}edge.svg`);
        const sprite = stage.add({ image });
        const edgeAt = async (scaleX, scaleY, x = 0) => {
          sprite.set({ scaleX, scaleY, x });
          const picture = await stage.snapshot();
          const edge = (x + 1.25 * scaleX) * 2;
          return [pixel(picture, edge - 1, 1), pixel(picture, edge, 1)];
        };
        const edges = [await edgeAt(4, 4), await edgeAt(16, 1), await edgeAt(512, 512, -600)];
        // Far past the largest raster, it still draws.
        sprite.set({ scaleX: 1e5, scaleY: 1e5, x: 0 });
        return { size: [image.width, image.height], edges, huge: pixel(await stage.snapshot(), 50, 50) };
      },
      { renderer, folder },
    );
    expect(found).toEqual({ size: [4, 2], edges: Array(3).fill([RED, BLUE]), huge: RED });
  });
}

test('a premultiplied libGDX page is not multiplied twice, and every quarter turn is undone', async ({
  page,
  server,
}) => {
  const regions = [0, 90, 180, 270].map((turn) => `r${turn}\nbounds:0,0,2,2\nrotate:${turn}\n`).join('');
  const { folder } = serveFiles(server, {
    'a.atlas': `a.png\npma:true\n${regions}`,
    'a.png': png(2, 2, (x, y) => (x || y ? BLUE : [100, 50, 0, 128])),
  });
  const colors = await page.evaluate(async (folder) => {
    const stage = await makeStage({ background: '#000', pixelRatio: 1 });
    const atlas = await stage.loadAtlas(`${folder}a.atlas`);
    for (const [at, name] of atlas.names.entries()) stage.add({ image: atlas.frame(name), x: at * 10 });
    const picture = await stage.snapshot();
    // Undoing an anticlockwise turn carries the marked corner clockwise.
    return [
      [0, 0],
      [11, 0],
      [21, 1],
      [30, 1],
    ].map(([x, y]) => pixel(picture, x, y));
  }, folder);
  for (const color of colors) expectColor(color, [100, 50, 0, 255]);
});

for (const decoder of [true, false]) {
  test(`a GIF is composited and timed ${decoder ? 'with' : 'without'} ImageDecoder`, async ({
    page,
    server,
  }) => {
    const { folder } = serveFiles(server, { 'a.gif': gif(), 'cut.gif': gif().subarray(0, 55) });
    const scripts = [];
    page.on('request', (request) => scripts.push(request.url()));
    const found = await page.evaluate(
      async ({ folder, setUp }) => {
        const stage = await makeStage({ pixelRatio: 1, ...(setUp && { worker: workerWith(setUp) }) });
        const { frames, durations, plays } = await stage.loadAnimation(`${folder}a.gif`);
        for (const [y, image] of frames.entries()) stage.add({ image, y });
        const picture = await stage.snapshot();
        const rows = frames.map((_, y) => [0, 1, 2].map((x) => pixel(picture, x, y)));
        return { rows, durations, plays, cut: await failure(() => stage.loadAnimation(`${folder}cut.gif`)) };
      },
      { folder, setUp: !decoder && NO_DECODER },
    );
    expect(found).toMatchObject({
      rows: [
        [RED, RED, RED],
        [GREEN, RED, RED],
        [RED, BLUE, RED],
        [RED, CLEAR, GREEN],
      ],
      durations: [100, 100, 20, 250],
      plays: 3,
      cut: { code: 'bad-image', message: expect.stringMatching(/cut\.gif.*cut off/) },
    });
    expect(scripts.some((url) => /\/dist\/.*gif/.test(url))).toBe(!decoder);
  });
}

test('an APNG needs ImageDecoder, and a still image does not', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'a.png': apng([RED, HALF_ORANGE]), 'still.png': png(1, 1, RED) });
  const found = await page.evaluate(
    async ({ folder, setUp }) => {
      const stage = await makeStage({ background: '#fff' });
      const { frames, durations, plays } = await stage.loadAnimation(`${folder}a.png`);
      stage.add({ image: frames[1] });
      const without = await makeStage({ worker: workerWith(setUp) });
      return {
        durations,
        plays,
        color: pixel(await stage.snapshot(), 1, 1),
        refusal: await failure(() => without.loadAnimation(`${folder}a.png`)),
        stills: (await without.loadAnimation(`${folder}still.png`)).frames.length,
      };
    },
    { folder, setUp: NO_DECODER },
  );
  const refusal = { code: 'unsupported', message: expect.stringMatching(/a\.png.*ImageDecoder/) };
  expect(found).toMatchObject({ durations: [50, 50], plays: 2, refusal, stills: 1 });
  expectColor(found.color, [227, 177, 127, 255]);
});

test('a hundred separate images take one draw call', async ({ page }) => {
  const calls = await page.evaluate(async () => {
    const worker = workerWith((st) => {
      let calls = 0;
      const { prototype } = WebGL2RenderingContext;
      for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
        const draw = prototype[name];
        prototype[name] = function (...args) {
          calls++;
          draw.apply(this, args);
        };
      }
      class Counter extends st.Sprite {
        calls() {
          return calls;
        }
      }
      st.serve({ Counter });
    });
    const stage = await makeStage({ renderer: 'webgl2', worker });
    const counter = stage.spawn('Counter');
    const loads = Array.from({ length: 100 }, (_, at) => stage.loadImage(imageData(32, 32, [at, 0, 0, 255])));
    const images = await Promise.all(loads);
    await stage.flush();
    const before = await counter.call('calls');
    for (const [x, image] of images.entries()) stage.add({ image, x });
    await stage.flush();
    return (await counter.call('calls')) - before;
  });
  expect(calls).toBe(1);
});

test('a JPEG and a still WebP load whole, and are refused when cut off', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const stage = await makeStage();
    const canvas = new OffscreenCanvas(64, 48);
    canvas.getContext('2d').putImageData(
      imageData(64, 48, (x, y) => [(x * y * 37) & 255, x * 4, y * 5, 255]),
      0,
      0,
    );
    const check = async (type) => {
      const blob = await canvas.convertToBlob({ type });
      const { width, height } = await stage.loadImage(blob);
      return [width, height, (await failure(() => stage.loadImage(blob.slice(0, blob.size - 200))))?.code];
    };
    return [await check('image/jpeg'), await check('image/webp')];
  });
  expect(found).toEqual(Array(2).fill([64, 48, 'bad-image']));
});
