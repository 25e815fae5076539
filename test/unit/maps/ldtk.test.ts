import { expect, test, vi } from 'vitest';
import { ldtk, ldtkLayer, ldtkLevel, ldtkTile, png } from '../../fixtures/maps/write.js';
import { seeded } from '../support/random';
import { idsOf, load } from './load';

test('an IntGrid layer reads as its values, and its auto-tiles as a layer of their own', async () => {
  const walls = ldtkLayer('Walls', 'IntGrid', {
    intGridCsv: [1, 0, 3, 0, 0, 0],
    autoLayerTiles: [ldtkTile(0, 0, 0)],
  });
  const floor = ldtkLayer('Floor', 'Tiles', { gridTiles: [ldtkTile(5, 8, 8), ldtkTile(2, 8, 8, { f: 2 })] });
  const map = await load(ldtk([ldtkLevel('One', [walls, floor])]));
  expect([map.name, map.width, map.height, map.layerNames]).toEqual(['One', 24, 16, ['Floor', 'Walls']]);
  expect(map.getTile(0, 0)).toMatchObject({
    id: 1,
    type: 'wall',
    properties: { color: '#000000', group: 'hard' },
  });
  expect(map.getTile(1, 1)).toMatchObject({ id: 2, flipY: true, properties: { Ice: true, data: 'slides' } });
  map.layer('Walls').setTiles(0, 0, [[0, 3]]);
  map.layer('Floor').setTile(1, 1, 7);
  expect(idsOf(map)).toEqual([
    [-1, 3, 3],
    [-1, 7, -1],
  ]);
  expect(map.layer('Walls/tiles').getTile(0, 0).id).toBe(0);
  expect(() => map.layer('Walls').setTile(0, 0, 2)).toThrow(/no tile 2/);
  expect(() => map.layer('Floor').setTile(0, 0, 8)).toThrow(/no tile 8/);
});

test('tiles at any pixel keep their places, and their order wherever they overlap', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const coordinate = () => random.below(8) * 8 + (random() < 0.5 ? 0 : random.below(15) - 7);
    const outside = [ldtkTile(0, -8, 0), ldtkTile(0, 0, 64)];
    // Each has an alpha of its own, to know it by.
    const listed = Array.from({ length: 80 }, (_, at) =>
      ldtkTile(random.below(8), coordinate(), coordinate(), { a: at / 80 }),
    );
    const { section } = await load(
      ldtk([
        ldtkLevel('One', [ldtkLayer('A', 'AutoLayer', { autoLayerTiles: [...listed, ...outside] })], {
          pxWid: 64,
          pxHei: 64,
        }),
      ]),
    );
    const drawn = [];
    for (const plane of section.layers[0].planes) {
      for (let at = 0; at < 144; at++) {
        const [column, row] = [(at % 12) - 2, Math.floor(at / 12) - 2];
        const tile = section.map.tileOf(plane.get(column, row));
        if (tile)
          drawn.push(ldtkTile(tile.id, column * 8 + tile.offsetX, row * 8 + tile.offsetY, { a: tile.alpha }));
      }
    }
    expect(drawn.toSorted((a, b) => a.a - b.a)).toEqual(listed);
    const overlap = (a, b) => a.px.every((value, axis) => Math.abs(value - b.px[axis]) < 8);
    const swapped = drawn.filter((tile, at) =>
      drawn.slice(at).some((later) => later.a < tile.a && overlap(tile, later)),
    );
    expect(swapped, `seed ${seed}`).toEqual([]);
  }
});

test('entities are objects at their pivots, with their fields, and show only when asked for', async () => {
  const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
  const guard = {
    __identifier: 'Guard',
    iid: 'g',
    defUid: 9,
    px: [12, 16],
    __pivot: [0.5, 1],
    width: 8,
    height: 16,
    __tile: { tilesetUid: 7, x: 8, y: 0, w: 16, h: 16 },
    fieldInstances: [
      field('route', 'Array<Point>', [{ cx: 2, cy: 0 }]),
      field('life', 'Int', 3),
      field('boss', 'EntityRef', null),
    ],
  };
  const map = await load(
    ldtk([
      ldtkLevel('One', [ldtkLayer('Folk', 'Entities', { entityInstances: [guard], __pxTotalOffsetX: 100 })]),
    ]),
  );
  expect(map.objects).toMatchObject([
    { id: 'g', type: 'Guard', x: 112, y: 16, anchorX: 0.5, anchorY: 1, image: { width: 16 } },
  ]);
  expect(map.objects[0].properties).toEqual({
    route: [{ column: 2, row: 0, x: 120, y: 4 }],
    life: 3,
    boss: null,
  });
  expect(map.section.layers).toEqual([]);
  expect(map.layer('Folk').section.layers[0].tileObjects).toMatchObject([
    { x: 12, left: -4, top: -8, width: 8, height: 8 },
  ]);
});

test('levels are listed across worlds, and chosen by index, id or name', async () => {
  const beside = ldtkLevel('Cave', null, {
    externalRelPath: 'game/Cave.ldtkl',
    __neighbours: [{ levelIid: 'id-Start' }],
  });
  const worlds = [
    { identifier: 'Day', worldLayout: 'LinearHorizontal', levels: [ldtkLevel('Start', []), beside] },
    {
      identifier: 'Night',
      worldLayout: 'Free',
      levels: [ldtkLevel('Start', [], { iid: 'night', worldX: 5, worldY: 6 })],
    },
  ];
  const files = {
    'game/Cave.ldtkl': ldtkLevel('Cave', [ldtkLayer('A', 'Tiles', { gridTiles: [ldtkTile(6, 0, 0)] })]),
  };
  const open = (level) => load(ldtk([], { worlds }), files, { level });
  const { levels } = await open();
  expect(levels.map(({ world, name, x, y, neighbours }) => [world, name, x, y, ...neighbours])).toEqual([
    ['Day', 'Start', 0, 0],
    ['Day', 'Cave', 24, 0, 'id-Start'],
    ['Night', 'Start', 5, 6],
  ]);
  for (const level of [2, 'night', 'Night/Start']) expect((await open(level)).level).toEqual(levels[2]);
  expect((await open('Cave')).getTile(0, 0).id).toBe(6);
  await expect(open('cave2')).rejects.toMatchObject({
    code: 'unknown-level',
    message: expect.stringContaining('"Cave"'),
  });
});

test('a background is cropped and placed, and a factor of 0 is no parallax', async () => {
  const layers = [3, 2, 1].map((layerDefUid) => ldtkLayer(`L${layerDefUid}`, 'Tiles', { layerDefUid }));
  const __bgPos = { topLeftPx: [2, 3], scale: [2, 0.5], cropRect: [4, 0, 10, 20] };
  const level = ldtkLevel('One', layers, { __bgColor: '#102030', bgRelPath: 'sky.png', __bgPos });
  const { section } = await load(ldtk([level]), { 'sky.png': png(20, 20) });
  expect(section.map.background).toBe(0x102030);
  expect(section.layers).toMatchObject([
    { offsetX: 2, offsetY: 3, width: 20, height: 10, frame: { region: { x: 4, width: 10, height: 20 } } },
    { parallaxX: 1, parallaxY: 1, scale: 1, offsetX: 0 },
    { parallaxX: 0.5, parallaxY: 0.75, scale: 1, offsetX: -6, offsetY: -2 },
    { parallaxX: 0.5, scale: 0.5, offsetX: 0 },
  ]);
});

test('levels that are loaded in turn share one parse of their project, until it changes', async () => {
  const project = (value) =>
    ldtk(
      ['One', 'Two'].map((name) =>
        ldtkLevel(name, [ldtkLayer('Walls', 'IntGrid', { intGridCsv: [value, 0, 0, 0, 0, 0] })]),
      ),
    );
  const parse = vi.spyOn(JSON, 'parse');
  const firstValue = async (value, level) => (await load(project(value), {}, { level })).getTile(0, 0).id;
  // A collection of garbage would add a parse.
  vi.stubGlobal(
    'WeakRef',
    class {
      constructor(target) {
        this.deref = () => target;
      }
    },
  );
  const values = [await firstValue(3, 'One'), await firstValue(3, 'Two'), await firstValue(1, 'Two')];
  const parses = parse.mock.calls.filter(([text]) => text.includes('"Two"')).length;
  parse.mockRestore();
  vi.unstubAllGlobals();
  expect([values, parses]).toEqual([[3, 3, 1], 2]);
});
