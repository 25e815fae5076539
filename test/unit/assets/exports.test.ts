import { afterEach, describe, expect, test, vi } from 'vitest';
import { readDataUrl } from '../../../src/worker/features/images/formats/data-url.js';
import { errorOf, read, SAMPLES } from './samples.js';

const TURNED = { x: 1, y: 2, width: 10, height: 20, left: 3, top: 4, fullWidth: 30, fullHeight: 40 };
const frame = { x: 0, y: 0, w: 30, h: 40 };
const sheetOf = (names, meta) =>
  read(JSON.stringify({ frames: names.map((filename) => ({ filename, frame })), meta }));
const listed = ({ animations }) =>
  Object.fromEntries([...animations].map(([name, { frames }]) => [name, frames.join('')]));

afterEach(() => vi.restoreAllMocks());

describe('a part of an Aseprite document', () => {
  const frameTags = [
    { name: 'idle', from: 0, to: 1 },
    { name: 'walk', from: 2, to: 4, direction: 'pingpong' },
    { name: 'step', from: 3, to: 4, direction: 'reverse' },
    { name: 'jump', from: 5, to: 6 },
  ];
  const tagsOf = (names) => {
    const animations = listed(sheetOf(names, { frameTags }));
    return Object.fromEntries(
      frameTags.flatMap(({ name }) => (animations[name] ? [[name, animations[name]]] : [])),
    );
  };
  const numbered = (...numbers) => numbers.map((number) => `hero ${number}.aseprite`);

  test.each([
    ['the one tag of its length', numbered(0, 1, 2), { walk: '0121', step: '21' }],
    ['the tag in its names', ['hero #jump 0.aseprite', 'hero #jump 1.aseprite'], { jump: '01' }],
    ['a range named for its tags', ['idle_1', 'walk_0', 'walk_1'], { idle: '0', walk: '12', step: '2' }],
    ["a range with the document's numbers", numbered(4, 5, 6), { walk: '0', step: '0', jump: '12' }],
    ['empty frames left out', numbered(0, 1, 2, 4, 6), { idle: '01', walk: '23', step: '3', jump: '4' }],
  ])('is placed by %s', (_, names, wanted) => expect(tagsOf(names)).toEqual(wanted));

  test('that could be any of several tags has none, plays whole, and warns', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    expect(listed(sheetOf(numbered(0, 1), { frameTags }))).toEqual({ hero: '01', '': '01' });
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/art\.file .*tags are left out/)]]);
  });
});

describe("Adobe Animate's names", () => {
  test.each([
    ['crab10000 crab10001 crab20000 crab20001', { crab: '0123', crab1: '01', crab2: '23' }],
    ['crab0000 crab0001 crab10000.png', { crab: '01', crab1: '2' }],
    ['crab00000 crab120000', { crab: '01', crab0: '0', crab12: '1' }],
    ['walk_00000 walk_00001', { walk: '01' }],
    ['tile9999 tile10000 tile10001', { tile: '012' }],
    ['item10457 item10458', { item: '01' }],
  ])('%s', (names, wanted) => {
    const { '': _, ...named } = listed(sheetOf(names.split(' ')));
    expect(named).toEqual(wanted);
  });

  test("one symbol's pivot is not the next one's", () => {
    const tags = ['crab10000" pivotX="2', 'crab10001', 'crab20000'].map(
      (name) => `<SubTexture name="${name}" width="4" height="4"/>`,
    );
    const { cells } = read(`<TextureAtlas>${tags.join('')}</TextureAtlas>`);
    expect(cells.map((cell) => cell.pivotX)).toEqual([0.5, 0.5, undefined]);
  });
});

test('a spritemap gives sizes as stored, and its resolution', () => {
  expect(read(SAMPLES.spritemap).pages).toMatchObject([
    {
      image: 'spritemap1.png',
      scale: 2,
      size: [64, 32],
      cells: [
        { name: '0000', x: 1, y: 2, width: 10, height: 20, turns: 1, fullWidth: 10 },
        { turns: 0, width: 5 },
      ],
    },
  ]);
});

describe('a Cocos plist', () => {
  const xmlOf = (value) => {
    if (typeof value === 'object') {
      const members = Object.entries(value).map(
        ([key, member]) => `<key>${key.trim()}</key>${xmlOf(member)}`,
      );
      return `<dict>${members.join('')}</dict>`;
    }
    if (typeof value === 'boolean') return `<${value}/>`;
    return typeof value === 'number' ? `<real>${value}</real>` : `<string>${value}</string>`;
  };
  const readPlist = (root) => read(`<plist>${xmlOf(root)}</plist>`);

  test('in format 3 has offsets and anchors that go up, and aliases', () => {
    const cell = { ...TURNED, turns: 1, pivotX: 0.5, pivotY: 0.75 };
    expect(read(SAMPLES.cocos).pages).toMatchObject([
      {
        image: 'sheet.png',
        cells: [
          { ...cell, name: 'héros ♥' },
          { ...cell, name: 'a & b' },
        ],
      },
    ]);
  });

  test.each([
    [
      0,
      { x: 1, y: 2, width: 10, height: 20, offsetX: -7, offsetY: 6, originalWidth: -30, originalHeight: 40 },
      0,
    ],
    [1, { frame: '{{1, 2}, {10, 20}}', offset: '{-7, 6}', sourceSize: '{30, 40}' }, 0],
    [2, { frame: '{{1,2},{10,20}}', offset: '{-7,6}', rotated: true, sourceSize: '{30,40}' }, 1],
  ])('in format %i gives the same frame', (format, a, turns) => {
    const { cells } = readPlist({ frames: { a }, metadata: { format } });
    expect(cells).toMatchObject([{ ...TURNED, turns, pivotX: 0, pivotY: 0 }]);
  });

  test("keeps its order, and names its image in Zwoptex's way too", () => {
    const entry = { frame: '{{0,0},{1,1}}' };
    const target = { textureFileName: 'art', textureFileExtension: '.png', premultipliedAlpha: true };
    const { pages } = readPlist({ frames: { ' 10': entry, ' 2': entry }, metadata: { target } });
    expect(pages).toMatchObject([
      { image: 'art.png', premultiplied: true, cells: [{ name: '10' }, { name: '2' }] },
    ]);
  });
});

test.each([
  ['CSS', '.ship { background: url(a.png) -4px 0; }'],
  ['EaselJS', '{"images": ["a.png"], "frames": [[0, 0, 4, 4]]}'],
  ['Egret', '{"file": "a.png", "frames": {"a": {"x": 0, "y": 0, "w": 4, "h": 4}}}'],
  ['other JSON', '{"name": "package"}'],
  ['a JSON list', '[{"name": "a"}]'],
  ["Animate's timeline", '{"AN": {}}'],
  ['Godot', '[gd_resource type="AtlasTexture" format=3]'],
  ['Lua', 'return { frames = { { x = 0 } } }'],
  ['generic XML', '<TextureAtlas><sprite n="a" x="0" y="0" w="1" h="1"/></TextureAtlas>'],
  ['Tiled', '<?xml version="1.0"?><tileset name="a"></tileset>'],
  ['another plist', '<plist><dict><key>angle</key><real>90</real></dict></plist>'],
  ['a binary plist', 'bplist00\xd2\x01\x02'],
  ['plain text', 'Not found'],
])('%s is told which formats are read, and is not called damaged', (_, text) => {
  const { code, message } = errorOf(() => read(text));
  expect(code).toBe('bad-atlas');
  expect(message).toMatch(/^art\.file .*TexturePacker.*Aseprite.*Animate.*Sparrow.*Cocos.*libGDX/);
  expect(message).not.toMatch(/cut off|damaged|valid|export it again/);
});

describe('nine-slice borders', () => {
  const center = { x: 1, y: 2, w: 26, h: 34 };
  const json = (entry) => JSON.stringify({ frames: { a: { frame, ...entry } } });

  test.each([
    ['PixiJS', json({ borders: { left: 1, top: 2, right: 3, bottom: 4 } })],
    ['Phaser', json({ scale9Borders: center })],
    ['libGDX', 'a.png\na\nbounds:0,0,30,40\nsplit:1,3,2,4\npad:9,9,9,9\n'],
    [
      'Aseprite',
      JSON.stringify({ frames: [{ frame }], meta: { slices: [{ keys: [{ bounds: frame, center }] }] } }),
    ],
  ])('come from %s', (_, text) => expect(read(text).cells[0].borders).toEqual([1, 2, 3, 4]));

  test('of a slice hold from its key to the next', () => {
    const keys = [
      { frame: 1, bounds: frame, center },
      { frame: 3, bounds: { ...frame, w: 0 }, center },
    ];
    const { cells } = sheetOf(['a', 'b', 'c', 'd'], { slices: [{ name: 'panel', keys }] });
    expect(cells.map((cell) => cell.borders)).toEqual([undefined, [1, 2, 3, 4], [1, 2, 3, 4], undefined]);
  });

  test('of several slices are theirs alone, each cut from what trimming left', () => {
    const trimmed = {
      frame: { x: 100, y: 200, w: 20, h: 20 },
      spriteSourceSize: { x: 5, y: 5 },
      sourceSize: frame,
    };
    const slice = (name, x) => ({
      name,
      keys: [
        { bounds: { x, y: 10, w: 10, h: 8 }, center: { x: 1, y: 2, w: 6, h: 2 }, pivot: { x: 5, y: 8 } },
      ],
    });
    const [page] = read(
      JSON.stringify({ frames: [trimmed], meta: { slices: [slice('a', 2), slice('b', 20)] } }),
    ).pages;
    const both = { y: 205, height: 8, fullWidth: 10, pivotX: 0.5, pivotY: 1, borders: [1, 2, 3, 4] };
    expect(page.cells[0].borders).toBeUndefined();
    expect(page.slices).toMatchObject([
      { ...both, name: 'a', x: 100, width: 7, left: 3 },
      { ...both, name: 'b', x: 115, width: 5, left: 0 },
    ]);
  });
});

test.each([
  'data:image/png;base64,AP+A',
  'data:;BASE64 ,AP%2B A',
  'data:image/svg+xml,%3csvg é 100%>?a#b',
  'data:text/plain;base64;charset=x,AP+A',
  'data:,',
  'data:;base64,A',
  'data:image/png',
])('%s is read as fetch reads it', async (url) => {
  const wanted = await fetch(url).then(
    async (response) => new Uint8Array(await response.arrayBuffer()),
    () => undefined,
  );
  expect(readDataUrl(new URL(url).href)).toEqual(wanted);
});
