import { expect, onTestFinished, test, vi } from 'vitest';
import { Grid } from '../../../src/worker/features/collisions/grid.js';
import { createScene } from '../../../src/worker/index.js';

const square = (tag, props) => ({ width: 20, height: 20, anchorX: 0.5, anchorY: 0.5, tags: [tag], ...props });

function overlap(a, b) {
  const stage = createScene();
  return stage.add(square('a', a)).overlaps(stage.add(square('b', b)));
}

function record(stage, a, b) {
  const pairs = [];
  const stop = stage.onCollision(a, b, (...pair) => pairs.push(pair));
  return { pairs, stop };
}

const round = { shape: 'ellipse' };
const turned = { rotation: Math.PI / 4 };
const diagonal = (distance) => ({ x: distance / Math.SQRT2, y: distance / Math.SQRT2 });

test.each([
  ['squares side by side', {}, {}, (x) => ({ x }), 20],
  ["a corner and a square's side", {}, turned, (x) => ({ x }), 10 + 10 * Math.SQRT2],
  ['turned squares side by side', turned, turned, diagonal, 20],
  ['circles', round, round, diagonal, 20],
  ["a circle and a square's corner", round, {}, diagonal, 10 + 10 * Math.SQRT2],
  [
    'flat ellipses end to end',
    { ...round, ...turned, height: 2 },
    { ...round, ...turned, height: 2 },
    diagonal,
    20,
  ],
  ['circles that ask for their bounds', { ...round, hitArea: 'bounds' }, {}, diagonal, 20 * Math.SQRT2],
])('%s overlap until they only touch', (_, a, b, place, distance) => {
  const at = (each) => overlap(a, { ...b, ...place(each) });
  expect([0, 1, distance - 0.001, distance, distance + 0.001].map(at)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test('a sprite with no area overlaps nothing', () => {
  expect([overlap({}, { width: 0 }), overlap({ scaleY: 0 }, {})]).toEqual([false, false]);
});

test('overlapping gives the others with the tag that are on the stage', () => {
  const stage = createScene();
  const [ship, near, , , removed] = [{}, { x: 5 }, { x: 50 }, { tags: ['other'] }, {}].map((props) =>
    stage.add(square('rock', props)),
  );
  removed.remove();
  expect(ship.overlapping('rock').map((each) => each === near)).toEqual([true]);
  expect(ship.overlaps(removed)).toBe(false);
  expect(() => ship.overlapping(3)).toThrow(/A tag must be a string/);
});

test('a collision is told once when it begins, and again after the pair has parted', () => {
  const stage = createScene();
  const rock = stage.add(square('rock'));
  const ship = stage.add(square('ship', { x: 100 }));
  const { pairs, stop } = record(stage, 'ship', 'rock');
  const counts = [100, 10, 5, 100, 10].map((x) => {
    ship.x = x;
    stage.add(square('rock', { y: 500 }));
    stage.step(16);
    return pairs.length;
  });
  expect(counts).toEqual([0, 1, 1, 1, 2]);
  expect(pairs[0][0]).toBe(ship);
  expect(pairs[0][1]).toBe(rock);
  stop();
  stop();
  stage.add(square('rock'));
  stage.step(16);
  expect(pairs).toHaveLength(2);
});

test.each(['destroy', 'remove'])(
  'after %s() in a listener, a shot hits nothing more in that tick',
  (verb) => {
    const stage = createScene();
    for (const tag of ['shot', 'rock', 'rock', 'rock']) stage.add(square(tag));
    let hits = 0;
    stage.onCollision('shot', 'rock', (shot) => {
      hits++;
      shot[verb]();
    });
    stage.step(16);
    expect(hits).toBe(1);
  },
);

test('a listener that throws is reported and loses no other collision', () => {
  const stage = createScene();
  for (const tag of ['shot', 'rock', 'rock']) stage.add(square(tag));
  let hits = 0;
  stage.onCollision('shot', 'rock', () => {
    throw new Error(`hit ${++hits}`);
  });
  expect(() => stage.step(16)).toThrow(/A collision listener threw: hit 1/);
  expect(hits).toBe(2);
});

function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The outline on the stage as a polygon, with 64 corners for an ellipse, grown by `scale`. */
function polygonOf(sprite, scale) {
  const { width, height, shape } = sprite;
  const [count, radius] = shape ? [64, 0.5] : [4, Math.SQRT1_2];
  return Array.from({ length: count }, (_, corner) => {
    const angle = Math.PI / 4 + (2 * Math.PI * corner) / count;
    const reach = radius * scale;
    return sprite.toStage(width * reach * Math.cos(angle), height * reach * Math.sin(angle));
  });
}

function polygonsOverlap(first, second) {
  return [first, second].every((polygon) =>
    polygon.every((from, corner) => {
      const to = polygon[(corner + 1) % polygon.length];
      const shadow = (points) => points.map(({ x, y }) => x * (to.y - from.y) - y * (to.x - from.x));
      const [a, b] = [shadow(first), shadow(second)];
      return Math.max(...a) > Math.min(...b) && Math.max(...b) > Math.min(...a);
    }),
  );
}

const randomProps = (random, spread) => ({
  x: (random() - 0.5) * spread,
  y: (random() - 0.5) * spread,
  width: 1 + random() * 40,
  height: 1 + random() * 40,
  rotation: random() < 0.3 ? 0 : random() * 7,
  skewX: random() < 0.7 ? 0 : random(),
  scaleX: random() < 0.8 ? 1 : -1.5,
  shape: random() < 0.4 ? 'ellipse' : null,
});

test('random boxes and ellipses overlap as their polygons do', () => {
  const random = dice(1);
  const verdicts = { true: 0, false: 0 };
  for (let round = 0; round < 500; round++) {
    const stage = createScene();
    const [a, b] = [0, 1].map(() => stage.add(square('a', randomProps(random, 60))));
    const found = a.overlaps(b);
    // The polygons lie inside the ellipses, and around them once grown a little.
    const scale = found ? 1.002 : 1;
    expect(polygonsOverlap(polygonOf(a, scale), polygonOf(b, scale)), `round ${round}`).toBe(found);
    verdicts[found]++;
  }
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(100);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])('the broad phase finds what testing every pair does, seed %i', (seed) => {
  const random = dice(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const stage = createScene();
  const tagB = seed % 2 ? 'b' : 'a';
  const parents = [stage, stage.add({ rotation: 1, scaleX: 2 }), stage.add({ x: 30, parallax: 0.5 })];
  const tags = () => pick([['a'], ['b'], ['a', 'b'], ['c']]);
  const make = () =>
    pick(parents).add({
      ...square('a', randomProps(random, 400)),
      tags: tags(),
      ...pick([
        ...Array(25).fill({}),
        { width: 5000, height: 900 },
        { width: 1e12 },
        { x: 1e15 },
        { width: 0 },
      ]),
    });
  const sprites = Array.from({ length: 80 }, make);
  stage.camera.set({ zoom: pick([1, 0.01, 50]), rotation: random() });
  const { pairs } = record(stage, 'a', tagB);
  const isPair = (a, b) => a.tags.includes('a') && b.tags.includes(tagB);
  const nameOf = (a, b) => {
    const ids = [sprites.indexOf(a), sprites.indexOf(b)];
    return String(isPair(b, a) ? ids.sort() : ids);
  };

  let before = new Set();
  let total = 0;
  for (let tick = 0; tick < 8; tick++) {
    stage.step(16);
    const now = new Set(
      sprites.flatMap((a) => sprites.filter((b) => isPair(a, b) && a.overlaps(b)).map((b) => nameOf(a, b))),
    );
    const begun = [...now].filter((name) => !before.has(name));
    const told = pairs.splice(0).map((pair) => nameOf(...pair));
    expect(told.sort()).toEqual(begun.sort());
    total += begun.length;
    before = now;
    for (const sprite of sprites) if (!sprite.destroyed && random() < 0.5) sprite.x += random() * 30;
    pick(sprites).destroy();
    sprites.push(make());
  }
  expect(total).toBeGreaterThan(20);
});

test.each([
  ['shot', 'wall'],
  ['wall', 'shot'],
])('a %s is tested against few of the %ss, however many there are', (a, b) => {
  const random = dice(1);
  const stage = createScene();
  const place = () => ({ x: random() * 10_000, y: random() * 10_000 });
  for (let i = 0; i < 5000; i++) stage.add(square('shot', { ...place(), width: 4, height: 4 }));
  for (let i = 0; i < 500; i++) stage.add(square('wall', { ...place(), width: 200, height: 200 }));
  const search = vi.spyOn(Grid.prototype, 'search');
  onTestFinished(() => search.mockRestore());
  const { pairs } = record(stage, a, b);
  stage.step(16);
  // The walls cover a fifth of the ground.
  expect(pairs.length).toBeGreaterThan(900);
  expect(search.mock.results.reduce((sum, { value }) => sum + value, 0)).toBeLessThan(5 * 5500);
});

test('a pair that is the same at the next tick has not parted', () => {
  const stage = createScene();
  const [ship] = ['ship', 'rock'].map((tag) => stage.add(square(tag)));
  const { pairs } = record(stage, 'ship', 'rock');
  stage.step(16);
  ship.remove();
  stage.add(ship);
  stage.step(16);
  ship.set({ tags: [] }).set({ tags: ['ship'] });
  stage.step(16);
  expect(pairs).toHaveLength(1);
});
