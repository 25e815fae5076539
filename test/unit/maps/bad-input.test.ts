import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import * as write from '../../fixtures/maps/write.js';
import { seeded } from '../support/random';
import { load } from './load';

const { TILESET, ldtk, ldtkLayer, ldtkLevel, ldtkTile, packed, png, tmj, tmx, xmlLayer } = write;

const withData = (data, compression = '', size = 'width="2" height="2"') =>
  tmx(
    `${TILESET}<layer name="Ground" ${size}><data encoding="base64" compression="${compression}">${data}</data></layer>`,
  );
const withCells = (text) => tmx(`${TILESET}<layer name="Ground"><data encoding="csv">${text}</data></layer>`);
const withTemplate = tmx('<objectgroup name="a"><object template="a.tx"/></objectgroup>');
const withLayer = (type, more) => ldtk([ldtkLevel('One', [ldtkLayer('Walls', type, more)])]);
/** Four gigabytes of zeros, as members one after another. */
const GZIP_BOMB = Buffer.concat(Array(256).fill(gzipSync(Buffer.alloc(2 ** 24)))).toString('base64');
const halved = (compression) => packed([1, 2, 3, 4], compression).slice(0, 16);

test.each([
  [
    'a short layer',
    withCells('1,2,3'),
    /level\.map, the layer "Ground" is cut off: it holds 3 of its 4 cells/,
  ],
  ['a long layer', withCells('1,2,3,4,5'), /"Ground" holds more than the 4 cells/],
  ['a word for a cell', withCells('1,2,x,4'), /"Ground" has "x" in place of a tile's number/],
  ['an unknown tile', withCells('1,2,9,4'), /"Ground" has the tile 9 in column 0, row 1, which is in none/],
  ['data that is not base64', withData('#'), /"Ground" has data that is cut off or not base64/],
  ['short base64', withData(packed([1, 2], '')), /holds 2 of its 4 cells/],
  ['short zlib', withData(packed([1, 2], 'zlib'), 'zlib'), /holds 2 of its 4 cells/],
  ['short zstd', withData(packed([1, 2], 'zstd'), 'zstd'), /holds 2 of its 4 cells/],
  ...['zlib', 'gzip', 'zstd'].map((each) => [
    `cut-off ${each}`,
    withData(halved(each), each),
    /data that is cut off or damaged/,
  ]),
  ['a gzip bomb', withData(GZIP_BOMB, 'gzip'), /holds more than the 4 cells/],
  [
    'a zstd bomb',
    withData(write.zstdZeros(2 ** 15).toString('base64'), 'zstd'),
    /holds more than the 4 cells/,
  ],
  ['a zstd window of a gigabyte', withData('KLUv/QCgAQAA', 'zstd'), /asks for more memory/],
  ['another compression', withData('', 'lz4'), /"lz4" as its compression/],
  [
    'cut-off XML',
    withCells('1,2,3,4').slice(0, -25),
    /level\.map is cut off or not valid XML: <data> is still open on line 3/,
  ],
  ['cut-off JSON', JSON.stringify(tmj()).slice(0, -9), /level\.map is cut off or not valid JSON/],
  ['a page of HTML', '<!doctype html><p>Not found', /level\.map is a page of HTML/],
  ['an image', png(1, 1), /level\.map is a png file/],
  ['an atlas', { frames: {} }, /level\.map is no map/],
  ['a tileset', TILESET, /level\.map is a tileset, not a map/],
  ['an oblique map', tmx('', { orientation: 'oblique' }), /"oblique" as its orientation/],
  ['a map with no size', tmj({ width: undefined }), /the map has no width/],
  [
    'an object with an unknown tile',
    tmx('<objectgroup><object id="4" gid="1"/></objectgroup>'),
    /object "4" shows the tile 1/,
  ],
  ['too few values', withLayer('IntGrid', { intGridCsv: [0] }), /"Walls" holds 1 values for its 3×2 cells/],
  ['an unknown value', withLayer('IntGrid', { intGridCsv: [0, 0, 0, 0, 2, 0] }), /has 2 in column 1, row 1/],
  [
    'a tile past its tileset',
    withLayer('Tiles', { gridTiles: [ldtkTile(8, 0, 0)] }),
    /takes a tile from 0, 16/,
  ],
  ['an unknown tileset', withLayer('Tiles', { __tilesetDefUid: 4 }), /4, which is not among the tilesets/],
  ['a level alone', ldtkLevel('One', []), /Load its \.ldtk project/],
])('%s is a bad map', async (_name, file, message) => {
  await expect(load(file)).rejects.toMatchObject({
    code: 'bad-map',
    message: expect.stringMatching(message),
  });
});

test.each([
  [
    'a missing tileset',
    tmx('<tileset firstgid="1" source="sea.tsx"/>'),
    {},
    'load-failed',
    /level\.map lacks its tileset sea\.tsx/,
  ],
  [
    'a missing image',
    tmx(TILESET.replace('land.png', 'sea.png')),
    {},
    'load-failed',
    /lacks its image sea\.png/,
  ],
  ['a broken image', tmx(TILESET), { 'land.png': 'no' }, 'bad-image', /lacks its image land\.png/],
  ['a missing template', withTemplate, {}, 'load-failed', /lacks its template a\.tx/],
  [
    'a template that names itself',
    withTemplate,
    { 'a.tx': '<template><object template="./a.tx"/></template>' },
    'bad-map',
    /a\.tx is a template that names itself/,
  ],
  [
    'a missing level',
    ldtk([ldtkLevel('One', null, { externalRelPath: 'a.ldtkl' })]),
    {},
    'load-failed',
    /lacks its level a\.ldtkl/,
  ],
  [
    'a tileset of Aseprite',
    JSON.stringify(withLayer('Tiles')).replace('land.png', 'sea.aseprite'),
    {},
    'load-failed',
    /export it as a PNG/,
  ],
])('%s is named', async (_name, file, companions, code, message) => {
  await expect(load(file, companions)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

const LARGE = {
  'large.png': png(1001, 1000),
  'long.tx': `<template><object><polygon points="${'0,0 '.repeat(1e4)}"/></object></template>`,
};

test.each([
  ['cells', withData('', 'gzip', 'width="100000" height="100000"')],
  ['tiles', tmx('<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="large.png"/></tileset>')],
  ['values', tmx(`<objectgroup>${'<object template="long.tx"/>'.repeat(2000)}</objectgroup>`)],
  ['layers', tmx('<group/>'.repeat(5000))],
  ['nesting', tmx('<group>'.repeat(1e5))],
  [
    'nesting',
    JSON.stringify(tmj({ properties: [{ name: 'a', value: 0.5 }] })).replace(
      '0.5',
      '['.repeat(1e5) + ']'.repeat(1e5),
    ),
  ],
  ['stack', withLayer('Tiles', { gridTiles: Array(100).fill(ldtkTile(0, 0, 0)) })],
])('a small file is refused for its %s', async (what, file) => {
  const loading = load(file, LARGE);
  await expect(loading).rejects.toMatchObject({
    code: 'limit-exceeded',
    message: expect.stringMatching(`${what}.* level.map`),
  });
});

const ODD_VALUES = [null, -1, 0, 0.5, 1e9, 1e308, '', 'x', '__proto__', true, [], [null], [[]], {}, { a: 1 }];

/** Replaces or removes one member, however deep. */
function mutate(json, random) {
  const places = [];
  JSON.stringify(json, function (key, value) {
    if (key) places.push([this, key]);
    return value;
  });
  const [owner, key] = random.pick(places);
  owner[key] = random() < 0.2 ? undefined : structuredClone(random.pick(ODD_VALUES));
  return json;
}

function garble(text, random) {
  const { index, 0: word } = random.pick([
    ...text.matchAll(/<[^>]*>|"[^"]*"|\w+|./g),
    ...text.matchAll(/\w+/g),
  ]);
  const other = random.pick([
    '',
    '-1',
    '1e99',
    'layers',
    'properties',
    'data',
    'tile',
    '<',
    '"',
    word + word,
  ]);
  return text.slice(0, index) + other + text.slice(index + word.length);
}

const PROPERTIES = [{ name: 'a', type: 'list', value: [{ type: 'color', value: '#ff000000' }] }];
const OBJECTS = [
  { id: 1, gid: 1, x: 1, y: 2, properties: PROPERTIES },
  { polygon: [{ x: 1, y: 1 }] },
  { text: { text: 'a' } },
];
const ENTITY = { __identifier: 'E', defUid: 9, px: [0, 0], __pivot: [0, 0], width: 8, height: 8 };
const SAMPLES = {
  TMX: (random) =>
    garble(
      tmx(`<tileset firstgid="1" tilewidth="8" tileheight="8" margin="0"><image source="land.png" trans="ff00ff"/>
        <tile id="1"><animation><frame tileid="2" duration="9"/></animation></tile></tileset>
        <group name="g" tintcolor="#112233">${write.ENCODINGS.map((each) => xmlLayer('a', 2, [1, 2, 0, 4], each)).join('')}</group>
        <objectgroup><object gid="2"><properties><property name="c" type="class"><properties>
        <property name="d" type="int" value="1"/></properties></property></properties></object>
        <object><polyline points="0,0 1,1"/></object></objectgroup>`),
      random,
    ),
  TMJ: (random) => {
    const tiles = [{ id: 1, animation: [{ tileid: 2, duration: 9 }], objectgroup: { objects: OBJECTS } }];
    const layers = [
      { type: 'tilelayer', chunks: [{ x: -2, y: 0, width: 2, height: 1, data: [1, 2] }] },
      {
        type: 'group',
        layers: [
          { type: 'objectgroup', objects: OBJECTS },
          { type: 'imagelayer', image: 'land.png' },
        ],
      },
    ];
    return mutate(
      structuredClone(tmj({ infinite: true, layers, tilesets: [{ ...tmj().tilesets[0], tiles }] })),
      random,
    );
  },
  LDtk: (random) => {
    const fieldInstances = [{ __identifier: 'at', __type: 'Point', __value: { cx: 1, cy: 1 } }];
    const entityInstances = [
      { ...ENTITY, __tile: { tilesetUid: 7, x: 0, y: 0, w: 8, h: 8 }, fieldInstances },
    ];
    const layers = [
      ldtkLayer('A', 'Entities', { entityInstances }),
      ldtkLayer('B', 'IntGrid', {
        intGridCsv: [1, 0, 3, 0, 0, 0],
        autoLayerTiles: [ldtkTile(1, 3, 0, { a: 0.5 })],
      }),
    ];
    const __bgPos = { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 8, 8] };
    return mutate(
      structuredClone(ldtk([ldtkLevel('One', layers, { bgRelPath: 'land.png', __bgPos })])),
      random,
    );
  },
};

test.each(Object.keys(SAMPLES))(
  'damaged %s either loads or gives an error that names the file',
  async (format) => {
    const outcomes = { loaded: 0, refused: 0 };
    for (let seed = 0; seed < 1200; seed++) {
      const error = await load(SAMPLES[format](seeded(seed))).then(
        () => null,
        (thrown) => thrown,
      );
      outcomes[error ? 'refused' : 'loaded']++;
      if (error)
        expect(`${error.name} ${error.message}`, `seed ${seed}`).toMatch(/^SpriteThreadError .*level\.map/);
    }
    expect(Math.min(outcomes.loaded, outcomes.refused)).toBeGreaterThan(100);
  },
);
