import { expect, test, vi } from 'vitest';
import { createScene, tween } from '../../../src/worker/public';
import { ldtk, ldtkLayer, ldtkLevel, ldtkTile, TILESET, tmx, xmlLayer } from '../../fixtures/maps/write.js';
import { load } from '../maps/load';
import { FRAMES, level, rowsOf } from './level';

const gravity = 1000;

/** Where a thin box that is dropped at each x comes to rest; null if it does not. */
function groundAt(scene, ...places) {
  return places.map((x) => {
    const probe = scene.add({
      x,
      y: -100,
      width: 0.002,
      height: 1,
      anchorX: 0.5,
      anchorY: 1,
      body: { gravity, maxSlope: 1.5 },
    });
    scene.move(probe, 0, 1000);
    const { y } = probe;
    probe.destroy();
    return y > 800 ? null : +y.toFixed(2) + 0;
  });
}

test('a contact tells both parties the normal, the other and the tile', () => {
  const { add, play, land, contacts } = level(['   #', '   #', '####']);
  const [hero] = add(20, 30, { vx: 120 });
  const heard = [];
  land.on('contact', (event) => heard.push(event));
  play(30);
  const tile = { layer: 'tiles', column: 3, row: 1, id: 0, type: '', properties: {} };
  const fields = ({ tile, normalX, normalY, speed, depth }) => ({ tile, normalX, normalY, speed, depth });
  expect(contacts.map(fields)).toEqual([{ tile, normalX: -1, normalY: 0, speed: 120, depth: 0 }]);
  expect(heard.map(fields)).toEqual([{ tile, normalX: 1, normalY: 0, speed: 120, depth: 0 }]);
  expect([contacts[0].target === hero, contacts[0].other === land, heard[0].other === hero]).toEqual([
    true,
    true,
    true,
  ]);
});

test('a head that meets two blocks bumps the one that it is mostly under', () => {
  const { add, play, contacts } = level(['###']);
  add(15, 50, { vy: -200 });
  add(17, 50, { vy: -200 });
  play(20);
  expect(contacts.map(({ tile }) => tile.column)).toEqual([0, 1]);
});

test('a changed tile counts at once, and so does a solid that goes', () => {
  const { scene, map, land, add, play } = level(['', '###', '', '###']);
  const [hero] = add(24, 16, { gravity });
  play(10);
  map.setTile(1, 1, null);
  play(1);
  expect(hero.y).toBeGreaterThan(16);
  play(30);
  expect(hero.y).toBe(48);
  map.setTile(1, 2, 0);
  play(1);
  expect(hero.y).toBe(48);
  expect(hero.x).toBe(11);
  for (const [undo, redo] of [
    [() => land.set({ solid: false }), () => land.set({ solid: true })],
    [() => land.remove(), () => scene.add(land)],
    [() => scene.unload(map), () => {}],
  ]) {
    undo();
    play(2);
    expect(hero.y).toBeGreaterThan(48);
    redo();
    hero.y = 48;
    play(5);
  }
});

test('tiles are chosen by id, class, property and layer', () => {
  const scene = createScene();
  const tiles = {
    1: { type: 'rock' },
    2: { properties: { hard: true } },
    3: { properties: { hard: false } },
  };
  const map = scene.createMap({
    atlas: FRAMES,
    tiles,
    layers: { top: [[0, 1, 2, 3]], under: [[], [0, 0, 0, 0]] },
  });
  const land = scene.add({ tilemap: map, visible: false });
  const under = (solid) => groundAt(land.set({ solid }).stage, 8, 24, 40, 56);
  expect(under(true)).toEqual([0, 0, 0, 0]);
  expect(under({ layers: ['under'] })).toEqual([16, 16, 16, 16]);
  expect(under({ tiles: 'rock' })).toEqual([null, 0, null, null]);
  expect(under({ tiles: [0, { hard: true }] })).toEqual([0, 16, 0, 16]);
  expect(under({ tiles: [], slopes: { rock: [0, 0.5] } })).toEqual([null, 12, null, null]);
});

const withOutlines = (...shapes) =>
  TILESET.replace(
    '</tileset>',
    `${shapes.map((shape, id) => `<tile id="${id}"><objectgroup>${shape}</objectgroup></tile>`).join('')}</tileset>`,
  );

test("Tiled's outlines are solid as they are drawn: flipped, hollow, and on a hidden layer with an offset", async () => {
  const scene = createScene();
  const tileset = withOutlines(
    '<object x="0" y="8"><polygon points="0,0 8,-4 8,0"/></object>',
    '<object x="0" y="0"><polygon points="0,0 2,0 2,6 6,6 6,0 8,0 8,8 0,8"/></object>',
    '<object x="0" y="5" width="8" height="3"/>',
  );
  const cells = [1, 1 + 2 ** 31, 1 + 2 ** 29, 2, 3, 3 + 2 ** 30, 4];
  const layer = xmlLayer('walls', 7, cells, 'csv', 'visible="0" offsety="100"');
  const map = await load(tmx(tileset + layer, { width: 7, height: 1 }), {}, { scene });
  const land = scene.add({ tilemap: map, solid: { layers: ['walls'] } });
  expect(groundAt(scene, 2, 10, 17, 22, 25, 28, 36, 44, 52)).toEqual([
    107,
    105,
    null,
    104,
    100,
    106,
    105,
    100,
    100,
  ]);
  land.set({ tilemap: map.layer('walls'), solid: { outlines: false } });
  expect(groundAt(scene, 2, 28)).toEqual([100, 100]);
});

test("an IntGrid's values are chosen by number or name", async () => {
  const scene = createScene();
  const walls = ldtkLayer('Walls', 'IntGrid', {
    intGridCsv: [1, 3, 0, 0, 0, 0],
    autoLayerTiles: [ldtkTile(1, 16, 8)],
  });
  const map = await load(ldtk([ldtkLevel('One', [walls])]), {}, { scene });
  const land = scene.add({ tilemap: map });
  const under = (solid) => groundAt(land.set({ solid }).stage, 4, 12, 20);
  expect(under({ layers: ['Walls'] })).toEqual([0, 0, null]);
  expect(under({ layers: ['Walls'], tiles: 3 })).toEqual([null, 0, null]);
  expect(under({ tiles: 'wall' })).toEqual([0, null, null]);
});

test.each([
  [{ orientation: 'isometric', tilewidth: 16 }, [16, 12, 22], [0, 2, 3]],
  [{ orientation: 'staggered', tilewidth: 16, staggeraxis: 'y', staggerindex: 'odd' }, [8, 4, 14], [0, 2, 3]],
  [
    { orientation: 'hexagonal', tilewidth: 16, hexsidelength: 8, staggeraxis: 'x', staggerindex: 'odd' },
    [6, 2, 15],
    [0, 2, 3],
  ],
])('a cell of %j is solid in its own shape', async (shape, places, heights) => {
  const scene = createScene();
  scene.add({
    tilemap: await load(tmx(TILESET + xmlLayer('a', 2, [1, 0, 0, 0]), shape), {}, { scene }),
    solid: true,
  });
  expect(groundAt(scene, ...places)).toEqual(heights);
});

test('a turned sprite and an ellipse are solid as they show', () => {
  const scene = createScene();
  const centred = { anchorX: 0.5, anchorY: 0.5, solid: true };
  scene.add({ ...centred, width: 20, height: 20, rotation: Math.PI / 4 });
  scene.add({ ...centred, x: 100, width: 40, height: 40, shape: 'ellipse' });
  expect(groundAt(scene, 0, 10, 15, 100, 110)).toEqual([-14.14, -4.14, null, -20, -17.32]);
});

test("speeds are in the parent's units, wherever the solids are in the tree", () => {
  const { scene, add, play } = level();
  const left = scene.add({ x: 100, y: 50, scaleX: 2, scaleY: 2 });
  const right = scene.add({ y: 10, scaleX: 4, scaleY: 4 });
  right.add({ y: 4, tilemap: scene.createMap({ atlas: FRAMES, rows: rowsOf(['', '####']) }), solid: true });
  const [hero] = add(0, 0, { gravity, vx: 10 }, left);
  play(60);
  // The floor is at 10 + 4 × 20 in the world.
  expect([+hero.x.toFixed(6), hero.y]).toEqual([10, 20]);
});

test('moving, turning and scaling a whole level disturbs nothing in it', () => {
  const { scene, land, add, play } = level(['', '######']);
  const world = scene.add();
  world.add(land);
  world.add({ x: 60, width: 4, height: 16, solid: true });
  const [hero] = add(20, 16, { gravity, vx: 100 }, world);
  world.run(tween({ x: 300, rotation: 2, scaleX: 3, scaleY: 3 }, 1000));
  play(60, () => expect(hero.y).toBe(16));
  expect(hero.x).toBe(55);
});

test.each([true, { oneWay: true }])(
  'a rider keeps its place on a platform that is %j, whichever way that goes',
  (solid) => {
    const { scene, add, play } = level();
    const [hero, body] = add(10, 100, { gravity });
    const lift = scene.add({ y: 100, width: 40, height: 4, solid });
    play(2);
    for (const to of [{ x: 200 }, { y: -300 }, { x: 0, y: 900 }]) {
      lift.run(tween(to, 200));
      play(13, () =>
        expect([+(hero.x - lift.x).toFixed(6), hero.y - lift.y, body.onGround]).toEqual([10, 0, true]),
      );
    }
  },
);

test('a stack of solid bodies rides a lift with no lag', () => {
  const { scene, add, play } = level();
  const stack = [64, 76, 88].map((y) => add(10, y + 12, { gravity })[0].set({ solid: true }));
  const lift = scene.add({ y: 100, width: 40, height: 4, solid: true });
  play(5);
  lift.run(tween({ x: 100, y: -200 }, 500));
  play(30, () =>
    expect(stack.map(({ x, y }) => [Math.round(x - lift.x), Math.round(lift.y - y) + 0])).toEqual([
      [10, 24],
      [10, 12],
      [10, 0],
    ]),
  );
});

test('a thin, fast solid pushes a body, and one that jumps across the stage does not', () => {
  const { scene, add, play } = level();
  const [hero] = add(100, 0);
  const bar = scene.add({ y: -50, width: 1, height: 100, solid: true });
  play(1);
  bar.x = 200;
  play(1);
  expect(hero.x).toBe(206);
  bar.x = 700;
  play(1);
  expect(hero.x).toBe(206);
});

test('a body that is crushed against a wall comes out on the free side, and is told', () => {
  const { scene, add, play, contacts } = level(Array(9).fill('   #'));
  const [hero] = add(30, 70);
  scene.add({ y: 0, width: 8, height: 144, solid: true }).run(tween({ x: 34 }, 500));
  play(40, () => expect(hero.x).toBeLessThanOrEqual(43));
  expect(contacts.filter(({ depth }) => depth > 10).map(({ normalX }) => normalX)).toEqual([-1]);
});

test('a body that starts inside comes out the nearest way, and one that is buried stays', () => {
  const { scene, add, play, contacts } = level(Array(8).fill('########'));
  const bodies = [add(64, 40, { gravity }), add(120, 70)].map(([sprite]) => sprite);
  const rows = Array(200).fill(Array(200).fill(0));
  scene.add({ x: 1000, tilemap: scene.createMap({ atlas: FRAMES, rows }), solid: true });
  const [buried] = add(2600, 1600, { gravity });
  play(5);
  expect([...bodies, buried].map(({ x, y }) => [x, y])).toEqual([
    [64, 0],
    [133, 70],
    [2600, 1600],
  ]);
  expect(contacts.map(({ depth }) => depth).filter(Boolean)).toEqual([40, 13, Infinity]);
});

test('stage.move slides any sprite, tells what it touched, and leaves a velocity alone', () => {
  const { scene, land, add, contacts } = level(['   #', '   #', '####']);
  const box = scene.add({ width: 8, height: 8 });
  expect(scene.move(box, 1, 1)).toEqual([]);
  const touched = scene.move(box, 1e9, 1e9);
  expect([box.x, box.y]).toEqual([40, 24]);
  expect(touched.map(({ other, normalX, normalY }) => [other === land, normalX, normalY])).toEqual([
    [true, 0, -1],
    [true, -1, 0],
  ]);
  const [hero, body] = add(10, 20, { vx: 7, bounce: 1 });
  scene.move(hero, 100, 0);
  expect([hero.x, body.vx, contacts]).toEqual([43, 7, []]);
  expect(() => scene.move(hero, NaN, 0)).toThrow(/dx must be/);
  expect(() => createScene().move(hero, 1, 0)).toThrow(/a sprite on that stage/);
});

test('a solid pushes nothing as it is first put in place, and lifts a body from its first tick', () => {
  const { scene, add, play } = level();
  const [bystander] = add(100, -20);
  play(2);
  const lift = scene.add({ y: -25, width: 40, height: 4, solid: true });
  lift.set({ x: 200 });
  const ledge = scene.add({ x: 300, width: 40, height: 4, solid: { oneWay: true } });
  ledge.run(tween({ y: -100 }, 100, 'linear'));
  const [rider] = add(310, 0, { gravity });
  play(10);
  expect([bystander.x, rider.y]).toEqual([100, -100]);
});

test('a body that a piston leaves no room stays in its shaft, and is told once', () => {
  const { scene, add, play, contacts } = level(['###', '# #', '# #', '# #', '###']);
  const [hero] = add(24, 64, { gravity });
  scene.add({ x: 16, y: -40, width: 16, height: 60, solid: true }).run(tween({ y: 0 }, 200));
  scene.add({ y: -20, width: 48, height: 20, solid: true });
  play(30);
  expect([hero.x, hero.y]).toEqual([24, 64]);
  expect(contacts.filter(({ depth }) => depth > 0).map(({ depth }) => depth)).toEqual([Infinity]);
});

test.each([true, { oneWay: true }])(
  'a rider stays on a plank that is %j as it tilts, with no further contacts',
  (solid) => {
    const { scene, add, play, contacts } = level();
    const plank = scene.add({ width: 200, height: 4, anchorX: 0.5, solid });
    const [, body] = add(50, 0, { gravity });
    play(2);
    for (const rotation of [0.5, -0.5, 0]) {
      plank.run(tween({ rotation }, 500));
      play(30, () => expect(body.onGround).toBe(true));
    }
    expect(contacts.length).toBe(1);
  },
);

test('a flipped map is solid where it shows', () => {
  const { scene, land } = level(['    ', '/   ']);
  land.set({ flipX: true });
  expect(groundAt(scene, 8, 52, 60)).toEqual([null, 20, 28]);
  land.set({ flipX: false, flipY: true });
  expect(groundAt(scene, 8, 56)).toEqual([0, null]);
});

test('a batch is not solid, at its items or at its origin, and says so', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const scene = createScene();
  scene.addBatch(1, { x: [20], y: [50], width: 10, height: 10, fill: 'red', solid: true });
  expect(groundAt(scene, 5, 25)).toEqual([null, null]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('A batch cannot be solid'));
  warn.mockRestore();
});
