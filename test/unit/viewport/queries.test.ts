import { expect, test } from 'vitest';
import { seeded } from '../support/random';
import { expectNear, viewWith } from './scene';

const box = (x, y, width, height) => ({ x, y, width, height });
const touched = (stage, ...sides) => stage.pickAll(box(...sides)).length;

test('bounds are in the world, through every transform, with descendants and items that are visible', () => {
  const { stage } = viewWith({ zoom: 3, rotation: 1 });
  const group = stage.add({ x: 100, y: 100, scaleX: 2, scaleY: 2 }).add({ rotation: Math.PI / 2 });
  group.add({ x: 10, y: 10, width: 20, height: 5 });
  group.add({ x: 900, width: 5, height: 5, visible: false });
  expectNear(stage.boundsOf(group), box(70, 120, 10, 40));
  group.addBatch(2, {
    shape: 'rect',
    fill: 0,
    width: 4,
    height: 4,
    x: [40, 500],
    y: 10,
    visible: [true, false],
  });
  expectNear(stage.boundsOf(group), box(70, 120, 10, 68));
});

test('bounds end at a clip, are a point for nothing, and are the view for the camera', () => {
  const { stage, camera } = viewWith({ zoom: 2 });
  const pane = stage.add({ width: 10, height: 10, clip: true });
  pane.add({ width: 99, height: 99 });
  expect(stage.boundsOf(pane)).toEqual(box(0, 0, 10, 10));
  expect(stage.boundsOf(stage.add({ x: 3, y: 4 }))).toEqual(box(3, 4, 0, 0));
  expect(stage.boundsOf(camera)).toEqual(box(100, 50, 200, 100));
  expect(() => stage.boundsOf(viewWith().stage.add())).toThrow(/another stage/);
  pane.destroy();
  expect(() => stage.boundsOf(pane)).toThrow(/destroyed/);
});

test('a box finds sprites and items topmost first, whichever way it is given', () => {
  const { stage } = viewWith();
  const top = stage.add({ width: 10, height: 10, zIndex: 1 });
  const batch = stage.addBatch(3, { shape: 'rect', fill: 0, width: 4, height: 4, x: [0, 50, 8] });
  stage.add({ width: 10, height: 10, pointerEvents: false });
  const found = stage.pickAll(box(9, 9, -8, -8));
  expect(found.map(({ target, index }) => [[top, batch].indexOf(target), index])).toEqual([
    [0, undefined],
    [1, 2],
    [1, 0],
  ]);
  expect(() => stage.pickAll({ x: 0, y: 0, width: 5 })).toThrow(/height/);
});

test.each([
  ['an ellipse', { shape: 'ellipse', fill: 0, width: 100, height: 100 }, [0, 0, 12, 12], [0, 0, 17, 17]],
  [
    'a turned square',
    { x: 50, width: 50, height: 50, rotation: Math.PI / 4 },
    [0, 0, 24, 24],
    [0, 0, 26, 26],
  ],
  ['a slanted line', { stroke: 0, line: { points: [0, 0, 100, 100] } }, [55, 0, 40, 40], [30, 0, 40, 40]],
  ['a level line', { stroke: 0, line: { points: [0, 50, 100, 50] } }, [10, 0, 9, 40], [10, 0, 9, 90]],
  ['a neighbour', { x: 10, width: 10, height: 10 }, [0, 0, 10, 10], [10, 5, 0, 0]],
])('a box must touch %s itself, and not only its bounds', (_name, props, miss, hit) => {
  const { stage } = viewWith();
  stage.add(props.line ? { ...props, line: { points: Float32Array.from(props.line.points) } } : props);
  expect([touched(stage, ...miss), touched(stage, ...hit), touched(stage, -9, -9, 200, 200)]).toEqual([
    0, 1, 1,
  ]);
});

test('a box finds nothing that a mask or another billboard hides', () => {
  const { stage } = viewWith();
  const porthole = stage.add({ shape: 'ellipse', fill: 0, width: 100, height: 100, mask: 'shape' });
  porthole.add({ width: 30, height: 30 });
  expect([touched(stage, 0, 0, 10, 10), touched(stage, 0, 0, 25, 25)]).toEqual([0, 2]);
  const [, winner] = [1, 2].map((priority) =>
    stage.add({ x: 200, width: 9, height: 9, billboard: { priority } }),
  );
  const found = stage.pickAll(box(150, 0, 100, 100));
  expect([found.length, found[0].target === winner]).toEqual([1, true]);
});

test('a box finds just what picks at its points do, in random trees with clips', () => {
  const random = seeded(12);
  const within = random.between;
  let hits = 0;
  for (let round = 0; round < 150; round++) {
    const { stage } = viewWith({ rotation: within(0, 6), zoom: within(0.7, 2) });
    const place = () => ({ rotation: within(0, 6), scaleX: within(0.7, 1.5), width: 50, height: 40 });
    const parent = stage.add({ ...place(), x: 200, y: 100, clip: random() < 0.5 });
    const child = parent.add({ ...place(), x: 25, y: 20, shape: random() < 0.5 ? 'ellipse' : null });
    const [x, y] = [within(150, 230), within(50, 130)];
    const picks = (margin) => {
      for (let across = -margin; across <= 20 + margin; across++)
        for (let down = -margin; down <= 20 + margin; down++)
          if (stage.pick(x + across, y + down)?.target === child) return true;
      return false;
    };
    const found = stage.pickAll(box(x, y, 20, 20)).some(({ target }) => target === child);
    // A sliver may slip between the points of either.
    expect(found ? picks(3) : !picks(-1), `round ${round}`).toBe(true);
    hits += +found;
  }
  expect(hits).toBeGreaterThan(15);
});
