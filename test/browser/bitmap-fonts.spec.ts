import { PNG } from 'pngjs';
import { findOnPath } from '../../scripts/browser.mjs';
import { startScreen } from '../bench/harness/screen.mjs';
import { BLOCKS, blockPage, FIELD, fieldPage, WRITERS } from '../fixtures/bmfont';
import { firefoxPath, launchFirefox } from './other-browsers/firefox.mjs';
import { expect, expectColor, needsCorpus, RENDERERS, test } from './support/fixtures';
import {
  BLACK,
  BLUE,
  box,
  colorAt,
  expectPicture,
  GREEN,
  layers,
  pictures,
  RED,
  WHITE,
} from './support/pictures';
import { screenshot } from './support/screenshot';
import { ISOLATION, startServer } from './support/server.mjs';

function png(colorAt) {
  const data = Buffer.from(Array.from({ length: 256 }, (_, at) => colorAt(at % 16, at >> 4)).flat());
  return PNG.sync.write({ width: 16, height: 16, data });
}

/** Serves a font as /fonts/<name>/font.fnt, with its pages beside it. */
function serveFont({ routes }, name, font, { form = 'text', pageOf = (id) => blockPage(font, id) } = {}) {
  const serve = (file, bytes) => routes.set(`/fonts/${name}/${file}`, (_, response) => response.end(bytes));
  serve('font.fnt', WRITERS[form](font));
  for (const [id, file] of font.pages.entries()) serve(file, png(pageOf(id)));
  return `/fonts/${name}/font.fnt`;
}

async function show(page, url, props, options = {}) {
  const script = async ({ stage, data }) => {
    await stage.loadFont('Two Words', data.url);
    stage.add({ font: '20px "Two Words"', lineHeight: 1, ...data.props });
  };
  return (await pictures(page, options, script, { url, props }))[0];
}

/** "AB A\nB" in the blocks at twice their size. The first pair is kerned. */
const TEXT = 'AB A\nB';
const BOXES = [box(2, 4, 8, 12), box(12, 12, 6, 8), box(30, 4, 8, 12), box(4, 32, 6, 8)];
const blocksIn = (color) => layers(...BOXES.map((shape) => [shape, color]));

for (const form of Object.keys(WRITERS)) {
  test(`a BMFont as ${form} is drawn from its pages, with kerning`, async ({ page, server }) => {
    const url = serveFont(server, form, BLOCKS, { form });
    expectPicture(await show(page, url, { text: TEXT, fill: 'red' }), blocksIn(RED), 0);
  });
}

for (const renderer of RENDERERS) {
  test(`${renderer} draws bitmap glyphs in spans, spaced, cut short and stroked`, async ({
    page,
    server,
  }) => {
    const url = serveFont(server, 'blocks', BLOCKS);
    const spans = ['A', { text: 'B\nA', fill: 'blue' }];
    const picture = await show(
      page,
      url,
      { spans, fill: 'red', letterSpacing: 2, maxLines: 1 },
      { renderer },
    );
    const dots = [24, 30, 36].map((left) => [box(left + 2, 14, 2, 2), BLUE]);
    expectPicture(picture, layers([BOXES[0], RED], [box(14, 12, 6, 8), BLUE], ...dots), 0);

    const stroked = { text: 'A', x: 10, y: 10, fill: 'red', stroke: 'blue', strokeWidth: 2, alpha: 0.5 };
    const [inner, outer] = [box(12, 14, 8, 12), box(10, 12, 12, 16)];
    const ring = (x, y) => outer(x, y) && !inner(x, y);
    const model = layers([ring, [0, 0, 255, 128]], [inner, [255, 0, 0, 128]]);
    expectPicture(await show(page, url, stroked, { renderer }), model);
  });

  test(`${renderer} keeps a distance field sharp at any zoom, and pixel art crisp`, async ({
    page,
    server,
  }) => {
    const url = serveFont(server, 'field', FIELD, { pageOf: () => fieldPage });
    for (const scale of [2, 5, 40, 1000]) {
      // The square's corner goes to 20, 20.
      const at = 20 - 4 * scale;
      const props = { text: 'A', font: '16px "Two Words"', scaleX: scale, scaleY: scale, x: at, y: at };
      expectPicture(
        await show(page, url, props, { renderer }),
        layers([box(20, 20, 8 * scale, 8 * scale), BLACK]),
      );
    }
    const large = { text: 'A', font: '150px "Two Words"', y: -25, fill: 'red' };
    const picture = await show(page, serveFont(server, 'blocks', BLOCKS), large, { renderer });
    expectPicture(picture, layers([box(15, 5, 60, 90), RED]), 0);
  });
}

const PACKED = {
  ...BLOCKS,
  common: { ...BLOCKS.common, packed: 1 },
  pages: ['packed.png'],
  // Both lie in one place, where alpha is 0.
  chars: BLOCKS.chars.map((char, at) => ({ ...char, x: 0, y: 0, page: 0, chnl: [15, 4, 1, 8][at] })),
};
const packedPage = () => (x, y) => [255, 0, x < 3 && y < 4 ? 255 : 0, 0];

test('glyphs are found in whichever channel holds them', async ({ page, server }) => {
  const draw = (name, font, pageOf, props = { fill: 'red' }) =>
    show(page, serveFont(server, name, font, { pageOf }), { text: TEXT, ...props });
  expectPicture(await draw('packed', PACKED, packedPage), blocksIn(RED), 0);
  const grey = await draw('grey', BLOCKS, (id) => blockPage(BLOCKS, id, [128, 128, 128, 255], BLACK));
  expectColor(colorAt(grey, 5, 10), [255, 0, 0, 128]);
  const both = { ...BLOCKS, common: { ...BLOCKS.common, alphaChnl: 2 } };
  const outline = await draw('outline', both, (id) => blockPage(BLOCKS, id, [255, 255, 255, 64]));
  expectColor(colorAt(outline, 5, 10), [0, 0, 0, 128]);
  expectPicture(await draw('art', BLOCKS, (id) => blockPage(BLOCKS, id, GREEN), {}), blocksIn(GREEN), 0);
  expectPicture(await draw('white', BLOCKS, (id) => blockPage(BLOCKS, id), {}), blocksIn(BLACK), 0);

  const single = { ...FIELD, distanceField: { fieldType: 'sdf' } };
  const pageOf = () => (x, y) => [255, 255, 255, fieldPage(x, y)[2]];
  const square = await draw('sdf', single, pageOf, { text: 'A', font: '160px "Two Words"', x: -20, y: -20 });
  expect([19, 20].map((x) => colorAt(square, x, 60)[3])).toEqual([0, 255]);
});

test('a gradient and a batch take a bitmap font', async ({ page, server }) => {
  const url = serveFont(server, 'blocks', BLOCKS);
  const fill = 'linear-gradient(#f00 50%, #00f 50%)';
  const model = layers(...BOXES.map((shape, at) => [shape, at < 3 ? RED : BLUE]));
  expectPicture(await show(page, url, { text: TEXT, fill }), model);
  const script = async ({ stage, data }) => {
    await stage.load({ Blocks: data });
    stage.addBatch(2, { text: 'A', font: '20px Blocks', lineHeight: 1, fill: 'red', x: [0, 28] });
  };
  expectPicture((await pictures(page, {}, script, url))[0], layers([BOXES[0], RED], [BOXES[2], RED]), 0);
});

test('a missing character comes from the next family, or is the font’s own stand-in', async ({
  page,
  server,
}) => {
  const stands = { ...BLOCKS, chars: [...BLOCKS.chars, { ...BLOCKS.chars[1], id: -1, xadvance: 20 }] };
  const urls = { Blocks: serveFont(server, 'blocks', BLOCKS), Stands: serveFont(server, 'stands', stands) };
  const [widths, monospace] = await page.evaluate(async (urls) => {
    const stage = await makeStage();
    await stage.load(urls);
    const widthOf = async (text, families) =>
      (await stage.add({ text, font: `10px ${families}` }).get()).width;
    const lists = ['Blocks, monospace', 'Stands, monospace', 'Stands', 'Blocks, Stands'];
    const widths = await Promise.all(lists.map((list) => widthOf('A\u200bz\u00a0', list)));
    return [widths, await widthOf('z', 'monospace')];
  }, urls);
  expect(widths).toEqual([9 + monospace, 9 + monospace, 29, 29].map((width) => expect.closeTo(width, 3)));
});

test('text follows its font as that arrives and is unloaded', async ({ page, server }) => {
  const [before, loaded, after] = await pictures(
    page,
    {},
    async ({ stage, shoot, data: [url, text] }) => {
      stage.add({ text, font: '20px Late', lineHeight: 1 });
      await shoot();
      const pages = await Promise.all([0, 1].map((id) => fetch(url.replace('font.fnt', `blocks ${id}.png`))));
      const image = await Promise.all(pages.map((response) => response.blob()));
      const font = await stage.loadFont('Late', await (await fetch(url)).blob(), { image });
      await shoot();
      stage.unload(font);
    },
    [serveFont(server, 'blocks', BLOCKS), TEXT],
  );
  expectPicture(loaded, blocksIn(BLACK), 0);
  expect(after.data).toEqual(before.data);
  expect(after.data).not.toEqual(loaded.data);
});

test('a font that is cut off, or lacks a page, is refused by name', async ({ page, server }) => {
  const outside = { ...BLOCKS, chars: [{ ...BLOCKS.chars[1], x: 14 }] };
  const urls = [serveFont(server, 'outside', outside), serveFont(server, 'lost', BLOCKS)];
  server.routes.delete('/fonts/lost/blocks 1.png');
  for (const form in WRITERS) {
    const bytes = WRITERS[form](BLOCKS);
    server.routes.set(`/cut-${form}.fnt`, (_, response) =>
      response.end(bytes.subarray(0, bytes.length * 0.6)),
    );
    urls.push(`/cut-${form}.fnt`);
  }
  const errors = await page.evaluate(async (urls) => {
    const stage = await makeStage();
    return Promise.all(urls.map((url) => failure(() => stage.loadFont('Bad', url))));
  }, urls);
  expect(errors.map(({ code, message }) => `${code} ${message}`)).toEqual([
    expect.stringMatching(/^bad-font .*outside\/font.fnt puts char 65 outside its 16×16 image/),
    expect.stringMatching(/^load-failed .*lost\/font.fnt lacks an image: .*blocks%201.png answered HTTP 404/),
    ...Object.keys(WRITERS).map((form) => expect.stringMatching(`^bad-font .*cut-${form}.fnt is cut off`)),
  ]);
});

test('the code for bitmap fonts is fetched only for one, and a worker that lacks it names the import', async ({
  page,
  server,
}) => {
  const url = serveFont(server, 'blocks', BLOCKS);
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.evaluate(async () => {
    window.stage = await makeStage();
    stage.add({ text: 'Plain', fill: 'linear-gradient(red, blue)' });
    await failure(() => stage.loadFont('Web', new Blob(['wOF2'])));
    await stage.flush();
  });
  expect(fetched.join()).toContain('fonts');
  expect(fetched.join()).not.toContain('richText');
  await page.evaluate((url) => stage.loadFont('Blocks', url), url);
  expect(fetched.join()).toContain('richText');

  const error = await page.evaluate(async (url) => {
    const source = `import { serve } from '${location.origin}/dist/worker.js'; serve({});`;
    const script = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const stage = await makeStage({ worker: () => new Worker(script, { type: 'module' }) });
    return failure(() => stage.loadFont('Blocks', url));
  }, url);
  expect(error).toMatchObject({ code: 'unsupported', message: expect.stringContaining('worker/rich-text') });
});

test('real fonts are as wide as their files say, and the renderers agree on them', async ({ page }) => {
  needsCorpus();
  const script = async ({ stage }) => {
    const fonts = [
      ['cozette/Cozette-standard.fnt', 13, 18],
      ['monogram/Monogram-standard.fnt', 12, 18],
      ['roboto-kerning/RobotoCondensed-standard.fnt', 62, 96],
      ['roboto-msdf-xml-pages/Roboto-Regular.fnt', 42, 90],
      ['roboto-msdf-json/Roboto-msdf.json', 42, 89.82],
    ];
    for (const [at, [path, size, expected]] of fonts.entries()) {
      await stage.loadFont(`F${at}`, `/corpus/bmfont/${path}`);
      const { width } = await stage.add({ text: 'HHH', font: `${size}px F${at}`, visible: false }).get();
      if (Math.abs(width - expected) > 0.01) throw new Error(`${path} is ${width} wide.`);
      stage.add({ text: 'AVery quick fox?', font: `26px F${at}`, y: 30 * at, fill: 'white' });
    }
  };
  const [first, ...others] = await Promise.all(
    RENDERERS.map(
      async (renderer) => (await pictures(page, { renderer, width: 220, height: 155 }, script))[0],
    ),
  );
  expect(first.data.filter((level, at) => at % 4 === 3 && level === 255).length).toBeGreaterThan(2000);
  for (const other of others)
    expectPicture(other, (x, y) => Array(4).fill(colorAt(first, x - 0.5, y - 0.5)[3]));
});

test('an old export of a distance field puts its glyphs where a new one does', async ({ page }) => {
  needsCorpus();
  for (const path of ['roboto-msdf-xml-pages/Roboto-Regular.fnt', 'roboto-msdf-json/Roboto-msdf.json']) {
    const picture = await show(page, `/corpus/bmfont/${path}`, {
      text: 'H',
      font: '84px "Two Words"',
      fill: 'white',
    });
    // Roboto's H has stems 8 wide, from 7 and from 45, and is 60 tall.
    expect([3, 10, 30, 48, 56].map((x) => colorAt(picture, x, 60)[3])).toEqual([0, 255, 0, 255, 0]);
    expectColor(colorAt(picture, 10, 20), WHITE);
  }
});

/** Runs in a page. Its worker draws rich text of each kind for the first time while the page is blocked. */
async function drawsWhileBlocked([renderer, urls]) {
  const worker = workerWith(({ Sprite, serve }) => {
    class Writer extends Sprite {
      constructor(props, memory, changes) {
        super(props);
        Object.assign(this, { shared: new Int32Array(memory), changes });
      }
      action() {
        if (!Atomics.load(this.shared, 0)) return;
        const props = this.changes[Atomics.add(this.shared, 1, 1)];
        if (props) this.add(props);
      }
    }
    serve({ Writer });
  });
  const stage = await makeStage({ renderer, worker, autoStart: true });
  const errors = [];
  stage.on('error', ({ message }) => errors.push(message));
  await stage.load(urls);
  const image = await stage.loadImage(imageData(9, 9, [0, 0, 255, 255]));
  const changes = [
    {
      spans: ['Hello ', { image }, { text: ' שלום', font: '20px serif' }],
      letterSpacing: 2,
      wrapWidth: 60,
      maxLines: 1,
    },
    ...['10px Blocks', '200px Blocks', '16px Field', '300px Field'].map((font) => ({ text: 'A', font })),
    { text: 'AB', font: '20px Blocks', stroke: 'red', fill: 'radial-gradient(red, blue)' },
  ];
  const shared = new Int32Array(new SharedArrayBuffer(8));
  stage.spawn('Writer', {}, shared.buffer, changes);
  await stage.flush();
  Atomics.store(shared, 0, 1);
  const [goal, giveUp] = [changes.length + 5, performance.now() + 20_000];
  while (Atomics.load(shared, 1) < goal && performance.now() < giveUp);
  const wentOn = Atomics.load(shared, 1) >= goal;
  await stage.destroy();
  return { wentOn, errors };
}

async function expectDrawnWhileBlocked(page, renderers) {
  const server = await startServer({ headers: ISOLATION });
  const urls = {
    Blocks: serveFont(server, 'blocks', BLOCKS),
    Field: serveFont(server, 'field', FIELD, { pageOf: () => fieldPage }),
  };
  await page.goto(`${server.origin}/test/browser/support/`);
  for (const renderer of renderers)
    expect(await page.evaluate(drawsWhileBlocked, [renderer, urls]), renderer).toEqual({
      wentOn: true,
      errors: [],
    });
  await server.close();
}

test('rich text is drawn for the first time while the page is blocked', ({ page }) =>
  expectDrawnWhileBlocked(page, RENDERERS));

for (const isPrivate of [false, true]) {
  test(`Firefox draws bitmap fonts, ${isPrivate ? 'resisting fingerprinting' : 'with the page blocked too'}`, async ({
    server,
  }) => {
    test.skip(!firefoxPath, 'Skipped: there is no Firefox.');
    test.slow();
    const screen = process.platform === 'linux' && findOnPath('Xvfb') && (await startScreen(1000, 800));
    const browser = await launchFirefox(screen, { 'privacy.resistFingerprinting': isPrivate });
    try {
      const tab = await browser.newPage();
      const urls = {
        Packed: serveFont(server, 'packed', PACKED, { pageOf: packedPage }),
        Field: serveFont(server, 'field', FIELD, { pageOf: () => fieldPage }),
      };
      const renderers = isPrivate ? ['auto', 'canvas2d'] : ['auto', 'software', 'canvas2d'];
      for (const renderer of renderers) {
        await tab.goto(`${server.origin}/test/browser/support/`);
        await tab.evaluate(
          async ([renderer, urls]) => {
            const stage = await makeStage({ renderer, background: 'white' });
            await stage.load(urls);
            stage.add({ text: 'AB', font: '20px Packed', fill: 'red', lineHeight: 1 });
            stage.add({ text: 'A', font: '64px Field', fill: 'blue', lineHeight: 1, y: 20 });
            await stage.flush();
          },
          [renderer, urls],
        );
        const colors = async () => {
          const at = await screenshot(tab);
          return [at(5, 10), at(14, 16), at(14, 6), at(18, 38), at(13, 38)];
        };
        await expect.poll(colors).toEqual([RED, RED, WHITE, BLUE, WHITE].map((color) => color.slice(0, 3)));
      }
      if (!isPrivate) await expectDrawnWhileBlocked(tab, renderers);
    } finally {
      await browser.close();
      if (screen) await screen.close();
    }
  });
}

test('labels that change their text, colour and scale share a few glyphs', async ({ page, server }) => {
  const url = serveFont(server, 'blocks', BLOCKS);
  const made = await page.evaluate(async (url) => {
    const worker = workerWith(({ Sprite, serve }) => {
      let made = 0;
      self.ImageData = new Proxy(ImageData, {
        construct(target, size) {
          made++;
          return new target(...size);
        },
      });
      class Counter extends Sprite {
        made() {
          return made;
        }
      }
      serve({ Counter });
    });
    const stage = await makeStage({ worker, renderer: 'webgl2' });
    await stage.loadFont('Blocks', url);
    const counter = stage.spawn('Counter');
    const labels = Array.from({ length: 50 }, () => stage.add({ text: 'AB', font: '10px Blocks' }));
    const grow = async (from, to) => {
      for (let tick = from; tick < to; tick++) {
        for (const [at, label] of labels.entries()) {
          const scale = 1 + (tick * (at + 50)) / 400;
          label.set({ text: tick % 2 ? 'AB' : 'BA', fill: tick * 999, scaleX: scale, scaleY: scale });
        }
        await stage.step(16);
      }
      return counter.call('made');
    };
    const before = await grow(0, 4);
    return (await grow(4, 30)) - before;
  }, url);
  expect(made).toBeGreaterThan(0);
  expect(made).toBeLessThan(20);
});
