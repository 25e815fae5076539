import { expect, test } from 'vitest';
import { createScene } from '../../../src/worker/index.js';
import { framesNamed } from '../actions/scene.js';

const square = (props) => ({ width: 20, height: 20, ...props });

test('the topmost sprite is picked: children over parents, then by zIndex, then the later', () => {
  const stage = createScene();
  const first = stage.add(square());
  const child = first.add(square({ x: 10 }));
  const second = stage.add(square({ x: 15 }));
  const under = () => [5, 12, 17, 35].map((x) => [first, child, second].indexOf(stage.pick(x, 5)?.target));
  expect(under()).toEqual([0, 1, 2, -1]);
  first.zIndex = 1;
  expect(under()).toEqual([0, 1, 1, -1]);
});

test('a hit goes through nested rotation, scale and anchor', () => {
  const stage = createScene();
  const arm = stage.add({ x: 100, y: 100, rotation: Math.PI / 2, scaleX: 2 });
  // From 15 to 25 along the arm and 0 to 4 across it, which is x 96 to 100 and y 130 to 150.
  const hand = arm.add({ x: 20, width: 10, height: 4, anchorX: 0.5 });
  expect(stage.pick(96.5, 130.5).target).toBe(hand);
  expect(stage.pick(99.5, 149.5).target).toBe(hand);
  expect([
    stage.pick(95.5, 140),
    stage.pick(100.5, 140),
    stage.pick(98, 129.5),
    stage.pick(98, 150.5),
  ]).toEqual(Array(4).fill(null));
});

test('a turned clip cuts the hits of its children', () => {
  const stage = createScene();
  const porthole = stage.add(
    square({ x: 50, y: 50, anchorX: 0.5, anchorY: 0.5, rotation: Math.PI / 4, clip: true }),
  );
  const view = porthole.add({ x: -100, y: -100, width: 200, height: 200 });
  expect(stage.pick(63, 50).target).toBe(view);
  expect(stage.pick(59, 59)).toBeNull();
});

test.each([{ visible: false }, { pointerEvents: false }, { scaleX: 0 }])(
  '%o lets hits through a subtree',
  (props) => {
    const stage = createScene();
    const floor = stage.add(square());
    stage.add(square(props)).add(square());
    expect(stage.pick(0, 5).target).toBe(floor);
  },
);

test('a destroyed sprite is hit no more, even before the tick ends', () => {
  const stage = createScene();
  const ship = stage.add(square());
  const seen = [];
  stage.after(1, () => {
    seen.push(stage.pick(5, 5)?.target);
    ship.destroy();
    seen.push(stage.pick(5, 5));
  });
  stage.step(2);
  expect(seen[0]).toBe(ship);
  expect(seen[1]).toBeNull();
});

test('an ellipse is hit by its shape unless hitArea is bounds', () => {
  const stage = createScene();
  const ball = stage.add(square({ shape: 'ellipse', fill: 'red' }));
  expect(stage.pick(10, 1).target).toBe(ball);
  expect(stage.pick(1, 1)).toBeNull();
  ball.hitArea = 'bounds';
  expect(stage.pick(1, 1).target).toBe(ball);
});

test('a pick in a batch gives the topmost visible item', () => {
  const stage = createScene();
  const [image] = framesNamed('a');
  const batch = stage.addBatch(4, { image, x: [0, 0, 0, 300], visible: [true, true, false, true] });
  expect(stage.pick(0.5, 0.5).target).toBe(batch);
  expect([0.5, 300.5, 200].map((x) => stage.pick(x, 0.5)?.index)).toEqual([1, 3, undefined]);
});

test('a point that is not a number is refused', () => {
  expect(() => createScene().pick(NaN, 0)).toThrow(/x must be a finite number/);
});
