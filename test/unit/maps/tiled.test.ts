import { expect, test } from 'vitest';
import { outlineOf } from '../../../src/worker/features/maps/model/outline';
import { createScene } from '../../../src/worker/public';
import { ENCODINGS, packed, png, TILESET, tmj, tmx, xmlCells, xmlLayer } from '../../fixtures/maps/write.js';
import { seeded } from '../support/random';
import { idsOf, load, summaryOf } from './load';

const FLIPS = { flipX: 2 ** 31, flipY: 2 ** 30, diagonal: 2 ** 29 };

test('any cells come back from every encoding, in XML and JSON, whole or in chunks', async () => {
  for (let seed = 0; seed < 48; seed++) {
    const random = seeded(seed);
    const [width, height] = [1 + random.below(40), 1 + random.below(40)];
    const tiles = Array.from({ length: width * height }, () => ({
      id: random.below(9),
      ...Object.fromEntries(Object.keys(FLIPS).map((flip) => [flip, random() < 0.3])),
    }));
    const cells = tiles.map((tile) =>
      Object.keys(FLIPS).reduce((sum, flip) => sum + tile[flip] * FLIPS[flip], tile.id),
    );
    const encoding = ENCODINGS[seed % ENCODINGS.length];
    const infinite = seed >= 24;
    const [x, y] = infinite ? [random.below(200) - 100, random.below(200) - 100] : [0, 0];
    const [attributes, content] = xmlCells(cells, encoding);
    const chunk = `<chunk x="${x}" y="${y}" width="${width}" height="${height}">${content}</chunk>`;
    const xml = `${TILESET}<layer name="a"><data${attributes}>${infinite ? chunk : content}</data></layer>`;
    const isPlain = /csv|tiles/.test(encoding);
    const data = isPlain ? cells : packed(cells, encoding);
    const layer = {
      type: 'tilelayer',
      name: 'a',
      ...(!isPlain && { encoding: 'base64', compression: encoding }),
      ...(infinite ? { chunks: [{ x, y, width, height, data }] } : { data }),
    };
    const size = { width, height, infinite };
    for (const file of [tmx(xml, size), tmj({ ...size, layers: [layer] })]) {
      const map = await load(file);
      expect(map.area).toEqual({ column: x, row: y, columns: width, rows: height });
      const wrong = tiles.filter((tile, at) => {
        const read = map.getTile(x + (at % width), y + Math.floor(at / width));
        return tile.id ? Object.keys(tile).some((key) => read?.[key] !== tile[key]) : read;
      });
      expect(wrong, `seed ${seed}`).toEqual([]);
    }
  }
});

test('groups pass their offsets, opacity, tint and parallax down, and hide what they hold', async () => {
  const style = 'offsetx="3" opacity="0.5" tintcolor="#80ff8000" parallaxx="0.5"';
  const inner = xmlLayer('grass', 2, [1, 0, 0, 0], 'csv', style);
  const hidden = `<group name="secret" visible="0">${xmlLayer('gold', 2, [2, 2, 2, 2])}</group>`;
  const map = await load(tmx(`${TILESET}<group name="land" ${style} mode="add">${inner}</group>${hidden}`));
  const [grass] = map.section.layers;
  expect(grass).toMatchObject({ offsetX: 6, tint: 0xff4000, parallaxX: 0.25, parallaxY: 1, blend: 'add' });
  expect(grass.opacity).toBeCloseTo(0.063);
  expect([map.layerNames, map.section.layers.length]).toEqual([['grass', 'gold'], 1]);
  expect([idsOf(map), idsOf(map.layer('secret'))]).toEqual([
    [
      [1, -1],
      [-1, -1],
    ],
    [
      [2, 2],
      [2, 2],
    ],
  ]);
  expect([map.tileAt(5, 0), map.tileAt(13, 0).id, map.layer('grass').pointOf(0, 0)]).toEqual([
    null,
    1,
    { x: 10, y: 4 },
  ]);
});

test('properties keep their types, and colours become CSS', async () => {
  const map = await load(
    tmx(`<properties>
      <property name="title" value="Fish &amp; chips"/><property name="lives" type="int" value="3"/>
      <property name="dark" type="bool" value="false"/><property name="__proto__" value="safe"/>
      <property name="fog" type="color" value="#80112233"/><property name="sky" type="color" value="#ff112233"/>
      <property name="none" type="color" value=""/><property name="verse">a &lt; b\r\n<![CDATA[<c>]]></property>
      <property name="boss" type="class" propertytype="Boss"><properties>
        <property name="speed" type="float" value="1.5"/></properties></property>
      <property name="loot" type="list"><item type="int" value="1"/><item type="list"><item value="key"/></item></property>
    </properties>`),
  );
  expect(JSON.stringify(map.properties)).toBe(
    '{"title":"Fish & chips","lives":3,"dark":false,"__proto__":"safe","fog":"#11223380","sky":"#112233","none":null,' +
      '"verse":"a < b\\n<c>","boss":{"speed":1.5},"loot":[1,["key"]]}',
  );
});

test('JSON from before 1.2 has its tiles and properties in objects', async () => {
  const [tileset] = tmj().tilesets;
  const old = {
    tiles: { 1: { type: 'ice' } },
    tileproperties: { 1: { grip: '2' } },
    tilepropertytypes: { 1: { grip: 'int' } },
  };
  const layers = [{ type: 'tilelayer', name: 'a', data: [2, 0, 0, 0] }];
  const map = await load(
    tmj({ type: undefined, tilesets: [{ ...tileset, ...old }], layers, properties: { by: 'me' } }),
  );
  expect([map.getTile(0, 0).type, map.getTile(0, 0).properties, map.properties]).toEqual([
    'ice',
    { grip: 2 },
    { by: 'me' },
  ]);
});

test('tiles have their sub-rectangles, sizes, animations and outlines', async () => {
  const map = await load(
    tmx(`<tileset firstgid="1" name="bits" tilewidth="32" tileheight="16" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <tile id="0" x="8" y="4" width="16" height="8"><image source="land.png"/>
        <objectgroup><object x="4" y="0" width="4" height="2" rotation="90"/><object x="1" y="1"><point/></object></objectgroup>
        <animation><frame tileid="0" duration="50"/><frame tileid="40" duration="70"/></animation></tile>
      <tile id="40"><image><data encoding="base64">\n${png(4, 4).toString('base64')}\n</data></image></tile></tileset>`),
  );
  const { tiles } = map.section.map;
  expect(tiles[1]).toMatchObject({ width: 8, height: 4, offsetX: 0, offsetY: -2 });
  expect(tiles[1].frame.region).toMatchObject({ x: 8, y: 4, width: 16, height: 8 });
  expect(tiles[1].animation.map(({ frame, ms }) => [frame.width, ms])).toEqual([
    [16, 50],
    [4, 70],
  ]);
  expect(tiles[1].outlines.map((outline) => outline.map(Math.round))).toEqual([[2, 0, 2, 2, 1, 2, 1, 0]]);
  expect([tiles[2], tiles[41].id]).toEqual([undefined, 41]);
});

test("an instance overrides its template, whose tile is of the template's own tileset", async () => {
  const companions = {
    'sets/gems.tsj': {
      ...tmj().tilesets[0],
      name: 'gems',
      image: '../land.png',
      tiles: [{ id: 2, type: 'Gem' }],
    },
    'parts/gem.tj': {
      type: 'template',
      tileset: { firstgid: 10, source: '../sets/gems.tsj' },
      object: {
        name: 'gem',
        gid: 2 ** 31 + 12,
        properties: ['a', 'b'].map((name) => ({ name, value: 'old' })),
      },
    },
    'parts/pond.tx': '<template><object class="Pond" width="4" height="4"><ellipse/></object></template>',
  };
  const map = await load(
    tmx(`${TILESET}<objectgroup name="things">
      <object id="1" template="parts/gem.tj" x="1" y="2"><properties><property name="b" value="new"/></properties></object>
      <object id="2" template="parts\\gem.tj" name="odd" gid="3"/>
      <object id="3" template="parts/pond.tx"><polygon points="0,0 4,0 0,-4.5"/></object></objectgroup>`),
    companions,
  );
  expect(map.objects).toMatchObject([
    {
      name: 'gem',
      type: 'Gem',
      x: 1,
      y: 2,
      flipX: true,
      image: { name: 'gems/2' },
      properties: { a: 'old', b: 'new' },
    },
    { name: 'odd', type: '', flipX: false, image: { name: 'land/2' } },
    { type: 'Pond', shape: 'polygon', points: [0, 0, 4, 0, 0, -4.5] },
  ]);
});

test('the objects of an isometric map are where they show', async () => {
  const objects = '<object x="8" y="0" width="8" height="8"/><object gid="1" x="16" y="16"/>';
  const map = await load(
    tmx(`${TILESET}<objectgroup name="a">${objects}</objectgroup>`, {
      orientation: 'isometric',
      tilewidth: 16,
    }),
  );
  expect(outlineOf(map.objects[0])).toEqual([24, 4, 32, 8, 24, 12, 16, 8]);
  expect([map.pointOf(1, 0), map.cellAt(24, 8)]).toEqual([
    { x: 24, y: 8 },
    { column: 1, row: 0 },
  ]);
  expect(map.objects[1]).toMatchObject({ x: 16, y: 16, anchorX: 0.5, anchorY: 1 });
});

test('the outline of an ellipse or a capsule keeps to its curve', () => {
  const place = { x: 0, y: 0, width: 20, height: 8, anchorX: 0.5, anchorY: 0.5, rotation: 0, points: null };
  const pairsOf = (shape) =>
    outlineOf({ ...place, shape }).flatMap((x, at, all) => (at % 2 ? [] : [[x, all[at + 1]]]));
  expect(pairsOf('ellipse').map(([x, y]) => Math.hypot(x / 10, y / 4).toFixed(6))).toEqual(
    Array(16).fill('1.000000'),
  );
  expect(pairsOf('capsule').map(([x, y]) => Math.hypot(Math.abs(x) - 6, y).toFixed(6))).toEqual(
    Array(18).fill('4.000000'),
  );
});

test('given files are found by name, whatever their case, and by folder where names are alike', async () => {
  const tileset = (firstgid, source) =>
    `<tileset firstgid="${firstgid}" tilewidth="8" tileheight="8"><tile id="0"><image source="${source}"/></tile></tileset>`;
  const sources = ['../art/day/sun.png', '../art/night/sun.png', 'C:\\Users\\me\\100% #1.PNG', 'Ünï.png'];
  const map = await load(tmx(sources.map((source, at) => tileset(at + 1, source)).join('')), {
    'game/night/sun.png': png(2, 1),
    'game/day/sun.png': png(1, 1),
    '100% #1.png': png(3, 1),
    ['ünï.png'.normalize('NFD')]: png(4, 1),
  });
  expect(map.section.map.tiles.slice(1).map(({ width }) => width)).toEqual([1, 2, 3, 4]);
  const dropped = [
    new File([png(32, 16)], 'land.png'),
    new File([tmx(TILESET + xmlLayer('a', 2, [1, 2, 3, 4]))], 'a.tmx'),
  ];
  expect(idsOf(await createScene().loadMap(dropped[1], { files: new Set(dropped) }))).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

const SAVED = tmx(
  `${TILESET}\n${xmlLayer('Höhle', 2, [1, 2, 3, 4])}\n${xmlLayer('b', 2, [4, 0, 0, 1], 'zlib')}`,
);

test.each([
  ['with a mark and CRLF', `\ufeff${SAVED.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${SAVED}`, 'utf16le')],
  ['as Latin-1', Buffer.from(SAVED, 'latin1')],
  ['with single quotes', SAVED.replaceAll('"', "'")],
  [
    'with a doctype and comments',
    SAVED.replace('<map', '<!DOCTYPE map SYSTEM "map.dtd"><map').replace('1,2,', '1,2,<!-- 9, -->'),
  ],
])('a file saved %s gives the same map', async (_how, file) => {
  expect(summaryOf(await load(file))).toEqual(summaryOf(await load(SAVED)));
});
