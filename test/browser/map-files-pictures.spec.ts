import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { comparable, detached, hasRasterizer, marginsOf, rasterize } from '../fixtures/maps/rasterize.js';
import { png, TILESET, tmx, xmlLayer } from '../fixtures/maps/write.js';
import { seeded } from '../unit/support/random';
import { expect, needsCorpus, RENDERERS, test } from './support/fixtures';
import { corpusRoot } from './support/server.mjs';

const differences = (page, ...args) =>
  page.evaluate(async (args) => (await import('./map-pictures.js')).differences(...args), args);

const mapsIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => /(\.tm[xj]|(?<!tilemap)\.json)$/.test(path));

/** Some objects fall between pixels. The title shrinks its clouds too, which Tiled does by skipping texels. */
function slackFor(text, path) {
  if (path.includes('title')) return 2;
  return /\bgid"?[=:]"?\d+"?[, ].*\.\d|rotation="/.test(text) ? 1 : 0;
}

test.describe('as tmxrasterizer draws it', () => {
  test.skip(!hasRasterizer, 'Skipped: tmxrasterizer, of the package tiled, is not installed.');

  let folder: string;
  test.beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'spritethread-maps-'));
  });
  test.afterEach(() => rmSync(folder, { recursive: true }));

  /** Writes the map at `path` in the folder, and serves it at `url`. */
  async function compare({ page, server }, text, path, url, options = {}) {
    const inFull = detached(text, dirname(join(folder, path)));
    writeFileSync(join(folder, path), inFull);
    const picture = rasterize(join(folder, path), `--advance-animations=${options.ms ?? 0}`);
    expect(picture, `tmxrasterizer reads ${path}`).not.toBeNull();
    server.routes.set(url, (_request, response) => response.end(text));
    server.routes.set(`${url}.png`, (_request, response) => response.end(picture));
    expect
      .soft(
        await differences(page, url, `${url}.png`, {
          ...marginsOf(text),
          slack: slackFor(inFull, path),
          ...options,
        }),
        path,
      )
      .toEqual([]);
  }

  // The city's other encodings are compared with this one below.
  for (const [name, only = /./] of [
    ['city-encodings', /zstd/],
    ['city-mixed'],
    ['four-orientations'],
    ['hex-four-staggers'],
    ['json-compressed'],
    ['sticker-knight'],
    ['town-infinite'],
    ['town-templates'],
    ['town-twins'],
  ]) {
    test(name, async ({ page, server }) => {
      needsCorpus();
      cpSync(join(corpusRoot, 'tiled', name), folder, { recursive: true });
      const paths = mapsIn(folder).filter((path) => only.test(path));
      expect(paths).not.toEqual([]);
      for (const path of paths) {
        const text = comparable(readFileSync(join(folder, path), 'utf8'));
        const copy = path.replace(/(\.\w+)$/, '.copy$1');
        const options = { ms: path.includes('animation') ? 410 : 0 };
        await compare({ page, server }, text, copy, `/corpus/tiled/${name}/${copy}`, options);
      }
    });
  }

  test('what the corpus lacks: a colour key, odd sizes, render orders, tints and alignments', async ({
    page,
    server,
  }) => {
    const image = png(32, 16, (x, y) => ((x + 2 * y) % 7 ? [x * 8, y * 16, 200, 255] : [10, 120, 30, 255]));
    writeFileSync(join(folder, 'land.png'), image);
    server.routes.set('/made/land.png', (_request, response) => response.end(image));
    const random = seeded(1);
    const cells = (flips = 8) =>
      Array.from({ length: 20 }, () => random.below(9) + random.below(flips) * (2 ** 32 / flips));
    const keyed = TILESET.replace('.png"', '.png" trans="0a781e"');
    const layer = (more, flips) => xmlLayer('a', 5, cells(flips), 'csv', more);
    const aligned = (alignment) => [
      `${keyed.replace('name=', `objectalignment="${alignment}" name=`).replace('<image', '<tileoffset x="2" y="-1"/><image')}
      <objectgroup name="a"><object gid="${2 ** 31 + 2}" x="16" y="14" width="16" height="8"/><object gid="3" x="18" y="12"/></objectgroup>`,
    ];
    const maps = [
      ...['right-down', 'right-up', 'left-down', 'left-up'].map((renderorder) => [
        keyed + layer(),
        { renderorder, tilewidth: 6, tileheight: 5 },
      ]),
      [
        `${keyed}${layer()}<group name="g" tintcolor="#ff8040" opacity="0.8">${layer('tintcolor="#80ffff" offsetx="-3"')}</group>`,
      ],
      [keyed + layer(), { orientation: 'isometric', tilewidth: 10, tileheight: 6 }],
      [
        keyed + layer(),
        { orientation: 'staggered', tilewidth: 9, tileheight: 7, staggeraxis: 'x', staggerindex: 'even' },
      ],
      [
        keyed + layer('', 4),
        { orientation: 'hexagonal', tileheight: 9, hexsidelength: 3, staggeraxis: 'y', staggerindex: 'odd' },
      ],
      ...['topleft', 'center', 'bottomright', 'unspecified'].map(aligned),
    ];
    for (const [at, [body, attributes]] of maps.entries())
      await compare(
        { page, server },
        tmx(body, { width: 5, height: 4, ...attributes }),
        `${at}.tmx`,
        `/made/${at}.tmx`,
      );
  });
});

test('the eight encodings of the city give one picture', async ({ page }) => {
  needsCorpus();
  const paths = mapsIn(join(corpusRoot, 'tiled/city-encodings'));
  const digests = await page.evaluate(async (paths) => {
    const { drawMap } = await import('./map-pictures.js');
    const digests = [];
    for (const path of paths) {
      const view = { width: 1600, height: 1600, area: { column: 0, row: 0 } };
      const { data } = await drawMap(`/corpus/tiled/city-encodings/${path}`, view);
      digests.push(data.some(Boolean) && `${new Uint32Array(await crypto.subtle.digest('SHA-256', data))}`);
    }
    return digests;
  }, paths);
  expect(digests[0]).toBeTruthy();
  expect(digests).toEqual(Array(8).fill(digests[0]));
});

for (const renderer of RENDERERS) {
  test(`LDtk levels look as LDtk exports them, on ${renderer}`, async ({ page }) => {
    needsCorpus();
    const project = '/corpus/ldtk/exports-parallax/levelBgs';
    for (const level of ['Level_0', 'Level_1', 'Level_2', 'Level_3']) {
      const exported = `${project}/png/${level}__Collisions.png`;
      expect(await differences(page, `${project}.ldtk`, exported, { renderer, level }), level).toEqual([]);
    }
  });
}
