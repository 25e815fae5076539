import { expect, expectColor, RENDERERS, test } from './support/fixtures';
import { frames, screenshot } from './support/screenshot';

const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];

/** Starts `stage` on the element #it of this markup. */
function mount(page, html, options = {}) {
  return page.evaluate(
    async ([html, options]) => {
      document.body.setHTMLUnsafe(html);
      window.it =
        document.querySelector('#it') ?? document.querySelector('#host').shadowRoot.querySelector('#it');
      window.stage = await st.createStage(it, { renderer: 'canvas2d', background: 'blue', ...options });
    },
    [html, options],
  );
}

/** The logical size, the canvas's size on the page, and its size in pixels, once the page has had time to grow. */
async function sizes(page) {
  await page.evaluate(() => stage.flush());
  await frames(page, 6);
  return page.evaluate(async () => {
    const { width, height } = await stage.snapshot();
    return [stage.width, stage.height, stage.canvas.clientWidth, stage.canvas.clientHeight, width, height];
  });
}

const restyle = (page, style) => page.evaluate((style) => void Object.assign(it.style, style), style);

test.describe('at a pixel ratio of 2', () => {
  test.use({ deviceScaleFactor: 2, viewport: { width: 600, height: 400 } });

  test('each kind of element gets its size, and does not grow', async ({ page }) => {
    const fixed = { width: 80, height: 60 };
    const column = 'display:flex;flex-direction:column;min-height:300px';
    for (const [html, options, expected] of [
      ['<canvas id=it></canvas>', {}, [300, 150, 300, 150, 600, 300]],
      ['<canvas id=it width=50 height=40></canvas>', {}, [50, 40, 50, 40, 100, 80]],
      ['<canvas id=it></canvas>', fixed, [80, 60, 80, 60, 160, 120]],
      ['<canvas id=it style="width:100%"></canvas>', {}, [600, 300, 600, 300, 1200, 600]],
      ['<canvas id=it style="width:160px"></canvas>', fixed, [80, 60, 160, 120, 320, 240]],
      ['<canvas id=it style="width:160px"></canvas>', { ...fixed, fit: 'none' }, [80, 60, 80, 60, 160, 120]],
      ['<canvas id=it style="width:90px;aspect-ratio:3"></canvas>', {}, [90, 30, 90, 30, 180, 60]],
      [
        '<canvas id=it style="width:100px;height:70px;padding:5px;border:5px solid;box-sizing:border-box"></canvas>',
        {},
        [80, 50, 90, 60, 160, 100],
      ],
      ['<div id=it></div>', {}, [600, 150, 600, 150, 1200, 300]],
      ['<div id=it><p style="margin:0;height:20px"></p></div>', {}, [600, 150, 600, 150, 1200, 300]],
      ['<div id=it style="display:inline-block"></div>', {}, [300, 150, 300, 150, 600, 300]],
      ['<div id=it style="width:90px;height:70px;padding:9px"></div>', {}, [90, 70, 90, 70, 180, 140]],
      ['<div id=it style="width:90px;aspect-ratio:1/2"></div>', {}, [90, 180, 90, 180, 180, 360]],
      ['<div id=it style="min-height:250px"></div>', {}, [600, 250, 600, 250, 1200, 500]],
      [`<div style="${column}"><div id=it style="flex:1"></div></div>`, {}, [600, 300, 600, 300, 1200, 600]],
      ['<div id=it style="height:200px"></div>', fixed, [80, 60, 80, 60, 160, 120]],
      ['<div id=it style="width:400px"></div>', { ...fixed, fit: 'contain' }, [80, 60, 400, 300, 800, 600]],
      [
        '<div id=it style="height:200px"></div>',
        { width: 60, fit: 'contain' },
        [60, 20, 600, 200, 1200, 400],
      ],
      ['<div id=it></div>', { ...fixed, pixelRatio: 0.5 }, [80, 60, 80, 60, 40, 30]],
    ]) {
      await mount(page, html, options);
      expect.soft(await sizes(page), `${html} ${JSON.stringify(options)}`).toEqual(expected);
      await page.evaluate(() => stage.destroy());
    }
  });

  test('a container that is sized by min-height can shrink again', async ({ page }) => {
    await mount(page, '<div id=it style="min-height:300px"></div>');
    await restyle(page, { minHeight: '200px' });
    expect(await sizes(page)).toEqual([600, 200, 600, 200, 1200, 400]);
    await restyle(page, { minHeight: '0' });
    expect(await sizes(page)).toEqual([600, 150, 600, 150, 1200, 300]);
  });

  test('a line of one device pixel is sharp on the screen', async ({ page }) => {
    await mount(page, '<div id=it style="width:101px;height:51px"></div>');
    await page.evaluate(async () => {
      const image = await stage.loadImage(imageData(1, 102, [255, 0, 0, 255]));
      stage.add({ image, x: 90, width: 0.5, height: 51 });
    });
    await expect
      .poll(async () => {
        const at = await screenshot(page);
        return [at(179, 50), at(180, 50), at(181, 50)];
      })
      .toEqual([BLUE, RED, BLUE]);
  });
});

test('the stage follows a change of the pixel ratio, twice', async ({ page }) => {
  await mount(page, '<canvas id=it width=100 height=50></canvas>');
  const session = await page.context().newCDPSession(page);
  for (const ratio of [2, 1.5]) {
    const metrics = { width: 400 * ratio, height: 400, mobile: false, deviceScaleFactor: ratio };
    await session.send('Emulation.setDeviceMetricsOverride', metrics);
    await expect.poll(() => sizes(page)).toEqual([100, 50, 100, 50, 100 * ratio, 50 * ratio]);
  }
});

for (const renderer of RENDERERS) {
  test(`no frame is blank while the element is resized, with ${renderer}`, async ({ page }) => {
    await mount(page, '<div id=it style="width:100px;height:100px"></div>', { renderer });
    await expect.poll(async () => (await screenshot(page))(20, 20)).toEqual(BLUE);
    const seen = await page.evaluate(async () => {
      const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      const colors = new Set();
      for (let i = 0; i < 30; i++) {
        it.style.width = `${100 + i * 7}px`;
        await new Promise(requestAnimationFrame);
        probe.clearRect(0, 0, 1, 1);
        probe.drawImage(stage.canvas, 20, 20, 1, 1, 0, 0, 1, 1);
        colors.add(String(probe.getImageData(0, 0, 1, 1).data));
      }
      return [...colors];
    });
    expect(seen).toEqual(['0,0,255,255']);
    expect(await sizes(page)).toEqual([303, 100, 303, 100, 303, 100]);
  });
}

// A scene of 100×100 in 400×200, with a red square over its 40..60.
for (const [fit, pixels, square, edge] of [
  ['contain', [200, 200], [180, 80, 220, 120], WHITE],
  ['cover', [400, 400], [160, 60, 240, 140], BLUE],
  ['fill', [400, 200], [160, 80, 240, 120], BLUE],
  ['none', [100, 100], [40, 40, 60, 60], WHITE],
]) {
  test(`fit: '${fit}' places the scene, and fromClient agrees`, async ({ page }) => {
    await mount(page, '<div id=it style="width:400px;height:200px"></div>', { width: 100, height: 100, fit });
    const [left, top, right, bottom] = square;
    const corner = await page.evaluate(
      async ([x, y]) => {
        const image = await stage.loadImage(imageData(20, 20, [255, 0, 0, 255]));
        stage.add({ image, x: 40, y: 40, sampling: 'nearest' });
        return stage.fromClient(x, y);
      },
      [left, bottom],
    );
    expect([corner.x, corner.y]).toEqual([40, 60]);
    expect((await sizes(page)).slice(4)).toEqual(pixels);
    await expect.poll(async () => (await screenshot(page))(left, top)).toEqual(RED);
    const at = await screenshot(page);
    expectColor(at(right - 1, bottom - 1), RED);
    expectColor(at(left - 1, top), BLUE);
    expectColor(at(right - 1, bottom), BLUE);
    expectColor(at(390, 100), edge);
  });
}

// The same scene and box, fitted by the page's CSS. The red square's corners are found on the screen.
for (const [css, square] of [
  ['object-fit: contain', [180, 80, 220, 120]],
  ['object-fit: cover', [160, 60, 240, 140]],
  ['object-fit: scale-down', [190, 90, 210, 110]],
  ['object-fit: none; object-position: 10px 100%', [50, 140, 70, 160]],
  ['object-fit: contain; object-position: right 30px top 0', [250, 80, 290, 120]],
]) {
  test(`fromClient agrees with the screen under "${css}"`, async ({ page }) => {
    const html = `<style>canvas { width: 400px; height: 200px; ${css} }</style><canvas id=it></canvas>`;
    await mount(page, html, { width: 100, height: 100 });
    const corners = await page.evaluate(async ([left, top, right, bottom]) => {
      stage.add({ shape: 'rect', x: 40, y: 40, width: 20, height: 20, fill: 'red' });
      return [stage.fromClient(left, top), stage.fromClient(right, bottom)];
    }, square);
    expect(corners).toEqual([
      { x: 40, y: 40 },
      { x: 60, y: 60 },
    ]);
    const [left, top, right, bottom] = square;
    await expect.poll(async () => (await screenshot(page))(left, top)).toEqual(RED);
    const at = await screenshot(page);
    expect([at(left - 1, top), at(right - 1, bottom - 1), at(right - 1, bottom)]).toEqual([BLUE, RED, BLUE]);
  });
}

test('an object-fit that overrides the option later on is followed', async ({ page }) => {
  const options = { width: 100, height: 100, fit: 'fill' };
  await mount(page, '<div id=it style="width:400px;height:200px"></div>', options);
  await page.addStyleTag({ content: 'canvas { object-fit: contain !important }' });
  expect(await page.evaluate(() => stage.fromClient(180, 120))).toEqual({ x: 40, y: 60 });
  expect((await sizes(page)).slice(4)).toEqual([200, 200]);
});

for (const [how, hidden, shown] of [
  ['hidden', 'display:none;width:120px;height:80px', { display: 'block' }],
  ['at zero size', 'width:0;height:0', { width: '120px', height: '80px' }],
]) {
  test(`an element that starts ${how} is drawn when it appears`, async ({ page }) => {
    await mount(page, `<div id=it style="${hidden}"></div>`);
    const before = await page.evaluate(async () => {
      stage.add({ image: await stage.loadImage(imageData(10, 10, [255, 0, 0, 255])), x: 20, y: 30 });
      await stage.flush();
      return [stage.width, stage.height, stage.fromClient(5, 5)];
    });
    expect(before).toEqual([0, 0, { x: 0, y: 0 }]);
    await restyle(page, shown);
    await expect.poll(async () => (await screenshot(page))(25, 35)).toEqual(RED);
    expect(await sizes(page)).toEqual([120, 80, 120, 80, 120, 80]);
    await restyle(page, { display: 'none' });
    expect(await sizes(page)).toEqual([120, 80, 0, 0, 120, 80]);
  });
}

test('fromClient finds a marker that the browser placed over the canvas', async ({ page }) => {
  // The canvas's content starts at 3 + 7 across and 11 + 2 down, so the marker is over its (30, 20).
  const canvas =
    'display:block;width:200px;height:100px;border:solid;border-width:11px 1px 0 3px;padding:2px 20px 9px 7px';
  const pair = `<div style="position:relative"><canvas id=it style="${canvas}"></canvas>
    <i id=marker style="position:absolute;left:40px;top:33px"></i></div>`;
  const inside = (style, html = pair) => `<div style="${style}">${html}</div>`;
  const shadow = (html, light = '') =>
    `<div id=host><template shadowrootmode=open>${html}</template>${light}</div>`;
  for (const html of [
    pair,
    inside('overflow:scroll;height:90px;margin-top:900px', inside('padding:70px')),
    inside('transform:rotate(37deg) scale(1.5,.75);transform-origin:10px 90px'),
    inside('transform:rotate(180deg)'),
    inside('transform:skewX(20deg) translate3d(9px,9px,0)', inside('transform:scaleX(-1) rotate(1rad)')),
    inside('rotate:.3turn;scale:2 -1;translate:50px;transform:rotate(10deg)'),
    inside('zoom:2;rotate:20deg'),
    inside('rotate:30deg', shadow(inside('transform:scale(.5,2)'))),
    inside('scale:1 2', shadow(inside('rotate:70deg', '<slot></slot>'), pair)),
  ]) {
    await mount(page, html, { width: 100, height: 50 });
    const { x, y } = await page.evaluate(() => {
      const marker = it.nextElementSibling;
      marker.scrollIntoView();
      const { left, top } = marker.getBoundingClientRect();
      const point = stage.fromClient(left, top);
      stage.destroy();
      return point;
    });
    expect.soft([x, y], html).toEqual([expect.closeTo(15, 1), expect.closeTo(10, 1)]);
  }
});

test('a size past the limit is refused at the start, and drawn coarser later', async ({ page }) => {
  const refused = await page.evaluate(async () => {
    document.body.innerHTML = '<canvas style="color: red;"></canvas><div style="height:20000px"></div>';
    const before = document.body.innerHTML;
    const [canvas, tall] = document.body.children;
    const errors = [
      await failure(() => st.createStage(canvas, { width: 9000, height: 9000 })),
      await failure(() => st.createStage(tall)),
    ];
    return [...errors.map((error) => error.code), document.body.innerHTML === before];
  });
  expect(refused).toEqual(['limit-exceeded', 'limit-exceeded', true]);
  await mount(page, '<div id=it style="width:20px;height:20px"></div>');
  await restyle(page, { height: '32768px' });
  expect(await sizes(page)).toEqual([20, 32768, 20, 32768, 10, 16384]);
});

test('destroy is safe twice, and leaves no canvas, observer or listener', async ({ page }) => {
  const counts = await page.evaluate(async () => {
    window.live = new Set();
    for (const { prototype } of [ResizeObserver, IntersectionObserver]) {
      const { observe, disconnect } = prototype;
      prototype.observe = function (...args) {
        live.add(this);
        observe.apply(this, args);
      };
      prototype.disconnect = function () {
        live.delete(this);
        disconnect.call(this);
      };
    }
    window.queries = [];
    const match = matchMedia;
    window.matchMedia = (query) => queries[queries.push(match(query)) - 1];
    window.stage = await makeStage({ worker: () => new Worker('/dist/spritethread.worker.js') });
    return live.size;
  });
  const session = await page.context().newCDPSession(page);
  const listeners = async () => {
    const expression =
      '[document, ...queries].flatMap((target) => Object.values(getEventListeners(target)).flat()).length';
    return (await session.send('Runtime.evaluate', { expression, includeCommandLineAPI: true })).result.value;
  };
  expect(counts).toBe(2);
  expect(await listeners()).toBeGreaterThanOrEqual(3);
  await page.evaluate(() => Promise.all([stage.destroy(), stage.destroy()]));
  expect(await listeners()).toBe(0);
  expect(await page.evaluate(() => [live.size, document.querySelector('canvas')])).toEqual([0, null]);
});
