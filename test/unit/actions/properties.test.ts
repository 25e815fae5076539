import { expect, test } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import { dice, NUMERIC, randomAction, SEEDS } from './random-actions.js';
import { log, setUp, stateOf } from './scene.js';

function world(seed, { runCount = 1, clash = false, paused = false } = {}) {
  const roll = dice(seed);
  const { stage, ship } = setUp({ x: 7 });
  const others = [stage.add(), stage.add({ y: 3 })];
  const sprites = [ship, ...others];
  const heard = sprites.map((sprite) => log(sprite, 'mark'));
  const props = clash ? ['x', 'y', 'image'] : [...NUMERIC, 'tint', 'image'];
  const runs = Array.from({ length: runCount }, () =>
    ship.run(randomAction(roll, props, clash ? [] : others, { clash }), { paused }),
  );
  return { stage, sprites, heard, runs, roll };
}

function expectAlike(actual, expected, seed) {
  actual.sprites.forEach((sprite, i) => {
    const other = expected.sprites[i];
    for (const prop of NUMERIC) expect(sprite[prop], `seed ${seed}, ${prop}`).toBeCloseTo(other[prop], 4);
    expect([sprite.tint, sprite.image], `seed ${seed}`).toEqual([other.tint, other.image]);
  });
}

test.each([
  ['one run', {}],
  ['runs that fight over props', { runCount: 3, clash: true }],
])('one long step and many short ones end alike, with %s', async (_name, options) => {
  let events = 0;
  for (const seed of SEEDS) {
    const [long, short] = [world(seed, options), world(seed, options)];
    const steps = Array.from({ length: 60 }, () => long.roll.pick([0, 10, 10, long.roll.random() * 30]));
    for (const ms of steps) short.stage.step(ms);
    long.stage.step(steps.reduce((sum, ms) => sum + ms));
    expectAlike(short, long, seed);
    expect(short.heard, `seed ${seed}`).toEqual(long.heard);
    const [got, wanted] = await Promise.all([short, long].map(({ runs }) => Promise.all(runs.map(stateOf))));
    expect(got, `seed ${seed}`).toEqual(wanted);
    events += long.heard.flat().length;
  }
  expect(events).toBeGreaterThan(SEEDS.length);
});

test('seeking to and fro shows what playing to that time does', () => {
  for (const seed of SEEDS) {
    const sought = world(seed, { paused: true });
    const [run] = sought.runs;
    for (let i = 0; i < 5; i++) {
      const ms = sought.roll.pick([
        0,
        100,
        run.duration,
        ...[1, 1, 0.1].map((f) => f * run.duration * sought.roll.random()),
      ]);
      const played = world(seed);
      run.seek(ms);
      played.stage.step(ms);
      expectAlike(sought, played, seed);
    }
    expect(sought.heard.flat()).toEqual([]);
  }
});

test('a run lasts exactly its stated duration', async () => {
  for (const seed of SEEDS) {
    const { stage, runs } = world(seed);
    if (runs[0].duration > 0) {
      stage.step(runs[0].duration - 0.001);
      expect(await stateOf(runs[0]), `seed ${seed}`).toBe('running');
      stage.step(0.001);
    }
    expect(await stateOf(runs[0]), `seed ${seed}`).toBe('finished');
  }
});

test('an action is the same after a trip through JSON', () => {
  for (const seed of SEEDS) {
    const action = act.repeat(randomAction(dice(seed), [...NUMERIC, 'tint'], []));
    expect(JSON.parse(JSON.stringify(action))).toStrictEqual(action);
  }
});
