import { expect, test } from 'vitest';
import { serve } from '../../../src/worker/api/serve';
import { regions } from '../../../src/worker/assets/texture';
import { createScene, Sprite } from '../../../src/worker/public';
import { png, TILESET, tmx, xmlLayer } from '../../fixtures/maps/write.js';
import { seeded } from '../support/random';
import { blankFrame } from '../support/session';
import { idsOf, load } from './load';

const failing = (code, message = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

async function withAtlas() {
  const scene = createScene();
  return { scene, atlas: await scene.loadGrid(png(32, 16), { frameWidth: 8, frameHeight: 8 }) };
}

test('numbers count frames from 0, in rows of any kind and length', async () => {
  const { scene, atlas } = await withAtlas();
  const rows = [[0, null, 7], Int8Array.of(-1, 2), [{ id: 3, flipY: true }]];
  const map = scene.createMap({ atlas, rows, tiles: { 2: { type: 'lava', properties: { heat: 9 } } } });
  rows[0][0] = 5;
  expect([map.width, map.height, map.layerNames]).toEqual([24, 24, ['tiles']]);
  expect(idsOf(map)).toEqual([
    [0, -1, 7],
    [-1, 2, -1],
    [3, -1, -1],
  ]);
  expect(map.getTile(1, 1)).toMatchObject({ id: 2, type: 'lava', properties: { heat: 9 }, layer: 'tiles' });
  expect(map.getTile(0, 2)).toMatchObject({ flipX: false, flipY: true });
  expect([map.getTile(1, 0), map.getTile(-9, 1e9)]).toEqual([null, null]);
});

test('a map reads its topmost layer, and changes only the one that is named', async () => {
  const { scene, atlas } = await withAtlas();
  const layers = { ground: [[1, 1]], things: [[-1, 4]] };
  const map = scene.createMap({ atlas, layers, cellWidth: 10, cellHeight: 6 });
  expect([idsOf(map), map.tileAt(19.9, 5).layer, map.tileAt(20, 5)]).toEqual([[[1, 4]], 'things', null]);
  expect([map.cellAt(-1, 13), map.pointOf(2, 1)]).toEqual([
    { column: -1, row: 2 },
    { x: 25, y: 9 },
  ]);
  expect(() => map.setTile(0, 0, 2)).toThrow(failing('invalid-value', /layer\(name\)/));
  expect(() => map.layer('thing')).toThrow(failing('unknown-layer', /"things"/));
  map.layer('things').setTile(0, 0, map.getTile(1, 0));
  map.layer('things').setTile(1, 0, null);
  expect(idsOf(map)).toEqual([[4, 1]]);
});

test('any series of changes reads back as a plain table has it', async () => {
  const { scene, atlas } = await withAtlas();
  for (let seed = 0; seed < 20; seed++) {
    const random = seeded(seed);
    const map = scene.createMap({ atlas, rows: [] });
    const table = Array.from({ length: 100 }, () => Array(100).fill(-1));
    for (let step = 0; step < 30; step++) {
      const [x, y, columns, rows] = [60, 60, 40, 40].map(random.below);
      const same = random() < 0.5 ? random.below(9) - 1 : undefined;
      const ids = Array.from({ length: rows }, () =>
        Array.from({ length: columns }, () => same ?? random.below(9) - 1),
      );
      if (same === undefined) map.setTiles(x - 50, y - 50, ids);
      else map.fill({ column: x - 50, row: y - 50, columns, rows }, same);
      for (const [down, row] of ids.entries()) table[y + down].splice(x, columns, ...row);
    }
    expect(idsOf(map, { column: -50, row: -50, columns: 100, rows: 100 }).join(), `seed ${seed}`).toBe(
      table.join(),
    );
  }
});

test('a change that is refused changes nothing', async () => {
  const { scene, atlas } = await withAtlas();
  const map = scene.createMap({ atlas, rows: [[1, 1]] });
  expect(() => map.setTiles(0, 0, [[2, 8]])).toThrow(failing('unknown-tile', /no tile 8/));
  expect(() => map.setTile(0.5, 0, 2)).toThrow(failing('invalid-value', /column/));
  expect(() => map.setTile(0, 0, '2')).toThrow(failing('invalid-value', /A tile/));
  expect(() => map.setTile(0, 0)).toThrow(failing('invalid-value', /A tile/));
  expect(() => map.fill({ column: 0, row: 0, columns: 1e5, rows: 1e5 }, 2)).toThrow(
    failing('limit-exceeded'),
  );
  expect(idsOf(map)).toEqual([[1, 1]]);
  expect(() => scene.createMap({ atlas })).toThrow(failing('invalid-value', /rows/));
  expect(() => scene.createMap({ atlas, rows: ['01'] })).toThrow(failing('invalid-value', /rows/));
  expect(() => scene.createMap({ rows: [[0]] })).toThrow(failing('invalid-value', /atlas/));
  expect(() => scene.createMap({ atlas, rows: [], tiles: { 8: {} } })).toThrow(
    failing('invalid-value', /tiles/),
  );
});

test('each load is a map of its own, and unloading it frees all that it had', async () => {
  const scene = createScene();
  const liveRegions = () => regions.filter(Boolean).length;
  const before = liveRegions();
  const file = tmx(TILESET + xmlLayer('ground', 2, [1, 2, 3, 4]));
  const [first, second] = [await load(file, {}, { scene }), await load(file, {}, { scene })];
  const sprite = scene.add({ tilemap: first });
  first.setTile(0, 0, 0);
  expect([first.getTile(0, 0), second.getTile(0, 0).id]).toEqual([null, 1]);
  expect(sprite.get().tilemap).toBe(first);
  expect(() => scene.unload(first.layer('ground'))).toThrow(failing('invalid-value', /whole map/));
  scene.unload([first, second]);
  await load(tmx(TILESET + xmlLayer('ground', 2, [1, 2, 3, 99])), {}, { scene }).catch(() => {});
  expect(liveRegions()).toBe(before);
  expect(() => first.layer('ground').getTile(0, 0)).toThrow(failing('unloaded'));
  expect(() => sprite.set({ tilemap: second })).toThrow(failing('unloaded'));
});

const THINGS = tmx(`${TILESET}<objectgroup name="things" offsetx="100">
  <object id="1" type="Coin" gid="2" x="8" y="16"><properties><property name="worth" type="int" value="5"/></properties></object>
  <object id="2" type="bush" gid="3" x="0" y="8"/>
  <object id="3" type="start" x="4" y="5"><point/></object></objectgroup>`);

class Coin extends Sprite {
  constructor(props, object) {
    super(props);
    this.worth = object.properties.worth;
  }
}

test('objects spawn classes by their type, where the map drew them, and the map then does not', async () => {
  serve({ Coin });
  const scene = createScene();
  const map = await load(THINGS, {}, { scene });
  const level = scene.add({ tilemap: map });
  const [coin, hero, ...others] = map.spawn(level, { start: Sprite });
  expect([coin instanceof Coin, coin.worth, coin.parent === level, others]).toEqual([true, 5, true, []]);
  expect(coin.get()).toMatchObject({ x: 108, y: 16, width: 8, height: 8, anchorX: 0, anchorY: 1 });
  expect([coin.image.name, hero.x, hero.y]).toEqual(['land/1', 104, 5]);
  expect(map.section.layers[0].tileObjects.map(({ tile, visible }) => [tile.id, visible])).toEqual([
    [3, true],
    [2, false],
  ]);
});

test('if a class is unknown or throws, nothing is spawned', async () => {
  const scene = createScene();
  const map = await load(THINGS, {}, { scene });
  const level = scene.add({ tilemap: map });
  class Broken extends Sprite {
    field = JSON.parse('');
  }
  expect(() => map.spawn(level, { start: 'Hero' })).toThrow(failing('unknown-class'));
  expect(() => map.spawn(level, { Coin, start: Broken })).toThrow(failing('script-error', /Broken/));
  expect([level.children.length, map.section.layers[0].tileObjects.map(({ visible }) => visible)]).toEqual([
    0,
    [true, true],
  ]);
});

test('a row that is no array is named', () => {
  const scene = createScene();
  const atlas = [blankFrame(8, 8)];
  const message = 'rows[1] must be an array of tiles, not "##".';
  expect(() => scene.createMap({ atlas, rows: [[0], '##'] })).toThrow(message);
  expect(() => scene.createMap({ atlas, rows: [[0]] }).setTiles(0, 0, [[0], '##'])).toThrow(message);
});
