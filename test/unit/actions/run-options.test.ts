import { expect, test } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import '../../../src/worker/entries/timelines.js';
import '../../../src/worker/entries/viewport.js';
import { log, setUp, stateOf } from './scene.js';

const { destroy, emit, follow, repeat, sequence, set, shake, timeline, tween, velocity, wait } = act;

test.each([
  [undefined, false, 0.75],
  ['yield', true, 0],
])('a late glide during a fade-and-destroy, with onConflict %s', async (onConflict, destroyed, alpha) => {
  const { stage, ship } = setUp();
  const run = ship.run(sequence(tween({ alpha: 0, y: -40 }, 200), destroy()), { onConflict });
  stage.step(25);
  stage.step(25);
  ship.glide({ x: 100, y: 90 }, 100);
  stage.step(50);
  expect([ship.x, ship.y]).toEqual([50, 40]);
  stage.step(100);
  expect([ship.destroyed, ship.alpha, await run]).toEqual([
    destroyed,
    alpha,
    destroyed ? 'finished' : 'cancelled',
  ]);
});

test('a run that yields loses a prop to a write, and a later step takes it again', () => {
  const { stage, ship } = setUp();
  ship.run(sequence(tween({ x: 100, y: 100 }, 100), tween({ x: 0 }, 100)), { onConflict: 'yield' });
  stage.step(10);
  stage.step(10);
  ship.x = 500;
  stage.step(30);
  expect([ship.x, ship.y]).toEqual([500, 50]);
  stage.step(100);
  expect([ship.x, ship.y]).toEqual([250, 100]);
});

test.each([1, 100])('a hover tween on a sprite in a scroll-driven timeline of %i: adding', async (length) => {
  const { stage } = setUp();
  const cards = Array.from({ length }, () => stage.add());
  const [card] = cards;
  const steps = [{ y: 100 }, { y: 300 }].map((to) => ({ target: cards, action: tween(to, 100) }));
  const scroll = stage.run(timeline(steps), { paused: true });
  const hover = card.run(tween({ y: '-=8' }, 40), { additive: true, keep: true, paused: true });
  const seen = [
    () => scroll.seek(50),
    () => [hover.resume(), stage.step(20)],
    () => scroll.seek(60),
    () => stage.step(20),
    () => scroll.seek(150),
    () => scroll.seek(25),
    () => [hover.reverse(), stage.step(40)],
    () => scroll.seek(200),
    () => scroll.seek(0),
  ].map((change) => [change(), card.y][1]);
  expect(seen).toEqual([50, 46, 56, 52, 192, 17, 25, 300, 0]);
  expect(await stateOf(scroll)).toBe('running');
});

test.each([1, 100])('a hover tween on a sprite in a scroll-driven timeline of %i: yielding', (length) => {
  const { stage } = setUp();
  const cards = Array.from({ length }, () => stage.add());
  const [card] = cards;
  const action = tween({ x: 100, scaleX: 2 }, 100);
  const scroll = stage.run(timeline([{ target: cards, action, at: 10 }]), {
    paused: true,
    onConflict: 'yield',
  });
  scroll.seek(60);
  card.run(tween({ scaleX: 3.5 }, 100));
  stage.step(50);
  scroll.seek(85);
  expect([card.x, card.scaleX]).toEqual([75, 2.5]);
  scroll.seek(0);
  expect([card.x, card.scaleX]).toEqual([0, 2.5]);
  stage.step(50);
  // Once the hover is over, going back past the step's start puts all of it right.
  for (const ms of [60, 0, 60]) scroll.seek(ms);
  expect([card.x, card.scaleX]).toEqual([50, 1.5]);
});

test.each([0, 80])('a shake on a camera that follows with a lag of %i', async (lag) => {
  const [calm, shaken] = [0, 1].map(() => {
    const { stage, ship } = setUp();
    ship.run(velocity({ x: 500 }));
    return { stage, camera: stage.camera, run: stage.camera.run(follow(ship, { lag })) };
  });
  const gapAfter = (ms) => {
    for (const { stage } of [calm, shaken]) stage.step(ms);
    const { x, y } = shaken.camera.get();
    return Math.hypot(x - calm.camera.x, y - calm.camera.y);
  };
  shaken.camera.run(shake(10, 320));
  const gaps = Array.from({ length: 21 }, () => gapAfter(16));
  expect(Math.min(...gaps.slice(0, 10))).toBeGreaterThan(2);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(10);
  expect(gaps.at(-1)).toBeCloseTo(0, 9);
  expect(await stateOf(shaken.run)).toBe('running');
});

test('a clamp on a camera that follows holds it, shaken or not, and the follow goes on', async () => {
  const { stage, ship } = setUp({ x: 0, y: 500 });
  const { camera } = stage;
  camera.set({ limits: { x: 0, y: 0, width: 2000, height: 1000 } });
  const run = camera.run(follow(ship));
  camera.run(shake(10, 200));
  const xs = Array.from({ length: 13 }, () => stage.step(16) ?? camera.get().x);
  expect([Math.min(...xs), xs.at(-1)]).toEqual([400, 400]);
  expect(Math.max(...xs)).toBeGreaterThan(403);
  ship.x = 900;
  stage.step(16);
  expect([camera.x, await stateOf(run)]).toEqual([900, 'running']);
});

test('a shake that the limits cut short leaves nothing behind', () => {
  const { stage } = setUp();
  stage.camera.set({ x: 402, y: 500, limits: { x: 0, y: 0, width: 2000, height: 1000 } });
  stage.camera.run(shake(30, 200));
  const xs = Array.from({ length: 13 }, () => stage.step(16) ?? stage.camera.get().x);
  expect([Math.min(...xs), xs.at(-1)]).toEqual([400, expect.closeTo(402, 9)]);
});

test('additive runs add to each other, to a tween and to a write, and cancel nothing', async () => {
  const { stage, ship } = setUp();
  const runs = [
    ship.run(tween({ x: 100 }, 200)),
    ship.run(tween({ x: '+=10', y: '+=10' }, 100), { additive: true }),
    ship.run(velocity({ x: 10 }, 200), { additive: true }),
  ];
  stage.step(50);
  expect(ship.x).toBeCloseTo(25 + 5 + 0.5);
  ship.y = 1000;
  stage.step(100);
  expect([ship.x, ship.y]).toEqual([expect.closeTo(75 + 10 + 1.5), 1005]);
  stage.step(50);
  expect(ship.x).toBeCloseTo(112);
  expect(await Promise.all(runs)).toEqual(['finished', 'finished', 'finished']);
  ship.run(tween({ x: 0.3 }, 10));
  stage.step(10);
  expect(ship.x).toBe(0.3);
});

test('a kept run finishes, needs no ticks, and can be sought, reversed and awaited again', async () => {
  const { stage, ship } = setUp();
  const heard = log(ship, 'go');
  const run = ship.run(sequence(emit('go'), set({ y: 5 }), tween({ x: 100 }, 100)), { keep: true });
  stage.step(150);
  expect([await run, await run.time(), stage.scene.busy]).toEqual(['finished', 100, false]);
  run.seek(40);
  expect([ship.x, await stateOf(run)]).toEqual([40, 'running']);
  stage.step(60);
  run.reverse();
  run.speed = 2;
  stage.step(10);
  expect([ship.x, await run.time(), run.reversed, await stateOf(run)]).toEqual([80, 80, true, 'running']);
  stage.step(99);
  expect([ship.x, ship.y, await run, await run.time(), stage.scene.busy]).toEqual([
    0,
    0,
    'finished',
    0,
    false,
  ]);
  run.reverse();
  stage.step(10);
  expect([ship.x, ship.y, heard.length]).toEqual([20, 5, 2]);
  ship.destroy();
  expect(await run).toBe('cancelled');
});

test('a run that is not kept finishes at its start when reversed, and then does nothing', async () => {
  const { stage, ship } = setUp();
  const run = ship.run(repeat(tween({ x: '+=10' }, 10)));
  stage.step(35);
  run.pause();
  run.reverse();
  stage.step(20);
  expect([ship.x, run.paused]).toEqual([15, false]);
  stage.step(20);
  expect([ship.x, await run]).toEqual([0, 'finished']);
  run.seek(5);
  expect([ship.x, await run.time()]).toEqual([0, 0]);
});

test('a reversed run keeps going among many that sleep', async () => {
  const { stage, ship } = setUp();
  for (let i = 0; i < 20; i++) ship.run(wait(1000));
  const run = ship.run(sequence(tween({ x: 100 }, 100), wait(100)));
  stage.step(150);
  run.reverse();
  for (let i = 0; i < 10; i++) stage.step(10);
  expect([ship.x, await run.time()]).toEqual([50, 50]);
});

test('a signal cancels a kept run after its end', async () => {
  const { stage, ship } = setUp();
  const controller = new AbortController();
  const run = ship.run(tween({ x: 100 }, 100), { keep: true, signal: controller.signal });
  stage.step(100);
  await run;
  controller.abort();
  run.seek(50);
  expect(ship.x).toBe(100);
});

test('under reduced motion only an essential run plays', async () => {
  const { stage, ship } = setUp();
  stage.scene.reducedMotion = true;
  ship.run(tween({ x: 100 }, 100));
  ship.run(velocity({ skewX: 1 }));
  ship.run(velocity({ rotation: 1000 }), { essential: true });
  const run = ship.run(sequence(wait(10), tween({ y: 100 }, 100)), { essential: true });
  for (let i = 0; i < 3; i++) stage.step(20);
  expect([ship.x, ship.y, ship.skewX, ship.rotation, await stateOf(run)]).toEqual([
    100,
    50,
    0,
    60,
    'running',
  ]);
});

test.each([
  [{ keep: 1 }, /keep must be a boolean/],
  [{ onConflict: 'merge' }, /"cancel" or "yield", not "merge"/],
])('the options %j are refused', (options, message) => {
  expect(() => setUp().ship.run(wait(1), options)).toThrow(message);
});

test('queued glides pass through every sample, however the ticks fall', () => {
  for (const ticks of [[250], [100, 100, 50], [30, 140, 80]]) {
    const { stage, ship } = setUp();
    for (const to of [{ x: 100 }, { y: 100 }, { x: 0 }]) ship.glide(to, 100, { queue: true });
    for (const ms of ticks) stage.step(ms);
    expect([ship.x, ship.y]).toEqual([50, 100]);
  }
});

test('a queued glide waits for all before it, and a write drops those that wait', () => {
  const { stage, ship } = setUp();
  ship.glide({ x: 100 }, 200);
  ship.glide({ y: 100 }, 100);
  for (const x of [200, 300]) ship.glide({ x }, 100, { queue: true });
  stage.step(250);
  expect(ship.x).toBe(150);
  ship.x = -1;
  stage.step(500);
  expect(ship.x).toBe(-1);
});

test('a queue of glides of no length may be longer than the stack is deep', () => {
  const { stage, ship } = setUp();
  ship.glide({ x: 1 }, 10);
  for (let x = 0; x <= 10_000; x++) ship.glide({ x }, 0, { queue: true });
  stage.step(10);
  expect(ship.x).toBe(10_000);
});
