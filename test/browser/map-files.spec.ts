import { ldtk, ldtkLayer, ldtkLevel, ldtkTile, png, TILESET, tmx, xmlLayer } from '../fixtures/maps/write.js';
import { expect, RENDERERS, test } from './support/fixtures';
import { BLUE, box, expectPicture, GREEN, layers, pictures, RED } from './support/pictures';

/** Its first three tiles are red, green and blue. */
const LAND = png(32, 16, (x) => [RED, GREEN, BLUE, RED][x >> 3]);
const COIN = '<objectgroup name="things"><object type="Coin" gid="3" x="40" y="48"/></objectgroup>';
const FILES = {
  'art/land.png': LAND,
  'art/land.tsx': TILESET,
  'maps/a.tmx': tmx(
    `<tileset firstgid="1" source="../art/land.tsx"/>${xmlLayer('ground', 2, [1, 0, 0, 2], 'gzip')}${COIN}`,
  ),
  'art/packed.tmx': tmx(TILESET + xmlLayer('ground', 2, [1, 0, 0, 2], 'zstd')),
  'art/game.ldtk': JSON.stringify(
    ldtk([ldtkLevel('One', [ldtkLayer('A', 'Tiles', { gridTiles: [ldtkTile(2, 8, 0)] })])]),
  ),
};
const GROUND = [
  [box(0, 0, 8, 8), RED],
  [box(8, 8, 8, 8), GREEN],
];
const WHOLE = layers(...GROUND, [box(40, 40, 8, 8), BLUE]);

test.beforeAll(({ server }) => {
  for (const [path, body] of Object.entries(FILES))
    server.routes.set(`/site/${path}`, (_request, response) => response.end(body));
});

for (const renderer of RENDERERS) {
  test(`a map is loaded, changed and unloaded from the page, on ${renderer}`, async ({ page }) => {
    const [loaded, changed, unloaded] = await pictures(page, { renderer }, async ({ stage, shoot }) => {
      const map = await stage.loadMap('/site/maps/a.tmx');
      stage.add({ tilemap: map });
      await shoot();
      map.setTile(0, 0, null);
      map.layer('ground').setTiles(3, 1, [Uint8Array.of(3, 1)]);
      await shoot();
      await stage.unload(map);
    });
    expectPicture(loaded, WHOLE);
    expectPicture(
      changed,
      layers(GROUND[1], [box(24, 8, 8, 8), BLUE], [box(32, 8, 8, 8), RED], [box(40, 40, 8, 8), BLUE]),
    );
    expectPicture(unloaded, layers());
  });
}

test('a map from numbers can be used at once, and what the worker refuses is raised', async ({ page }) => {
  const seen = await page.evaluate(async () => {
    const stage = await makeStage();
    const errors = [];
    stage.on('error', ({ code }) => errors.push(code));
    const atlas = await stage.loadGrid('/site/art/land.png', { frameWidth: 8, frameHeight: 8 });
    const all = Int16Array.of(0, -1, 2, 1);
    const map = stage.createMap({
      atlas,
      rows: [all.subarray(0, 2), all.subarray(2)],
      tiles: { 1: { type: 'grass' } },
    });
    all.fill(7);
    const sprite = stage.add({ tilemap: map });
    map.setTile(0, 0, 8);
    const other = await makeStage();
    other.on('error', ({ code }) => errors.push(code));
    other.add({ tilemap: map });
    const rows = await map.getTiles();
    await Promise.all([stage.flush(), other.flush()]);
    return {
      size: [map.width, map.height, map.layerNames],
      rows: rows.map((row) => [...row]),
      read: [
        (await map.tileAt(9, 9)).type,
        await map.cellAt(9, 1),
        await (await sprite.get()).tilemap.pointOf(1, 0),
      ],
      errors: errors.sort(),
      spawning: (await failure(() => map.spawn(sprite))).code,
      wrong: (await failure(() => stage.add({ tilemap: atlas }))).code,
      dump: await stage.dump(),
    };
  });
  expect(seen).toEqual({
    size: [16, 16, ['tiles']],
    rows: [
      [0, -1],
      [2, 1],
    ],
    read: ['grass', { column: 1, row: 0 }, { x: 12, y: 4 }],
    errors: ['foreign-handle', 'unknown-tile'],
    spawning: 'unknown-class',
    wrong: 'invalid-value',
    dump: expect.stringMatching(/tilemap.{1,20}The map.{0,9}$/),
  });
});

test('each reader is fetched only for a file that needs it', async ({ page }) => {
  const fetched = await page.evaluate(async () => {
    const stage = await makeStage();
    const readers = () =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => /parts\/(\w+Maps|zstd)/.exec(name)?.[1] ?? []);
    await stage
      .createMap({ atlas: [await stage.loadImage('/site/art/land.png')], rows: [[0]] })
      .getTile(0, 0);
    const steps = [readers()];
    for (const path of ['art/game.ldtk', 'maps/a.tmx', 'art/packed.tmx']) {
      const { map } = await stage.load({ map: `/site/${path}` });
      steps.push([(await map.getTiles()).join(), ...readers()]);
    }
    return steps;
  });
  expect(fetched).toEqual([
    [],
    ['-1,2,-1,-1,-1,-1', 'ldtkMaps'],
    ['1,-1,-1,2', 'ldtkMaps', 'tiledMaps'],
    ['1,-1,-1,2', 'ldtkMaps', 'tiledMaps', 'zstd'],
  ]);
});

test('files that the user has chosen make a map, and one that lacks a companion fetches nothing', async ({
  page,
}) => {
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<input type="file" multiple>'));
  const chosen = Object.entries(FILES).map(([path, body]) => ({
    name: path.split('/')[1],
    mimeType: '',
    buffer: Buffer.from(body),
  }));
  await page.locator('input').setInputFiles(chosen);
  const requests = [];
  page.on('request', (request) => request.url().includes('land') && requests.push(request.url()));
  const [picture] = await pictures(page, {}, async ({ stage }) => {
    const { files } = document.querySelector('input');
    stage.add({ tilemap: await stage.loadMap(files[2], { files }) });
    window.lacking = await failure(() => stage.loadMap(files[2], { files: [files[1]] }));
  });
  expectPicture(picture, WHOLE);
  expect(await page.evaluate(() => lacking.message)).toBe(
    'land.tsx lacks its image land.png. It is not among the given files.',
  );
  expect(requests).toEqual([]);
});

test("a map's query and headers reach the files that it names", async ({ page, server }) => {
  for (const [path, body] of Object.entries(FILES)) {
    server.routes.set(`/private/${path}`, ({ url, headers }, response) =>
      url.endsWith('?v=2') && headers['x-team'] === 'a' ? response.end(body) : response.writeHead(403).end(),
    );
  }
  const [picture] = await pictures(page, {}, async ({ stage }) => {
    stage.add({ tilemap: await stage.loadMap('/private/maps/a.tmx?v=2', { headers: { 'x-team': 'a' } }) });
  });
  expectPicture(picture, WHOLE);
});

test('a served class reads a map at once, gives one back, and stands in for objects', async ({ page }) => {
  const setUp = ({ Sprite, serve }) => {
    class Coin extends Sprite {
      constructor(props, { type }) {
        super({ ...props, x: props.x + 20 });
        this.type = type;
      }
      typeOfObject() {
        return this.type;
      }
    }
    class Level extends Sprite {
      constructor(props, map) {
        super({ ...props, tilemap: map });
        this.corner = map.layer('ground').getTile(1, 1).id;
      }
      async next() {
        return [this.corner, await this.stage.loadMap('/site/art/game.ldtk')];
      }
    }
    serve({ Coin, Level });
  };
  const [before, after] = await pictures(page, { setUp }, async ({ stage, shoot }) => {
    const map = await stage.loadMap('/site/maps/a.tmx');
    const level = stage.spawn('Level', {}, map);
    await shoot();
    const [coin] = await map.spawn(level);
    const [corner, next] = await level.call('next');
    window.seen = [
      corner,
      await coin.call('typeOfObject'),
      next.level.name,
      (await next.layer('A').getTile(1, 0)).id,
    ];
  });
  expectPicture(before, WHOLE);
  expectPicture(after, layers(...GROUND, [box(60, 40, 8, 8), BLUE]));
  expect(await page.evaluate(() => seen)).toEqual([2, 'Coin', 'One', 2]);
});

test("another thread changes the page's map, and loads and makes its own", async ({ page }) => {
  const [picture] = await pictures(page, {}, async ({ stage }) => {
    const { attachThread } = await import('/test/browser/support/threads.js');
    const map = await stage.loadMap('/site/art/packed.tmx');
    stage.add({ tilemap: map });
    const thread = await attachThread(stage, { map });
    await thread(async () => {
      const { stage, shared } = self;
      shared.map.setTile(1, 0, await shared.map.getTile(1, 1));
      const { objects } = await stage.loadMap('/site/maps/a.tmx');
      stage.add({ tilemap: stage.createMap({ atlas: [objects[0].image], rows: [[0]] }), x: 50 });
      await stage.flush();
    });
  });
  expectPicture(picture, layers(...GROUND, [box(8, 0, 8, 8), GREEN], [box(50, 0, 8, 8), BLUE]));
});
