import { describe, expect, test } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import '../../../src/worker/entries/timelines.js';
import { dice, NUMERIC, randomAction, SEEDS } from './random-actions.js';
import { log, setUp, stateOf } from './scene.js';

/** A released action on some of the props, or a new one. */
function randomLeaf(roll) {
  const ms = roll.pick([0, 50, 100, 1 + roll.random() * 150]);
  const value = roll.below(200) - 100;
  return roll.pick([
    () => randomAction(roll, [roll.pick(NUMERIC), 'tint'], [], { depth: 1 }),
    () => act.tween({ x: value, y: `+=${value}` }, ms, 'easeInOut'),
    () => act.from({ [roll.pick(NUMERIC)]: value }, ms, 'easeOut'),
    () => act.turn(value, ms),
    () => act.shake(9, ms),
    () => act.tween({ y: value }, ms, 'linear(0, 0.9 30%, 1)'),
  ])();
}

/** Its steps overlap and share sprites and props. */
function randomTimeline(roll, sprites, length, depth, loops) {
  const steps = Array.from({ length }, (_, i) => {
    const at = roll.pick([undefined, undefined, '<', '-=40', '+=10', roll.below(300), i > 0 ? 'step 0' : 0]);
    const step = { at, label: `step ${i}` };
    if (depth === 0 || roll.random() < 0.8)
      return { ...step, target: roll.pick(sprites), action: randomLeaf(roll) };
    const inner = randomTimeline(roll, sprites, 3, depth - 1, loops);
    return { ...step, action: loops && roll.random() < 0.5 ? act.repeat(inner, 2) : inner };
  });
  return act.timeline(steps);
}

function world(seed, { spriteCount, length, loops }, options) {
  const roll = dice(seed);
  const { stage } = setUp();
  const sprites = Array.from({ length: spriteCount }, (_, x) => stage.add({ x }));
  const heard = log(stage, 'mark');
  const run = stage.run(randomTimeline(roll, sprites, length, 2, loops), options);
  // Only `get` shows a shake.
  const numbers = () =>
    sprites
      .map((sprite) => sprite.get())
      .flatMap((state) => [...NUMERIC.map((prop) => state[prop]), state.tint]);
  return { stage, run, roll, heard, numbers };
}

function expectAlike(actual, expected, seed) {
  const wanted = expected.numbers();
  const wrong = actual
    .numbers()
    .flatMap((value, i) => (Math.abs(value - wanted[i]) < 1e-4 ? [] : [[i, value, wanted[i]]]));
  expect(wrong, `seed ${seed}`).toEqual([]);
}

describe.each([
  ['a few sprites', { spriteCount: 3, length: 8, loops: false }, SEEDS.slice(0, 60)],
  ['timelines that repeat', { spriteCount: 3, length: 6, loops: true }, SEEDS.slice(0, 60)],
  ['many sprites', { spriteCount: 60, length: 120, loops: false }, SEEDS.slice(0, 8)],
])('a random timeline, with %s,', (_name, shape, seeds) => {
  test('ends alike after one long step and many short ones', () => {
    let events = 0;
    for (const seed of seeds) {
      const [long, short] = [world(seed, shape), world(seed, shape)];
      const steps = Array.from({ length: 40 }, () => long.roll.pick([0, 10, 10, long.roll.random() * 30]));
      for (const ms of steps) short.stage.step(ms);
      long.stage.step(steps.reduce((sum, ms) => sum + ms));
      expectAlike(short, long, seed);
      expect(short.heard, `seed ${seed}`).toEqual(long.heard);
      events += long.heard.length;
    }
    expect(events).toBeGreaterThan(5);
  });

  test('shows what playing does when it is sought to and fro', () => {
    for (const seed of seeds) {
      const sought = world(seed, shape, { paused: true });
      const { run, roll } = sought;
      for (let i = 0; i < 5; i++) {
        const ms = roll.pick([
          0,
          100,
          run.duration,
          run.duration * roll.random(),
          run.duration * roll.random(),
        ]);
        const played = world(seed, shape);
        run.seek(ms);
        played.stage.step(ms);
        expectAlike(sought, played, seed);
      }
      expect(sought.heard).toEqual([]);
    }
  });

  test('retraces its course when it is reversed after its end', async () => {
    for (const seed of seeds) {
      const back = world(seed, shape, { keep: true });
      const { run, stage } = back;
      stage.step(run.duration);
      expect(await stateOf(run), `seed ${seed}`).toBe('finished');
      const heard = back.heard.length;
      run.reverse();
      for (const share of [0.777, 0.554, 0.331]) {
        const played = world(seed, shape);
        stage.step(run.duration * 0.223);
        played.stage.step(run.duration * share);
        expectAlike(back, played, seed);
      }
      expect(back.heard).toHaveLength(heard);
    }
  });
});
