import { expect, test } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import { seeded } from '../support/random';
import { framesNamed, log, setUp, stateOf } from './scene.js';

const FRAMES = framesNamed('abcd');
const NUMERIC = ['x', 'y', 'rotation', 'scaleX', 'alpha', 'skewX'];
const SEEDS = Array.from({ length: 150 }, (_, seed) => seed + 1);

function dice(seed) {
  const random = seeded(seed);
  return { random, below: random.below, pick: random.pick };
}

/** Branches of a parallel write props of their own, unless `clash`, which leaves out yoyo instead. */
function randomAction(roll, props, others, { depth = 4, clash = false } = {}) {
  const part = (own = props, sprites = others) =>
    randomAction(roll, own, sprites, { depth: depth - 1, clash });
  // Round lengths make steps end together, and at the ends of ticks.
  const ms = roll.pick([0, 10, 50, 100, 1 + roll.random() * 150]);
  const prop = roll.pick(props);
  const value = roll.below(200) - 100;
  const branches = [
    () => act.sequence(part(), part(), part()),
    () => act.repeat(part(), roll.below(4)),
    () => (clash ? part() : act.yoyo(part())),
    () => {
      const cut = roll.below(props.length + 1);
      return clash
        ? act.parallel(part(), part())
        : act.parallel(part(props.slice(0, cut)), part(props.slice(cut), []));
    },
    () => act.stagger(others, part(props, []), ms),
  ];
  if (depth > 0 && roll.random() < 0.85) return roll.pick(branches)();
  if (!prop || roll.random() < 0.2) return act.sequence(act.wait(ms), act.emit('mark', value));
  if (prop === 'image')
    return act.play(FRAMES, { fps: 40, pingPong: value > 0, loop: 2, events: { 1: 'mark' } });
  if (prop === 'tint') return act.tween({ tint: roll.below(2 ** 24) }, ms);
  return roll.pick([
    act.tween({ [prop]: value }, ms, roll.pick(['linear', 'easeInOutBack', [0.3, -1, 0.2, 2]])),
    act.tween({ [prop]: `+=${value}` }, ms),
    act.keyframes([{ [prop]: value }, { [prop]: '-=7' }, { [prop]: 3 }], ms),
    act.spring({ [prop]: value }, { stiffness: 9000, damping: roll.pick([90, 400]) }),
    act.velocity({ [prop]: value }, ms),
    act.set({ [prop]: value }),
  ]);
}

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
