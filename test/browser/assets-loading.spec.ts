import { gif, png, serveFiles } from '../fixtures/assets/files.js';
import { expect, test } from './support/fixtures.js';
import { startServer } from './support/server.mjs';

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];
const CLEAR = [0, 0, 0, 0];
const red = png(4, 4, RED);
const blue = png(4, 4, BLUE);
const HTML = '<!doctype html><html><body>Welcome</body></html>';

/** A sheet of one frame. */
function sheet(image, { name = 'a', x = 0, ...meta } = {}) {
  return JSON.stringify({ frames: { [name]: { frame: { x, y: 0, w: 4, h: 4 } } }, meta: { image, ...meta } });
}

test('an atlas finds its image however it names it', async ({ page, server }) => {
  const atlases = {
    'art/plain.json?v=3#top': '../red.png',
    'windows.json': 'C:\\Users\\Zoë\\art\\red.png',
    'unix.json': '/Users/zoe/art/red.png',
    'odd.json': '图 #1 100%.png',
    'red.json': 'renamed-since.png',
    'red.atlas': 'app.png',
    'red.txt': undefined,
  };
  const { folder } = serveFiles(server, {
    ...Object.fromEntries(Object.entries(atlases).map(([url, image]) => [url.split('?')[0], sheet(image)])),
    'red.png': red,
    '图 #1 100%.png': red,
    'app.png': HTML,
    'far/moved.json': (_, response) => response.writeHead(302, { location: '../unix.json' }).end(),
  });
  const urls = [...Object.keys(atlases), 'far/moved.json'];
  const colors = await page.evaluate(
    async ({ folder, urls }) => {
      const stage = await makeStage();
      history.pushState(null, '', folder);
      for (const [at, url] of urls.entries())
        stage.add({ image: (await stage.loadAtlas(url)).frame('a'), x: at * 5 });
      const picture = await stage.snapshot();
      return urls.map((_, at) => pixel(picture, at * 5 + 1, 1));
    },
    { folder, urls },
  );
  expect(colors).toEqual(urls.map(() => RED));
});

test('an imported atlas takes its images as one source, a list or a record', async ({ page, server }) => {
  const second = sheet('two.png', { name: 'b', related_multi_packs: ['one.json'] });
  const first = sheet('one.png', { name: '__proto__', related_multi_packs: ['two.json'] });
  const { folder } = serveFiles(server, {
    'one-3f9a.png': red,
    'one.json': first,
    'two.json': second,
    'two.png': red,
  });
  const found = await page.evaluate(
    async ({ folder, first, second, BLUE }) => {
      const stage = await makeStage();
      history.pushState(null, '', folder);
      const blue = imageData(4, 4, BLUE);
      const record = { 'one.png': blue, 'two.png': 'one-3f9a.png', 'two.json': new Blob([second]) };
      const found = [];
      for (const image of ['one-3f9a.png', ['one-3f9a.png', blue], record]) {
        const atlas = await stage.loadAtlas(JSON.parse(first), { image });
        for (const [at, name] of atlas.names.entries()) stage.add({ image: atlas.frame(name), x: at * 5 });
        const picture = await stage.snapshot();
        found.push([atlas.names.join(), pixel(picture, 1, 1), pixel(picture, 6, 1)]);
      }
      return found;
    },
    { folder, first, second, BLUE },
  );
  expect(found).toEqual([
    ['__proto__,b', RED, RED],
    ['__proto__,b', RED, BLUE],
    ['__proto__,b', BLUE, RED],
  ]);
});

test('load gives each kind of asset, reports progress and fetches a URL once', async ({ page, server }) => {
  const files = { 'a.json': sheet('a.png'), 'a.png': red, 'a.gif': gif(), bare: sheet('a.png'), blue };
  const { folder, fetched } = serveFiles(server, files);
  const found = await page.evaluate(async (folder) => {
    const stage = await makeStage();
    history.pushState(null, '', folder);
    const progress = [];
    const urls = {
      atlas: 'a.json',
      image: 'a.png',
      again: './a.png',
      film: 'a.gif',
      bare: 'bare',
      ['__proto__']: 'blue',
    };
    for (let i = 0; i < 1000; i++) stage.add({ image: `${folder}a.png` });
    const assets = await stage.load(urls, { onProgress: (step) => progress.push(step) });
    await Promise.all([stage.loadGrid('a.png', { frameWidth: 2, frameHeight: 2 }), stage.loadImage('a.gif')]);
    const kinds = Object.entries(assets).map(([key, asset]) => [
      key,
      asset.names ?? asset.frames?.length ?? asset.width,
    ]);
    return { kinds, progress, nothing: await stage.load({}) };
  }, folder);
  expect(found.kinds).toEqual([
    ['atlas', ['a']],
    ['image', 4],
    ['again', 4],
    ['film', 4],
    ['bare', ['a']],
    ['__proto__', 4],
  ]);
  expect(found.nothing).toEqual({});
  expect(found.progress.at(-1)).toEqual({ loaded: 6, total: 6 });
  expect(found.progress).toEqual(found.progress.toSorted((a, b) => a.loaded - b.loaded));
  expect(fetched.toSorted()).toEqual(Object.keys(files).toSorted());
});

test('aborting stops the download and keeps nothing, unless another load waits too', async ({
  page,
  server,
}) => {
  const waiting = {};
  const closed = [];
  const hold = (name) => (_, response) => {
    waiting[name] = response;
    response.on('close', () => closed.push(name));
  };
  const { folder, fetched } = serveFiles(server, {
    'a.png': red,
    'slow.png': hold('slow'),
    'both.png': hold('both'),
  });
  await page.evaluate(async (folder) => {
    window.stage = await makeStage();
    history.pushState(null, '', folder);
    window.controller = new AbortController();
    const urls = { a: 'a.png', slow: 'slow.png', both: 'both.png' };
    await new Promise((onProgress) => {
      window.aborted = failure(() => stage.load(urls, { signal: controller.signal, onProgress }));
      window.patient = stage.loadImage('both.png');
    });
  }, folder);
  await expect.poll(() => Object.keys(waiting).length).toBe(2);
  const codes = await page.evaluate(async () => {
    controller.abort();
    const late = await failure(() => stage.loadImage('a.png', { signal: controller.signal }));
    return [(await aborted).code, late.code];
  });
  expect(codes).toEqual(['aborted', 'aborted']);
  await expect.poll(() => closed).toEqual(['slow']);
  waiting.both.end(blue);
  expect(
    await page.evaluate(async () => [(await patient).width, (await stage.loadImage('a.png')).width]),
  ).toEqual([4, 4]);
  expect(fetched.toSorted()).toEqual(['a.png', 'a.png', 'both.png', 'slow.png']);
});

test('destroying a stage rejects the loads that are under way', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'never.png': () => {} });
  const codes = await page.evaluate(async (url) => {
    const stage = await makeStage();
    const element = Object.assign(new Image(), { src: url });
    const loads = [url, element].map((source) => failure(() => stage.loadImage(source)));
    await stage.flush();
    await stage.destroy();
    return (await Promise.all(loads)).map((error) => error.code);
  }, `${folder}never.png`);
  expect(codes).toEqual(['destroyed', 'destroyed']);
});

test('unload blanks sprites, spares what shares the image, and allows loading again', async ({
  page,
  server,
}) => {
  const { folder, fetched } = serveFiles(server, { 'a.json': sheet('a.png'), 'a.png': red });
  const found = await page.evaluate(async (folder) => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', (error) => errors.push(error.code));
    const urls = { atlas: `${folder}a.json`, image: `${folder}a.png` };
    const assets = await stage.load(urls);
    stage.add({ image: assets.image });
    stage.add({ image: assets.atlas.frame('a'), x: 10 });
    const look = async () => {
      const picture = await stage.snapshot();
      return [pixel(picture, 1, 1), pixel(picture, 11, 1)];
    };
    const looks = [await look()];
    const part = await failure(() => stage.unload(assets.atlas.frame('a')));
    await stage.unload(assets.image);
    looks.push(await look());
    await stage.unload(assets);
    stage.add({ image: assets.image });
    looks.push(await look());
    stage.add({ image: (await stage.load(urls)).image });
    looks.push(await look());
    return { looks, errors, part: part?.code };
  }, folder);
  expect(found).toEqual({
    looks: [
      [RED, RED],
      [CLEAR, RED],
      [CLEAR, CLEAR],
      [RED, CLEAR],
    ],
    errors: ['unloaded'],
    part: 'invalid-value',
  });
  expect(fetched.toSorted()).toEqual(['a.json', 'a.json', 'a.png', 'a.png']);
});

test('stages of one worker share an image until the last is done with it', async ({ page, server }) => {
  const { folder, fetched } = serveFiles(server, { 'a.png': red });
  const color = await page.evaluate(async (url) => {
    const stages = await Promise.all([1, 2, 3].map(() => makeStage({ share: true })));
    const frames = await Promise.all(stages.map((stage) => stage.loadImage(url)));
    stages[2].add({ image: frames[2] });
    await stages[0].unload(frames[0]);
    await stages[1].destroy();
    return pixel(await stages[2].snapshot(), 1, 1);
  }, `${folder}a.png`);
  expect(color).toEqual(RED);
  expect(fetched).toEqual(['a.png']);
});

test('a worker sprite loads through its stage, relative to the page', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'a.json': sheet('a.png'), 'a.png': red });
  const found = await page.evaluate(async (folder) => {
    history.pushState(null, '', folder);
    const worker = workerWith((st) => {
      class Dresser extends st.Sprite {
        async dress() {
          this.image = (await this.stage.loadAtlas('a.json')).frame('a');
          return this.image;
        }
      }
      st.serve({ Dresser });
    });
    const stage = await makeStage({ worker });
    stage.add({ image: await stage.spawn('Dresser').call('dress'), x: 10 });
    const picture = await stage.snapshot();
    return [pixel(picture, 1, 1), pixel(picture, 11, 1)];
  }, folder);
  expect(found).toEqual([RED, RED]);
});

test('each bad file gets an error that names it and the cause', async ({ page, server }) => {
  const noise = png(64, 64, (x, y) => [(x * y * 37) & 255, (x * x * 11) & 255, (y * y * 7) & 255, 255]);
  const huge = Buffer.from(red);
  huge.writeUint32BE(60_000, 16);
  const pages = Array.from({ length: 257 }, (_, at) => `${at}.png\na\nbounds:0,0,1,1\n`).join('\n');
  const { folder } = serveFiles(server, {
    'a.png': red,
    'app.html': HTML,
    empty: '',
    'cut.png': noise.subarray(0, noise.length >> 1),
    'cut.svg': '<svg viewBox="0 0 1 1"><rect',
    'cut.json': sheet('a.png').slice(0, 40),
    'cut.woff2': 'wOF2 and no more',
    'outside.json': sheet('a.png', { x: 1 }),
    'no-page.json': sheet('gone.png'),
    'no-part.json': sheet('a.png', { related_multi_packs: ['gone.json'] }),
    'pages.atlas': pages,
    'huge.png': huge,
    'huge.svg': '<svg viewBox="0 0 90000 10"/>',
    'wide.png': png(400, 400, RED),
    'heavy.png': (_, response) => response.writeHead(200, { 'content-length': 2 ** 30 }).write(red),
    'dropped.png': (_, response) =>
      response.writeHead(200, { 'content-length': 999 }).write(red, () => response.destroy()),
  });
  const cases = [
    ['loadImage', 'gone.png', 'load-failed', /404/],
    ['loadImage', 'dropped.png', 'load-failed', /network/],
    ['loadImage', 'app.html', 'bad-image', /HTML/],
    ['loadImage', 'empty', 'bad-image', /empty/],
    ['loadImage', 'cut.png', 'bad-image', /cut off/],
    ['loadImage', 'cut.svg', 'bad-image', /cut off/],
    ['loadImage', 'huge.png', 'limit-exceeded', /60000/],
    ['loadImage', 'huge.svg', 'limit-exceeded', /90000/],
    ['loadImage', 'heavy.png', 'limit-exceeded', /bytes/],
    ['loadAnimation', 'app.html', 'bad-image', /HTML/],
    ['loadAtlas', 'app.html', 'bad-atlas', /HTML/],
    ['loadAtlas', 'a.png', 'bad-atlas', /png file/],
    ['loadAtlas', 'cut.json', 'bad-atlas', /cut off/],
    ['loadAtlas', 'outside.json', 'bad-atlas', /"a".*outside its 4×4 image/],
    ['loadAtlas', 'no-page.json', 'load-failed', /gone\.png.*404.*\{ image \}/],
    ['loadAtlas', 'no-part.json', 'load-failed', /gone\.json.*404/],
    ['loadAtlas', 'pages.atlas', 'limit-exceeded', /pages/],
    ['loadGrid', 'a.png', 'bad-atlas', /no 5×5 frame fits/, { frameWidth: 5, frameHeight: 5 }],
    ['loadGrid', 'wide.png', 'limit-exceeded', /frames/, { frameWidth: 1, frameHeight: 1 }],
    ['loadFont', 'app.html', 'bad-font', /HTML/],
    ['loadFont', 'cut.woff2', 'bad-font', /damaged/],
  ];
  const errors = await page.evaluate(
    async ({ folder, cases }) => {
      const stage = await makeStage();
      const errors = [];
      for (const [method, file, , , options] of cases) {
        const args = method === 'loadFont' ? ['Face', folder + file] : [folder + file, options];
        errors.push(await failure(() => stage[method](...args)));
      }
      return errors;
    },
    { folder, cases },
  );
  for (const [at, [method, file, code, cause]] of cases.entries()) {
    expect
      .soft(errors[at], `${method} ${file}`)
      .toEqual({ name: 'SpriteThreadError', code, message: expect.stringMatching(cause) });
    expect.soft(errors[at]?.message).toContain(file);
  }
});

test('bad sources and arguments are refused, and the stage goes on', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'a.json': sheet('a.png', { name: 'enemyRed1' }), 'a.png': red });
  const other = await startServer();
  const foreign = `${other.origin}${serveFiles(other, { 'a.png': red }).folder}a.png`;
  const found = await page.evaluate(
    async ({ folder, foreign }) => {
      const stage = await makeStage();
      const url = `${folder}a.png`;
      const atlas = await stage.loadAtlas(`${folder}a.json`);
      const img = (src) => Object.assign(new Image(), { src });
      const tainted = img(foreign);
      await tainted.decode();
      const canvas = document.createElement('canvas');
      canvas.getContext('2d').drawImage(tainted, 0, 0);
      const closed = await createImageBitmap(new ImageData(1, 1));
      closed.close();
      const circular = {};
      circular.frames = circular;
      const codesOf = (...attempts) =>
        Promise.all(attempts.map(async (attempt) => (await failure(attempt))?.code));
      const loading = (...sources) => sources.map((source) => () => stage.loadImage(source));
      return {
        images: await codesOf(
          ...loading(new Image(), img('/gone.png'), tainted, canvas, closed, new OffscreenCanvas(0, 0)),
        ),
        values: await codesOf(
          ...loading(undefined, null, 3, '', 'http://', {}, [url], () => {}, document.body),
          () => stage.loadImage(url, { signal: new AbortController() }),
          () => stage.loadAtlas(circular),
          () => stage.loadAtlas(`${folder}a.json`, { image: 3 }),
          () => stage.loadAtlas(canvas.cloneNode()),
          () => stage.loadGrid(url),
          () => stage.loadGrid(url, { frameWidth: 2, frameHeight: () => 2 }),
          () => stage.loadFont(undefined, url),
          () => stage.load(url),
          () => stage.load({ url }, { signal: 1 }),
          () => stage.load({ url }, { onProgress: 1 }),
          () => stage.unload(url),
        ),
        taint: (await failure(() => stage.loadImage(tainted))).message,
        noCors: (await failure(() => stage.loadImage(foreign))).message,
        frame: await failure(() => atlas.frame('enemyRed')),
        animation: await failure(() => atlas.animation('constructor')),
        width: (await stage.loadImage(url)).width,
      };
    },
    { folder, foreign },
  );
  await other.close();
  expect(found).toMatchObject({
    images: Array(6).fill('bad-image'),
    values: Array(20).fill('invalid-value'),
    taint: expect.stringMatching(/another origin.*crossOrigin/),
    noCors: expect.stringContaining('CORS'),
    frame: { code: 'unknown-frame', message: expect.stringMatching(/a\.json.*Did you mean "enemyRed1"/) },
    animation: { code: 'unknown-animation' },
    width: 4,
  });
});
