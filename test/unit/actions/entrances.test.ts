import { expect, test, vi } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import '../../../src/worker/entries/timelines.js';
import { setUp } from './scene.js';

const { count, from, parallel, repeat, sequence, stagger, timeline, tween, velocity, wait, yoyo } = act;
const entrance = from({ alpha: 0, y: '+=40', tint: '#000' }, 100);
const OWN = { alpha: 0.8, y: 10, tint: 0xff0000 };

test.each([
  ['is cancelled at once', 0, (run) => run.cancel()],
  ['is cancelled halfway', 50, (run) => run.cancel()],
  ['loses its sprite', 50, (_, ship, stage) => stage.add(ship.remove() ?? ship)],
  ['still plays', 50, () => {}],
])("a from ends on the sprite's own values after one that %s", (_, ms, interrupt) => {
  for (const action of [entrance, sequence(wait(80), entrance), timeline([{ action: entrance }])]) {
    const { stage, ship } = setUp(OWN);
    const run = ship.run(action);
    stage.step(ms);
    interrupt(run, ship, stage);
    ship.run(action);
    stage.step(200);
    expect(ship.get()).toMatchObject(OWN);
  }
});

test("after a cancelled from, a write or a tween gives the sprite's own value", () => {
  for (const change of [(ship) => ship.set({ alpha: 0 }), (ship) => ship.run(tween({ alpha: '+=0' }, 10))]) {
    const { stage, ship } = setUp();
    ship.run(from({ alpha: 0 }, 100)).cancel();
    change(ship);
    stage.step(10);
    ship.run(from({ alpha: 1 }, 100));
    stage.step(100);
    expect(ship.alpha).toBe(0);
  }
});

const pulse = repeat(yoyo(tween({ scaleX: 2 }, 50)));
const fadeOut = tween({ alpha: 0 }, 100);

test.each([
  ['a sequence', () => sequence(entrance, pulse)],
  ['a parallel', () => parallel(sequence(wait(30), entrance), velocity({ x: 0 }))],
  ['a stagger', (ship, other) => stagger([other, ship], sequence(entrance, pulse), 70)],
  ['a loop', () => repeat(entrance)],
  ['a loop there and back', () => repeat(yoyo(entrance))],
  [
    'a timeline',
    (_, other) =>
      timeline([
        { target: other, action: pulse },
        { action: entrance, at: 40 },
      ]),
  ],
  ['a timeline that loops', () => repeat(timeline([{ action: entrance }, { action: fadeOut, at: '+=50' }]))],
])('under reduced motion, an entrance in %s that never ends shows its sprite', (_, make) => {
  const { stage, ship } = setUp(OWN);
  stage.scene.reducedMotion = true;
  ship.run(make(ship, stage.add()));
  for (let i = 0; i < 3; i++) stage.step(16);
  expect([ship.alpha, ship.y, ship.scaleX]).toEqual([expect.closeTo(0.8, 4), expect.closeTo(10, 3), 1]);
  expect(stage.scene.busy).toBe(false);
});

test("under reduced motion a timeline's finite steps end, and another endless run holds at its start", () => {
  const { stage, ship } = setUp();
  const other = stage.add();
  stage.scene.reducedMotion = true;
  ship.run(timeline([{ action: count(0, 7, 100) }, { action: sequence(tween({ x: 9 }, 100), pulse) }]));
  other.run(sequence(tween({ x: 9 }, 100), pulse));
  stage.step(16);
  expect([ship.text, ship.x, other.x]).toEqual(['7', 9, 0]);
});

test.each([
  [{ label: 5 }, /label must be a name.* not 5/],
  [{ label: '<' }, /label must be a name/],
  [{ label: 'a-=1' }, /label must be a name/],
  [{ target: new Set() }, /target must be a sprite or an array of sprites/],
  [{ target: { current: null } }, /target must be a sprite or an array of sprites/],
])('timeline names what is wrong with the step %o', (step, message) => {
  expect(() => timeline([step])).toThrow(message);
});

test('count warns of an option that it does not know, and takes undefined for the default', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { stage, ship } = setUp();
  ship.run(count(0, 2.4, 1, { local: 'de', useGrouping: false, maximumFractionDigits: undefined }));
  stage.step(1);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('no option "local". Did you mean "locale"?')]]);
  expect(ship.text).toBe('2');
  warn.mockRestore();
});
