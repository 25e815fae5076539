import { expect, test } from 'vitest';
import { Motion } from '../../../src/worker/features/actions/motion.js';
import { Playback } from '../../../src/worker/features/actions/playback.js';
import { emit, follow, parallel, sequence, tween, wait } from '../../../src/worker/index.js';
import { seeded } from '../support/random.js';
import { log, setUp, stateOf } from './scene.js';

const range = (count) => [...Array(count).keys()];

function callsDuring({ prototype }, name, work) {
  const original = prototype[name];
  let calls = 0;
  prototype[name] = function (...args) {
    calls++;
    return original.apply(this, args);
  };
  try {
    work();
  } finally {
    prototype[name] = original;
  }
  return calls;
}

test.each([
  ['runs', Playback, 'proceed', (ship, actions) => actions.map((action) => ship.run(action))],
  ['branches of a parallel', Motion, 'turn', (ship, actions) => ship.run(parallel(...actions))],
])('a thousand %s that wait fire in order, for a few visits each', (_, Class, method, start) => {
  const random = seeded(1);
  const { stage, ship } = setUp();
  const heard = log(ship, 'cue', ({ data }) => [data, ship.x]);
  const times = range(1000).map(() => 1 + random.below(900));
  ship.run(tween({ x: 1000 }, 1000));
  const visits = callsDuring(Class, method, () => {
    start(
      ship,
      times.map((ms, i) => sequence(wait(ms), emit('cue', i))),
    );
    for (let i = 0; i < 20; i++) stage.step(50);
  });
  const order = range(1000).sort((a, b) => times[a] - times[b]);
  expect(heard).toEqual(order.map((i) => [i, expect.closeTo(times[i], 6)]));
  expect(visits).toBeLessThan(8000);
});

test.each([1, 2, 3, 4, 5])('among many runs, each is steered as it would be alone, seed %i', async (seed) => {
  const random = seeded(seed);
  const { stage, ship } = setUp();
  const heard = { together: [], alone: [] };
  const pairs = range(40).map((i) => {
    const action = sequence(wait(random.between(1, 400)), emit('cue', i), wait(99.5), emit('cue', -1 - i));
    const twin = stage.add();
    twin.on('cue', ({ data }) => heard.alone.push(data));
    return [ship.run(action), twin.run(action)];
  });
  ship.on('cue', ({ data }) => heard.together.push(data));
  const verbs = [
    (run) => run.pause(),
    (run) => run.resume(),
    (run) => run.resume(),
    (run, amount) => run.seek(amount * 200),
    (run, amount) => Object.assign(run, { speed: amount * 3 }),
    (run, amount) => amount < 0.3 && run.cancel(),
  ];
  let total = 0;
  for (let tick = 0; tick < 60; tick++) {
    for (let times = 0; times < 3; times++) {
      const [verb, amount] = [random.pick(verbs), random()];
      for (const run of random.pick(pairs)) verb(run, amount);
    }
    stage.step(random.between(1, 30));
    total += heard.alone.length;
    expect(heard.together.splice(0).sort()).toEqual(heard.alone.splice(0).sort());
  }
  expect(total).toBeGreaterThan(30);
  for (const [run, twin] of pairs) expect(await stateOf(run)).toBe(await stateOf(twin));
  ship.destroy();
  for (const [run] of pairs) expect(await stateOf(run)).not.toBe('running');
});

test('a chain of followers may be longer than the stack is deep', () => {
  const { stage } = setUp();
  const chain = range(20_000).map(() => stage.add());
  for (let i = 1; i < chain.length; i++) chain[i - 1].run(follow(chain[i], { offsetX: 1 }));
  chain.at(-1).x = 5;
  stage.step(16);
  expect(chain[0].x).toBeCloseTo(20_004);
});

test('a listener that is added or removed during an event misses it', () => {
  const { ship } = setUp();
  const heard = [];
  const stopFirst = ship.on('ping', () => {
    stopFirst();
    stopSecond();
    ship.on('ping', () => heard.push('late'));
    heard.push('first');
  });
  const stopSecond = ship.on('ping', () => heard.push('second'));
  ship.emit('ping');
  ship.emit('ping');
  expect(heard).toEqual(['first', 'late']);
});
