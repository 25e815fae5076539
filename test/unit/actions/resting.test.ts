import { expect, test } from 'vitest';
import { follow, parallel, repeat, sequence, tween, wait, yoyo } from '../../../src/worker/index.js';
import { setUp } from './scene.js';

test.each([
  ['by itself', (chase) => chase],
  ['beside an endless tween', (chase) => parallel(repeat(tween({ rotation: '+=1' }, 100)), chase)],
  ['after a tween', (chase) => sequence(tween({ alpha: 0.5 }, 500), chase)],
])('under reduced motion a follow keeps to its target with no lag, %s', (_, around) => {
  const { stage, ship } = setUp();
  const target = stage.add();
  stage.scene.reducedMotion = true;
  ship.run(around(follow(target, { lag: 500, offsetY: 3 })));
  for (const x of [40, 90, 10]) {
    stage.step(16);
    target.x = x;
    stage.step(16);
    expect([ship.x, ship.y, ship.rotation]).toEqual([x, 3, 0]);
  }
});

const stretch = tween({ width: 200, height: 90, anchorX: 1 }, 100);

test.each([
  ['a yoyo', (ship) => ship.run(yoyo(stretch))],
  ['a yoyo of a sequence', (ship) => ship.run(yoyo(sequence(stretch, wait(10))))],
  [
    'seeking back',
    (ship) => {
      const run = ship.run(sequence(wait(10), stretch), { paused: true });
      run.seek(60);
      run.seek(0);
    },
  ],
])('after %s, a size and an anchor that were automatic still are', (_, play) => {
  const { stage, ship } = setUp({ text: 'ab', font: '20px serif', lineHeight: 1 });
  play(ship);
  for (let i = 0; i < 6; i++) stage.step(50);
  ship.text = 'abcd\nef';
  expect([ship.width, ship.height]).toEqual([40, 40]);
  ship.set({ text: null, shape: 'M-10 0h40v5z' });
  expect(ship.anchorX).toBe(0.25);
});

test('a timer keeps time after an enormous step', () => {
  const { stage, ship } = setUp();
  let fired = 0;
  ship.after(5, () => fired++);
  stage.step(1e18);
  ship.after(30, () => fired++);
  expect([16, 16].map((ms) => stage.step(ms) ?? fired)).toEqual([1, 2]);
});
