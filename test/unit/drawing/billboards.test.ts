import { expect, test } from 'vitest';
import '../../../src/worker/entries/billboards';
import { Bounds } from '../../../src/worker/scene/bounds';
import { seeded } from '../support/random';
import { blankFrame, openSession } from '../support/session';

const SIZE = 200;
const label = blankFrame(30, 10);
const wide = blankFrame(50, 10);

/** `shown` gives the rectangle of each quad in view, as [x, y, width, height], from left to right. */
function open() {
  const { session, stage, errors } = openSession({ size: SIZE });
  const { display } = session;
  const shown = () => {
    display.draw();
    const boxes = Array.from({ length: display.list.count }, (_, slot) => {
      const [a, b, c, d, x, y] = display.list.floats.subarray(slot * 10, slot * 10 + 6);
      return display.list.measure(slot, new Bounds()).empty || b || c ? null : [x, y, a, d];
    });
    return tidy(boxes.filter(Boolean));
  };
  return { stage, errors, shown };
}

const tidy = (boxes) =>
  boxes
    .map((box) => box.map((value) => Math.round(value * 8) / 8 + 0))
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);

test('a billboard is upright and of one size under a turned camera and a squashed parent', () => {
  const { stage, shown } = open();
  stage.camera.set({ x: 0, y: 0, zoom: 4, rotation: Math.PI / 2 });
  const parent = stage.add({ x: 10, rotation: 1, scaleX: 3, scaleY: 0.2, skewX: 0.4 });
  const sprite = parent.add({ image: label, scaleX: 2, billboard: { offsetX: 7, offsetY: -3 } });
  // A quarter turn of the camera takes 10 to the right, magnified 4 times, 40 up.
  expect(shown()).toEqual([[107, 57, 60, 10]]);
  expect(stage.pick(160, 60).target).toBe(sprite);
  expect(stage.pick(170, 60)).toBeNull();
  expect(sprite.toStage(30, 10).x).toBeCloseTo(167);
});

test('the lower priority gives way, and comes back when a zoom parts them', () => {
  const { stage, shown } = open();
  const low = stage.add({ image: label, x: 100, y: 100, billboard: { priority: 1 } });
  stage.add({ image: label, x: 120, y: 100, billboard: { priority: 2 } });
  expect(stage.pick(105, 105)).toBeNull();
  expect(shown()).toEqual([[120, 100, 30, 10]]);
  expect(low.visible).toBe(true);
  stage.camera.set({ zoom: 1.5 });
  expect(stage.pick(105, 105).target).toBe(low);
  expect(shown()).toHaveLength(2);
});

test('one that is hidden, clear or without a priority takes no room', () => {
  const { stage, shown } = open();
  const at = { image: wide, x: 90, y: 100 };
  stage.add({ ...at, billboard: { priority: 9, minZoom: 2 } });
  stage.add({ visible: false }).add({ ...at, billboard: { priority: 9 } });
  stage.add({ alpha: 0 }).add({ ...at, billboard: { priority: 9 } });
  stage.add({ scaleX: 0 }).add({ ...at, billboard: { priority: 9 } });
  stage.add({ ...at, x: 80, billboard: {} });
  stage.add({ image: label, x: 100, y: 100, billboard: { priority: -5 } });
  expect(shown()).toEqual([
    [80, 100, 50, 10],
    [100, 100, 30, 10],
  ]);
});

test("a marker's label may overlap its marker, goes with it, and shows when the marker is past the edge", () => {
  const { stage, shown } = open();
  const marker = stage.add({ image: label, x: 50, y: 50, billboard: { priority: 1 } });
  marker.add({ image: wide, billboard: { offsetX: 25, priority: 7 } });
  expect(shown()).toEqual([
    [50, 50, 30, 10],
    [75, 50, 50, 10],
  ]);
  const rival = stage.add({ image: label, x: 25, y: 50, billboard: { priority: 2 } });
  expect(shown()).toEqual([[25, 50, 30, 10]]);
  rival.destroy();
  marker.x = -100;
  expect(shown()).toEqual([]);
  marker.x = -60;
  expect(shown()).toEqual([[-35, 50, 50, 10]]);
});

test('in a parallax layer it stands where that layer shows its point', () => {
  const { stage, shown } = open();
  stage.add({ parallax: 0 }).add({ image: label, x: 10, y: 10, billboard: { offsetX: 1, priority: 1 } });
  stage.add({ image: label, x: 10, y: 40, parallax: 0, billboard: { offsetX: 2, priority: 1 } });
  shown();
  stage.camera.set({ x: 5000, zoom: 3, rotation: 1 });
  expect(shown()).toEqual([
    [11, 10, 30, 10],
    [12, 40, 30, 10],
  ]);
});

test('deeply nested billboards are placed without delay', () => {
  const { stage, shown } = open();
  let parent = stage;
  for (let i = 0; i < 60; i++) parent = parent.add({ billboard: { offsetX: 1 } });
  parent.set({ image: label });
  stage.camera.set({ x: 0, y: 0, zoom: 2 });
  expect(shown()).toEqual([[160, 100, 30, 10]]);
});

test('a bad billboard is refused by name, and the sprite keeps what it had', () => {
  const { stage } = open();
  const sprite = stage.add({ billboard: { priority: 1, maxZoom: Infinity } });
  expect(() => sprite.set({ x: 5, billboard: { priority: 'high' } })).toThrow(/billboard\.priority/);
  expect(() => sprite.set({ billboard: { minZoom: 2, maxZoom: 1 } })).toThrow(
    /billboard\.maxZoom.*2 or more/,
  );
  expect(() => sprite.set({ billboard: true })).toThrow(/billboard.*an object/);
  expect(() => stage.camera.set({ billboard: {} })).toThrow(/billboard.*camera/);
  expect(sprite.get()).toMatchObject({ x: 0, billboard: { priority: 1 } });
});

/** Goes through all pairs, from the props alone. */
function expectedBoxes(entities, { x, y, zoom, rotation }) {
  const [cos, sin] = [Math.cos(rotation) * zoom, Math.sin(rotation) * zoom];
  const placed = [];
  const ordered = entities.toSorted((a, b) => b.billboard.priority - a.billboard.priority);
  for (const { holder, sprite, billboard } of ordered) {
    if (!holder.parent || !holder.visible || zoom < billboard.minZoom || zoom > billboard.maxZoom) continue;
    const [dx, dy] = [holder.x + holder.parent.x - x, holder.y - y];
    const left = SIZE / 2 + cos * dx + sin * dy + billboard.offsetX;
    const top = SIZE / 2 - sin * dx + cos * dy;
    const { width } = sprite.children[0] ?? sprite;
    if (left + width <= 0 || left >= SIZE || top + 10 <= 0 || top >= SIZE) continue;
    if (placed.some(([x, y, w]) => left < x + w && left + width > x && Math.abs(top - y) < 10)) continue;
    placed.push([left, top, width, 10]);
  }
  return tidy(placed);
}

test.each([1, 2, 3, 4, 5, 6])('random changes leave what comparing all pairs gives (seed %i)', (seed) => {
  const random = seeded(seed);
  const { stage, errors, shown } = open();
  const layers = [stage.add({}), stage.add({})];
  const spinner = stage.add({});
  const place = () => ({ x: random.between(-900, 900), y: random.between(-900, 900) });
  const settings = () => ({
    offsetX: random.between(-40, 40),
    minZoom: random.pick([0, 0, 0.5]),
    maxZoom: random.pick([9, 9, 1]),
    priority: random(),
  });
  // Enough of them for a layer to be indexed.
  const entities = Array.from({ length: seed % 2 ? 700 : 60 }, () => {
    const holder = random.pick(layers).add(place());
    const billboard = settings();
    const sprite = holder.add({ billboard });
    if (random() < 0.5) sprite.set({ image: label });
    else sprite.add({ image: label });
    return { holder, sprite, billboard };
  });
  const { camera } = stage;
  const changes = [
    () => camera.set({ x: camera.x + random.between(-60, 60), y: camera.y + random.between(-60, 60) }),
    () => camera.set({ zoom: random.between(0.1, 1.3), rotation: random.pick([0, 0, 1, 4]) }),
    () => spinner.set({ rotation: random() }),
    () => random.pick(layers).set({ x: random.between(-50, 50) }),
    ({ holder }) => holder.set(place()),
    ({ holder }) =>
      holder.set({ x: camera.x + random.between(-90, 90), y: camera.y + random.between(-90, 90) }),
    ({ holder }) => holder.set({ visible: !holder.visible }),
    ({ holder }) => (holder.parent ? holder.remove() : layers[0].add(holder)),
    ({ holder }) => random.pick(layers).add(holder),
    ({ sprite }) => (sprite.children[0] ?? sprite).set({ width: random.between(5, 900) }),
    (entity) => {
      entity.billboard = settings();
      entity.sprite.set({ billboard: entity.billboard });
    },
  ];
  let seen = 0;
  for (let turn = 0; turn < 300; turn++) {
    for (let count = 1 + random.below(2); count > 0; count--) {
      random.pick(changes)(entities[random.below(random() < 0.7 ? 6 : entities.length)]);
      if (random() < 0.2) stage.pick(100, 100);
    }
    const expected = expectedBoxes(entities, camera);
    expect(shown(), `turn ${turn}`).toEqual(expected);
    seen += expected.length;
  }
  expect(seen).toBeGreaterThan(300);
  expect(errors).toEqual([]);
});
