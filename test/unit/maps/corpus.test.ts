import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { beforeEach, expect, test } from 'vitest';
import { createScene } from '../../../src/worker/public';
import { corpusRoot, hasCorpus } from '../../browser/support/server.mjs';
import { idsOf, summaryOf } from './load';

beforeEach(({ skip }) => skip(!hasCorpus, 'There is no corpus at ../shared/corpus.'));

const open = (path, options?) => createScene({ base: corpusRoot }).loadMap(path, options);
const filesLike = (pattern) =>
  readdirSync(corpusRoot, { recursive: true })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => pattern.test(path));

test('every map and every level loads under Node', async () => {
  const paths = filesLike(/^(tiled|ldtk)\/.*(\.tmx|\.tmj|\.ldtk|(?<!tilemap)\.json)$/);
  expect(paths.length).toBeGreaterThan(50);
  for (const path of paths) {
    const map = await open(path);
    expect(Math.min(map.width, map.height, map.layerNames.length), path).toBeGreaterThan(0);
    for (const level of map.levels) expect((await open(path, { level: level.id })).width).toBe(level.width);
  }
});

test.each([
  'town-twins/orthogonal-simple',
  'town-twins/orthogonal-complex',
  'town-twins/orthogonal-infinite',
  'town-templates/list-properties',
])('%s is the same in XML and JSON', async (name) => {
  // The two formats round numbers differently.
  const read = async (extension) =>
    JSON.parse(JSON.stringify(summaryOf(await open(`tiled/${name}.${extension}`))), (_, value) =>
      typeof value === 'number' ? Math.round(value * 10) : value,
    );
  expect(await read('tmx')).toEqual(await read('tmj'));
});

test("IntGrid values are those of LDtk's own exports", async () => {
  for (let level = 0; level < 4; level++) {
    const layer = (await open('ldtk/exports-parallax/levelBgs.ldtk', { level })).layer('Collisions');
    const path = join(corpusRoot, `ldtk/exports-parallax/levelBgs/png/Level_${level}__Collisions-int.png`);
    const { data } = PNG.sync.read(readFileSync(path));
    const colors = idsOf(layer).flatMap((ids, row) =>
      ids.map((_, column) => layer.getTile(column, row)?.properties.color.toLowerCase()),
    );
    const exported = Array.from({ length: data.length / 4 }, (_, at) =>
      data[at * 4 + 3] ? `#${data.toString('hex', at * 4, at * 4 + 3)}` : undefined,
    );
    expect(colors).toEqual(exported);
  }
});
