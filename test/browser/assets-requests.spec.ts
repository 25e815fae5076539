import { gif, png, serveFiles } from '../fixtures/assets/files.js';
import { expect, expectColor, test } from './support/fixtures.js';
import { startServer } from './support/server.mjs';

const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];
const red = png(4, 4, RED);
const blue = png(4, 4, BLUE);
const PAGE_SCRIPT = '<script type="module" src="/test/browser/support/page.js"></script><body>';

const sheet = (image, { name = 'a', ...meta } = {}) =>
  JSON.stringify({ frames: { [name]: { frame: { x: 0, y: 0, w: 4, h: 4 } } }, meta: { image, ...meta } });

/** Serves files to any origin, and lists the requests for them. `refuses` can have one answered 404. */
function serveOpenly(server, files, refuses = () => false) {
  const requests = [];
  const handlers = Object.entries(files).map(([name, body]) => [
    name,
    ({ url, method, headers }, response) => {
      const path = url.split('/').pop();
      if (method === 'GET') requests.push({ path, ...headers });
      response.writeHead(refuses(path) ? 404 : 200, {
        'access-control-allow-origin': headers.origin ?? '*',
        'access-control-allow-credentials': 'true',
        'access-control-allow-headers': 'x-key',
        'cache-control': 'no-store',
      });
      response.end(body);
    },
  ]);
  return { folder: server.origin + serveFiles(server, Object.fromEntries(handlers)).folder, requests };
}

const others = [];
const anotherServer = async () => others[others.push(await startServer()) - 1];
test.afterEach(() => Promise.all(others.splice(0).map((server) => server.close())));

test("an atlas's query is tried first for its files, and told to no other origin", async ({
  page,
  server,
}) => {
  const far = serveOpenly(await anotherServer(), { 'far.png': red });
  const parts = ['b.json', 'c.json', 'd.json'];
  const { folder, requests } = serveOpenly(
    server,
    {
      'a.json': sheet('a.png', { related_multi_packs: parts }),
      'b.json': sheet('plain.png', { name: 'b', related_multi_packs: ['a.json'] }),
      'c.json': sheet('own.png?v=9', { name: 'c' }),
      'd.json': sheet(`${far.folder}far.png`, { name: 'd' }),
      'a.png': red,
      'plain.png': red,
      'own.png': red,
    },
    (path) => path.startsWith('plain.png?'),
  );
  const names = await page.evaluate(
    async (url) => (await (await makeStage()).loadAtlas(url)).names,
    `${folder}a.json?v=2`,
  );
  expect(names).toEqual(['a', 'b', 'c', 'd']);
  expect([...requests, ...far.requests].map(({ path }) => path).toSorted()).toEqual([
    'a.json?v=2',
    'a.png?v=2',
    'b.json?v=2',
    'c.json?v=2',
    'd.json?v=2',
    'far.png',
    'own.png?v=9',
    'plain.png',
    'plain.png?v=2',
  ]);
});

test('credentials and headers go to the origins given, and not to one that an atlas names', async ({
  page,
  server,
}) => {
  const named = serveOpenly(await anotherServer(), {
    'named.png': red,
    'named.json': sheet('named.png', { name: 'b' }),
  });
  const given = serveOpenly(await anotherServer(), {
    'a.json': sheet('a.png', { related_multi_packs: [`${named.folder}named.json`] }),
    'a.png': red,
    'a.gif': gif(),
    'grid.png': red,
    'many.png': red,
    'worker.png': red,
    'page.png': red,
  });
  const moved = serveFiles(server, {
    'moved.json': (_, response) =>
      response.writeHead(302, { location: `${named.folder}named.json?moved` }).end(),
  });
  await page.evaluate(
    async ({ folder, moved, parsed }) => {
      // A cookie is for a host, whatever the port.
      await cookieStore.set('session', '1');
      const worker = workerWith((st) => {
        class Fetcher extends st.Sprite {
          fetch(url) {
            return this.stage.loadImage(url, {
              credentials: 'include',
              headers: new Headers({ 'X-Key': 'k' }),
            });
          }
        }
        st.serve({ Fetcher });
      });
      const stage = await makeStage({ worker });
      const options = { credentials: 'include', headers: { 'X-Key': 'k' } };
      await stage.loadAtlas(`${folder}a.json`, options);
      await stage.loadAnimation(`${folder}a.gif`, { ...options, headers: new Headers(options.headers) });
      await stage.loadGrid(`${folder}grid.png`, {
        ...options,
        headers: [['X-Key', 'k']],
        frameWidth: 2,
        frameHeight: 2,
      });
      await stage.load({ many: `${folder}many.png` }, options);
      await stage.loadAtlas(parsed, { ...options, image: `${folder}page.png` });
      await stage.spawn('Fetcher').call('fetch', `${folder}worker.png`);
      await stage.loadAtlas(`${moved}moved.json`, options);
    },
    { folder: given.folder, moved: moved.folder, parsed: JSON.parse(sheet('x.png')) },
  );
  const sent = (requests) => requests.map(({ path, cookie, 'x-key': key }) => `${path} ${cookie} ${key}`);
  const files = ['a.json', 'a.png', 'a.gif', 'grid.png', 'many.png', 'page.png', 'worker.png'];
  expect(sent(given.requests)).toEqual(files.map((name) => `${name} session=1 k`));
  expect(sent(named.requests)).toEqual([
    'named.json undefined undefined',
    'named.png undefined undefined',
    // A redirect is the given server's own doing, and is followed as fetch does.
    'named.json?moved session=1 k',
    'named.png?moved undefined undefined',
  ]);
});

test('loads of one URL are shared only if they ask alike', async ({ page, server }) => {
  const answer = ({ headers }, response) =>
    response
      .writeHead(headers['x-key'] ? 200 : 403, { 'cache-control': 'no-store' })
      .end(headers['x-key'] === 'r' ? red : blue);
  const { folder, fetched } = serveFiles(server, { 'a.png': answer });
  const found = await page.evaluate(async (url) => {
    const stage = await makeStage({ pixelRatio: 1 });
    for (const [x, key] of ['r', 'b', 'r'].entries())
      stage.add({ image: await stage.loadImage(url, { headers: { 'x-key': key } }), x });
    const picture = await stage.snapshot();
    const wrong = [undefined, { credentials: true }, { headers: { 'x-key': 'sec\nret' } }];
    const errors = await Promise.all(wrong.map((options) => failure(() => stage.loadImage(url, options))));
    return { colors: [0, 1, 2].map((x) => pixel(picture, x, 0)), errors };
  }, `${folder}a.png`);
  expect(found).toMatchObject({
    colors: [RED, BLUE, RED],
    errors: [
      { code: 'load-failed', message: expect.stringMatching(/403.*credentials or headers/) },
      { code: 'invalid-value', message: expect.stringContaining('"include"') },
      { code: 'invalid-value', message: expect.not.stringContaining('sec') },
    ],
  });
  expect(fetched.length).toBe(3);
});

for (const [what, head] of [
  ['no policy', ''],
  ['no-referrer', '<meta name="referrer" content="no-referrer">'],
  ['same-origin', '<meta name="Referrer" content="Same-Origin">'],
  ['a misspelt policy', '<meta name="referrer" content="sometimes">'],
]) {
  test(`the Referer is that of an <img>, with ${what}`, async ({ page, server }) => {
    const html = (_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(head + PAGE_SCRIPT);
    await page.goto(`${server.origin}${serveFiles(server, { game: html }).folder}game?level=2`);
    for (const each of [server, await anotherServer()]) {
      const { folder, requests } = serveOpenly(each, { img: red, loaded: red, named: red });
      await page.evaluate(async (folder) => {
        await Object.assign(new Image(), { src: `${folder}img` }).decode();
        const stage = await makeStage();
        await stage.loadImage(`${folder}loaded`);
        stage.add({ image: `${folder}named` });
        await stage.flush();
      }, folder);
      const referers = requests.map(({ referer }) => referer);
      expect(referers).toEqual(Array(3).fill(referers[0]));
    }
  });
}

test('another site that refuses a Referer is asked again without', async ({ page }) => {
  const other = await anotherServer();
  const cors = { 'access-control-allow-origin': '*' };
  const shy =
    (refusal) =>
    ({ headers }, response) =>
      headers.referer ? response.writeHead(403, refusal).end() : response.writeHead(200, cors).end(red);
  const { folder } = serveFiles(other, { a: shy(cors), b: shy({}) });
  const assets = await page.evaluate(
    async (folder) => (await makeStage()).load({ a: `${folder}a`, b: `${folder}b` }),
    other.origin + folder,
  );
  expect(assets).toMatchObject({ a: { width: 4 }, b: { width: 4 } });
});

test('data: URLs need nothing in connect-src', async ({ page, server }) => {
  const policy = "connect-src 'none'";
  const html = (_, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy })
      .end(PAGE_SCRIPT);
  await page.goto(`${server.origin}${serveFiles(server, { game: html }).folder}game`);
  const image = `data:image/png;base64,${red.toString('base64')}`;
  const urls = {
    image,
    svg: `data:image/svg+xml,%3csvg%20viewBox='0%200%204%204'%3e%3crect%20width='4'%20height='4'%20fill='%23f00'/%3e%3c/svg%3e`,
    film: `data:image/gif;base64,${gif().toString('base64')}`,
    atlas: `data:application/json,${encodeURIComponent(sheet(image))}`,
  };
  const found = await page.evaluate(async (urls) => {
    const stage = await makeStage({ pixelRatio: 1 });
    const { svg, film, atlas } = await stage.load(urls);
    const images = [urls.image, svg, film.frames[0], atlas.frame('a')];
    for (const [at, image] of images.entries()) stage.add({ image, x: at * 5 });
    const picture = await stage.snapshot();
    const broken = await failure(() => stage.loadImage('data:image/png;base64,A'));
    return { colors: images.map((_, at) => pixel(picture, at * 5, 0)), broken };
  }, urls);
  expect(found).toMatchObject({
    colors: Array(4).fill(RED),
    broken: { code: 'load-failed', message: expect.stringContaining('not a valid data: URL') },
  });
});

test('a video gives the frame that it shows, or is about to', async ({ page }) => {
  const found = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 });
    const context = canvas.getContext('2d');
    const recorder = new MediaRecorder(canvas.captureStream());
    const film = new Promise((resolve) =>
      recorder.addEventListener('dataavailable', ({ data }) => resolve(data)),
    );
    const show = async (color) => {
      context.fillStyle = color;
      for (let refresh = 0; refresh < 20; refresh++) {
        context.fillRect(0, 0, 64, 48);
        await new Promise(requestAnimationFrame);
      }
    };
    recorder.start();
    await show('#f00');
    await show('#00f');
    recorder.stop();
    const src = URL.createObjectURL(await film);
    const video = (props) => Object.assign(document.createElement('video'), props);

    const stage = await makeStage();
    const colorOf = async (source) => {
      stage.add({ image: await stage.loadImage(source) });
      return pixel(await stage.snapshot(), 60, 44);
    };
    const player = video({ src });
    const colors = [await colorOf(player)];
    player.currentTime = 1000;
    colors.push(await colorOf(player));
    const still = new VideoFrame(player);
    colors.push(await colorOf(still));
    still.close();
    const withSource = video();
    withSource.append(Object.assign(document.createElement('source'), { src: '/gone.webm' }));
    const empty = [
      video(),
      video({ src: '/gone.webm' }),
      video({ preload: 'none', src: '/gone.webm' }),
      withSource,
      withSource,
    ];
    const errors = [];
    for (const each of empty) errors.push(await failure(() => stage.loadImage(each)));
    return { colors, errors };
  });
  for (const [at, color] of [RED, BLUE, BLUE].entries()) expectColor(found.colors[at], color, 40);
  expect(found.errors).toMatchObject(
    Array(5).fill({ code: 'bad-image', message: expect.stringContaining('video') }),
  );
});

test('a URL object from another window is a source', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'a.png': red });
  const frame = await page.evaluate(async (url) => {
    const { contentWindow } = document.body.appendChild(document.createElement('iframe'));
    return (await makeStage()).loadImage(new contentWindow.URL(url));
  }, `${server.origin}${folder}a.png`);
  expect(frame.width).toBe(4);
});

test('an unknown option of a load gets one warning, with the nearest name', async ({ page, server }) => {
  const { folder } = serveFiles(server, { 'a.png': red, 'a.json': sheet('a.png') });
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  await page.evaluate(async (folder) => {
    history.pushState(null, '', folder);
    const worker = workerWith((st) => {
      class Fetcher extends st.Sprite {
        fetch() {
          return this.stage.loadImage('a.png', { header: {} });
        }
      }
      st.serve({ Fetcher });
    });
    const stage = await makeStage({ worker, renderer: 'software' });
    for (let round = 0; round < 2; round++) {
      await stage.loadImage('a.png', { credential: 'include' });
      await stage.loadAtlas('a.json', { images: 'a.png' });
      await stage.loadGrid('a.png', { frameWidth: 2, frameHeight: 2, spaceing: 1, margin: 0 });
      await stage.loadAnimation('a.png', { singal: null });
      await failure(() => stage.loadFont('Face', 'a.png', { wieght: '700', display: 'swap' }));
      await stage.load({ a: 'a.png' }, { onprogress() {} });
      await stage.spawn('Fetcher').call('fetch');
    }
  }, folder);
  const said = () =>
    warnings.map((text) =>
      text.replace(/.* (\w+) has no option "(\w+)". Did you mean "(\w+)"\?/, '$1 $2 $3'),
    );
  await expect
    .poll(said)
    .toEqual([
      'loadImage credential credentials',
      'loadAtlas images image',
      'loadGrid spaceing spacing',
      'loadAnimation singal signal',
      'loadFont wieght weight',
      'load onprogress onProgress',
      'loadImage header headers',
    ]);
});

test('a strict atlas fetches nothing that was not given, and refuses an image of another size', async ({
  page,
  server,
}) => {
  const { folder, fetched } = serveFiles(server, {
    'two.png': red,
    'two.json': sheet('two.png', { name: 'b' }),
  });
  const warnings = [];
  page.on('console', (message) => warnings.push(message.text()));
  const found = await page.evaluate(
    async ({ folder, one, two, RED }) => {
      history.pushState(null, '', folder);
      const stage = await makeStage();
      const load = (image, strict = true) =>
        failure(() => stage.loadAtlas(new File([one], 'one.json'), { image, strict }));
      const [fits, padded] = [4, 8].map((side) => imageData(side, side, RED));
      const part = new File([two], 'two.json');
      return [
        await load({ 'one.png': fits }),
        await load({ 'one.png': fits, 'two.json': part }),
        await load({ 'one.png': padded, 'two.json': part, 'two.png': fits }),
        await load({ 'One.PNG': fits, 'two.json': part, 'two.png': fits }),
        await load(
          { 'one.png': padded, 'two.json': part, 'two.png': fits, 'one.json': new Blob([one]) },
          false,
        ),
      ].map((error) => error?.message);
    },
    {
      folder,
      RED,
      one: sheet('one.png', { size: { w: 4, h: 4 }, related_multi_packs: ['two.json'] }),
      two: sheet('two.png', { name: 'b', related_multi_packs: ['one.json'] }),
    },
  );
  const mismatch = expect.stringContaining('one.json says that one.png is 4×4, but the image is 8×8');
  expect(found).toEqual([
    'one.json needs two.json, which is not among the given files.',
    'two.json needs two.png, which is not among the given files.',
    mismatch,
    undefined,
    undefined,
  ]);
  expect(fetched).toEqual([]);
  await expect.poll(() => warnings).toContainEqual(mismatch);
});
