import { expect, onTestFinished, test, vi } from 'vitest';
import { Grid } from '../../../src/worker/features/collisions/grid.js';
import { createScene } from '../../../src/worker/index.js';
import { blankFrame } from '../support/session.js';

const image = blankFrame(10, 10);

/** Gives a function that steps, and returns the indices of the pairs that began to overlap. */
function watch(scene, a, b, also = () => {}) {
  const pairs = [];
  scene.onCollision(a, b, (first, second, i, j) => {
    pairs.push(`${i} ${j}`);
    also(first, second, i, j);
  });
  return () => {
    scene.step(10);
    return pairs.splice(0).sort();
  };
}

test('items meet sprites, other batches and each other, once as they begin to overlap', () => {
  const scene = createScene();
  const shots = scene.addBatch(3, { image, x: [0, 100, 105], tags: ['shot'] });
  scene.add({ width: 10, height: 10, x: 5, tags: ['foe'] });
  scene.addBatch(2, { image, x: [110, 300], tags: ['foe'] });
  const hits = watch(scene, 'shot', 'foe');
  const clashes = watch(scene, 'shot', 'shot');
  expect([hits(), clashes()]).toEqual([['0 undefined', '2 0'], ['1 2']]);
  shots.set({ x: [1, 295, 106] });
  expect([hits(), clashes()]).toEqual([['1 1'], []]);
});

test('hidden items do not collide, and one that a listener hides is done at once', () => {
  const scene = createScene();
  const shots = scene.addBatch(2, { image, visible: [false, true], tags: ['shot'] });
  scene.addBatch(3, { image, tags: ['foe'] });
  const hits = watch(scene, 'shot', 'foe', (batch, _foe, i) => batch.set({ visible: [false] }, i));
  expect(hits()).toEqual([expect.stringMatching(/^1 /)]);
  // Fired again from the same place, before a test has seen it hidden.
  for (let shot = 0; shot < 4; shot++) {
    shots.set({ visible: [true] }, 1);
    expect(hits()).toHaveLength(1);
  }
  expect(hits()).toEqual([]);
});

test('a resize keeps the contacts of the items that stay, and those that it adds are new', () => {
  const scene = createScene();
  const crowd = scene.addBatch(2, { image, tags: ['crowd'] });
  scene.add({ image, tags: ['door'] });
  const asA = watch(scene, 'crowd', 'door');
  const asB = watch(scene, 'door', 'crowd');
  expect([asA(), asB()].flat()).toHaveLength(4);
  crowd.resize(1);
  crowd.resize(3);
  expect([asA(), asB()]).toEqual([
    ['1 undefined', '2 undefined'],
    ['undefined 1', 'undefined 2'],
  ]);
});

test('a listener that shrinks the batch hears of no item past its end', () => {
  const scene = createScene();
  scene.addBatch(5, { image, tags: ['crowd'] });
  scene.add({ image, tags: ['door'] });
  expect(watch(scene, 'crowd', 'door', (crowd) => crowd.resize(2))()).toEqual(['0 undefined', '1 undefined']);
});

test("items are placed by the batch's parents and flips, and have its ellipse", () => {
  const scene = createScene();
  const group = scene.add({ x: 100, scaleX: 2, scaleY: 2 });
  const dots = group.addBatch(2, { shape: 'ellipse', width: 10, height: 10, x: [0, 20], flipX: true });
  const at = (x, y) =>
    scene.overlapping(scene.add({ x, y, width: 1, height: 1 }), dots).map((hit) => hit.index);
  // The second is a circle from 40 to 60.
  expect([at(90, 10), at(50, 10), at(41, 1), at(70, 10), at(110, 10)]).toEqual([[0], [1], [], [], []]);
});

test("a batch with a size that is not its items' collides as that one box", () => {
  const scene = createScene();
  const squad = scene.addBatch(2, { image, x: [200, 300], width: 50, height: 50, tags: ['squad'] });
  const inBox = scene.add({ image, x: 30, tags: ['shot'] });
  scene.add({ image, x: 200, tags: ['shot'] });
  const calls = [];
  scene.onCollision('squad', 'shot', (...args) => calls.push(args));
  scene.step(10);
  expect(calls.map((args) => [args.length, args[0] === squad, args[1] === inBox])).toEqual([[2, true, true]]);
});

test.each([3, 120])('queries and listeners agree with comparing every pair of %i items', (count) => {
  const scene = createScene();
  const place = (step) => Array.from({ length: count }, (_, i) => (i * i * step + i) % (count + 9));
  const [x, y, scaleX] = [place(7), place(11), place(3).map((value) => (value % 17 ? 1 : 9))];
  const visible = x.map((_, i) => i % 5 !== 4);
  const crowd = scene.addBatch(count, { image, x, y, scaleX, visible, tags: ['crowd'] });
  const indices = x.map((_, i) => i);
  const meet = (i, j) =>
    i !== j &&
    visible[i] &&
    visible[j] &&
    x[i] < x[j] + 10 * scaleX[j] &&
    x[j] < x[i] + 10 * scaleX[i] &&
    Math.abs(y[i] - y[j]) < 10;
  const ask = (subject) => scene.overlapping(subject, 'crowd').map((hit) => hit.index);
  const pairs = indices.flatMap((i) => indices.filter((j) => i < j && meet(i, j)).map((j) => `${i} ${j}`));

  expect(pairs.length).toBeGreaterThan(0);
  expect(watch(scene, 'crowd', 'crowd')()).toEqual(pairs.sort());
  expect(ask(crowd)).toEqual(indices.filter((i) => indices.some((j) => meet(i, j))));
  for (const index of indices)
    expect(ask({ target: crowd, index })).toEqual(indices.filter((j) => meet(index, j)));
  expect([crowd.overlaps(crowd), crowd.overlapping('crowd').length]).toEqual([true, 1]);
  expect(ask({ target: crowd, index: count })).toEqual([]);
  expect(() => ask({ target: crowd, index: -1 })).toThrow("An item's index");
  expect(() => ask('crowd')).toThrow('must be a Sprite');
});

test('the pairs that are looked at grow in step with the items', () => {
  const search = vi.spyOn(Grid.prototype, 'search');
  onTestFinished(() => search.mockRestore());
  const looksForEach = (side) => {
    const scene = createScene();
    const cells = Array.from({ length: side * side }, (_, i) => i);
    const [x, y] = [cells.map((i) => (i % side) * 15), cells.map((i) => Math.floor(i / side) * 15)];
    const crowd = scene.addBatch(cells.length, { image, x, y, tags: ['crowd'] });
    search.mockClear();
    expect([watch(scene, 'crowd', 'crowd')(), crowd.overlaps(crowd)]).toEqual([[], false]);
    expect(search).toHaveBeenCalledTimes(2 * cells.length);
    return search.mock.results.reduce((sum, { value }) => sum + value, 0) / cells.length;
  };
  expect(looksForEach(60)).toBeLessThan(2 * looksForEach(15));
});
