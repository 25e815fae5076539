import { expect, test } from 'vitest';
import * as act from '../../../src/shared/actions/public.js';
import { Sprite } from '../../../src/worker/api/sprite.js';
import '../../../src/worker/entries/timelines.js';
import { log, setUp, stateOf } from './scene.js';

const { count, emit, field, from, repeat, sequence, shake, stagger, timeline, turn, tween, wait, yoyo } = act;
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

test('each form of at places its step', () => {
  const ats = [undefined, undefined, '-=30', '+=30', '<', '<+=5', 20, 'b', 'b-=10', '-=9999'];
  const action = timeline(ats.map((at, i) => ({ action: wait(100), at, label: 'abcdefghij'[i] })));
  expect(action.steps.map((step) => step.at)).toEqual([0, 100, 170, 300, 300, 305, 20, 100, 90, 0]);
  expect(setUp().stage.run(action).duration).toBe(405);
  expect(JSON.parse(JSON.stringify(action))).toStrictEqual(action);
});

test('a run seeks a label, in a nested timeline too', async () => {
  const { stage, ship } = setUp();
  const inner = timeline([{ action: tween({ x: 100 }, 100) }, { label: 'deep', at: '-=25' }]);
  const outer = timeline([{ action: wait(50) }, { target: ship, action: inner, label: 'move' }]);
  const run = stage.run(sequence(wait(7), outer), { paused: true });
  run.seek('deep');
  expect([ship.x, await run.time()]).toEqual([75, 132]);
  run.seek('move');
  expect([ship.x, await run.time()]).toEqual([0, 57]);
  expect(() => run.seek('deap')).toThrow(failure('invalid-value', /"deap".*"deep"/));
  expect(await run.time()).toBe(57);
});

test('a list of targets is staggered, and events come in order of time', () => {
  const { stage } = setUp();
  const sprites = Array.from({ length: 50 }, (_, y) => stage.add({ y }));
  const heard = log(stage, 'there', (event) => event.target.y);
  const action = sequence(tween({ x: 100 }, 100), emit('there'));
  stage.run(timeline([{ target: sprites.toReversed(), action, stagger: 10 }]));
  stage.step(125);
  expect(heard).toEqual([49, 48, 47]);
  expect([sprites[46].x, sprites[37].x, sprites[36].x]).toEqual([95, 5, 0]);
});

test.each([3, 100])('of %i sprites, one that is set or destroyed loses only its own part', async (length) => {
  const { stage } = setUp();
  const sprites = Array.from({ length }, () => stage.add());
  const run = stage.run(timeline([{ target: sprites, action: tween({ x: 100, y: 100 }, 100) }]));
  stage.step(25);
  sprites[0].x = -1;
  sprites[1].destroy();
  stage.step(25);
  expect(sprites.slice(0, 3).flatMap(({ x, y }) => [x, y])).toEqual([-1, 25, 25, 25, 50, 50]);
  stage.step(50);
  expect([sprites[0].x, sprites[2].x, await stateOf(run)]).toEqual([-1, 100, 'finished']);
});

test('a timeline plays backwards in a yoyo', () => {
  const { stage, ship } = setUp();
  const other = stage.add();
  stage.run(yoyo(timeline([ship, other].map((target) => ({ target, action: tween({ x: 100 }, 100) })))));
  const seen = [150, 100, 100, 50].map((ms) => [stage.step(ms), ship.x, other.x].slice(1));
  expect(seen).toEqual([
    [100, 50],
    [100, 50],
    [50, 0],
    [0, 0],
  ]);
});

test.each([
  [
    [
      { action: wait(1), label: 'reels' },
      { action: wait(1), at: 'reel' },
    ],
    /label "reel".*"reels"/,
  ],
  [[{ label: 'a' }, { label: 'a' }], /Two steps.*"a"/],
  [[{ at: -1 }], /at must be.*-1/],
  [[{ at: '+=soon' }], /"\+=soon"/],
  [[{ action: repeat(wait(1)) }, { action: wait(1) }], /never ends/],
  [[wait(1)], /\{ target, action \}/],
  [[{ target: undefined, action: wait(1) }], /target must be a sprite/],
  [[{ traget: {}, action: wait(1) }], /"traget".*"target"/],
  [[{ target: {}, action: wait(1) }], /sprites/],
  [[{ action: tween({ x: 1 }, 1) }], /Give the step a target/],
  [[{ action: act.destroy() }], /stage is no sprite/],
])('bad timeline %# is named', (steps, message) => {
  expect(() => setUp().stage.run(timeline(steps))).toThrow(failure('invalid-action', message));
});

test('a sprite of another stage is refused, and the scene stays as it was', async () => {
  const { stage, ship } = setUp();
  const run = ship.run(tween({ x: 100 }, 100));
  const steps = [ship, setUp().ship].map((target) => ({ target, action: from({ x: -50 }, 10) }));
  expect(() => stage.run(timeline(steps))).toThrow(failure('foreign-handle', /another stage/));
  stage.step(50);
  expect([ship.x, await stateOf(run)]).toEqual([50, 'running']);
});

test('from shows its values as the run starts, paused or not, and ends on exactly what it found', () => {
  for (const paused of [false, true]) {
    const { stage, ship } = setUp({ y: 0.1, tint: '#00f', text: 'Hi' });
    const run = ship.run(sequence(wait(100), from({ y: '-=80', tint: '#f00', width: 0 }, 100)), { paused });
    expect([ship.y, ship.tint, ship.width]).toEqual([-79.9, '#f00', 0]);
    run.resume();
    stage.step(175);
    expect(ship.y).toBeCloseTo(-19.9);
    expect(ship.tint).toBe(0x4000bf);
    stage.step(25);
    ship.text = 'Hi there';
    expect([ship.y, ship.tint, ship.width]).toEqual([0.1, '#00f', new Sprite({ text: 'Hi there' }).width]);
  }
});

test('a staggered from hides each sprite until its turn, and again when sought back', () => {
  const { stage, ship } = setUp();
  const sprites = [stage.add(), stage.add({ alpha: 0.5 })];
  const run = ship.run(stagger(sprites, from({ alpha: 0 }, 100), 100), { paused: true });
  const seen = [0, 150, 200, 50].map((ms) => [run.seek(ms), ...sprites.map(({ alpha }) => alpha)].slice(1));
  expect(seen).toEqual([
    [0, 0],
    [1, 0.25],
    [1, 0.5],
    [0.5, 0],
  ]);
});

test('a from that interrupts another, or follows a tween, ends on the right value', () => {
  const { stage, ship } = setUp({ x: 10 });
  ship.run(from({ alpha: 0 }, 100));
  stage.step(30);
  ship.run(from({ alpha: 0 }, 100));
  ship.run(sequence(tween({ x: 30 }, 100), from({ x: -100 }, 100)));
  stage.step(50);
  expect(ship.x).toBe(20);
  stage.step(150);
  expect([ship.alpha, ship.x]).toEqual([1, 30]);
});

test('a from that a constructor runs shows before the first tick, and ends on the props given', () => {
  class Pop extends Sprite {
    alpha = 0.5;
    entrance = this.run(from({ alpha: 0 }, 100));
  }
  const { stage } = setUp();
  const pop = stage.add(new Pop());
  expect(pop.alpha).toBe(0);
  stage.step(100);
  expect(pop.alpha).toBe(0.5);
});

test('turn goes the short way round', () => {
  const { stage, ship } = setUp({ rotation: 6 + 4 * Math.PI });
  ship.run(turn(0.5, 100));
  stage.step(50);
  expect(ship.rotation).toBeCloseTo((6 + 0.5 + 2 * Math.PI) / 2 + 4 * Math.PI);
  stage.step(50);
  expect(ship.rotation).toBe(0.5);
});

test.each([
  [{ locale: 'en-US' }, ['-1', '0', '1,235']],
  [{ locale: 'de-DE', minimumFractionDigits: 1 }, ['-1,0', '-0,4', '1.234,6']],
  [{ locale: 'en-US', style: 'currency', currency: 'USD' }, ['-$1', '$0', '$1,235']],
  [{ locale: 'en-US', easing: 'step-start' }, ['1,235', '1,235', '1,235']],
])('count writes text with %j', (options, texts) => {
  const { stage, ship } = setUp();
  ship.run(count(-1, 1234.6, 1235.6, options));
  expect([0, 0.6, 2000].map((ms) => stage.step(ms) ?? ship.text)).toEqual(texts);
});

test('count names an option that it cannot take', () => {
  const { ship } = setUp({ text: 'kept' });
  expect(() => ship.run(count(0, 1, 1, { style: 'currency' }))).toThrow(
    failure('invalid-action', /currency/),
  );
  expect(ship.text).toBe('kept');
});

class Gauge extends Sprite {
  level = 10;
  title = 'Fuel';
}

test('field tweens and seeks a number of a class, which a newer run takes over', async () => {
  const { stage } = setUp();
  const gauge = stage.add(new Gauge());
  const run = gauge.run(sequence(field('level', 20, 100), field('level', '+=100', 100)));
  stage.step(150);
  expect(gauge.level).toBe(70);
  run.seek(50);
  expect(gauge.level).toBe(15);
  gauge.run(field('level', 0, 100));
  stage.step(100);
  expect([gauge.level, await stateOf(run)]).toEqual([0, 'cancelled']);
});

test.each([
  ['title', 'invalid-value', /"title" of Gauge must be a finite number, not "Fuel"/],
  ['levle', 'unknown-prop', /Gauge has no field "levle".*"level"/],
  ['x', 'invalid-action', /"x" is a prop/],
])('the field %s is refused before anything moves', (name, code, message) => {
  const gauge = setUp().stage.add(new Gauge());
  expect(() => gauge.run(sequence(from({ y: 9 }, 10), field(name, 1, 10)))).toThrow(failure(code, message));
  expect([gauge.y, gauge.title]).toEqual([0, 'Fuel']);
});

test.each([
  ['steps(4)', [0, 0, 25, 50, 75, 100]],
  ['steps(4, jump-start)', [25, 25, 50, 75, 100, 100]],
  ['steps(3, jump-none)', [0, 0, 0, 50, 100, 100]],
  ['steps(4, jump-both)', [20, 20, 40, 60, 80, 100]],
  ['step-end', [0, 0, 0, 0, 0, 100]],
  ['linear(0, 0.8, 1)', [0, 16, 40, 80, 96, 100]],
  ['linear(0, 0.5 25% 50%, 0.6, 1)', [0, 20, 50, 50, 84, 100]],
  ['linear(0.2 20%, 1 50%, 0 40%, 0.5)', [-100 / 3, -20 / 3, 100 / 3, 0, 40, 50]],
])('the easing %s is that of CSS', (easing, xs) => {
  const { stage, ship } = setUp();
  ship.run(tween({ x: 100 }, 100, easing));
  expect([0, 10, 15, 25, 40, 10].map((ms) => stage.step(ms) ?? ship.x)).toEqual(
    xs.map((x) => expect.closeTo(x)),
  );
});

test.each([
  'steps(0)',
  'steps(1, jump-none)',
  'steps(2, middle)',
  'linear(1)',
  'linear(0, 50%)',
  'linear(0,,1)',
])('the easing %s is refused', (easing) => {
  const run = () => setUp().ship.run(tween({ x: 1 }, 1, easing));
  expect(run).toThrow(
    expect.objectContaining({ code: 'invalid-action', message: expect.stringContaining(easing) }),
  );
});

test('a shake stays within its reach, and leaves nothing behind however it ends', () => {
  for (const end of [(stage) => stage.step(500), (_, run) => run.cancel(), (_, run) => run.seek(0)]) {
    const { stage, ship } = setUp({ x: 0.1, y: 0.7 });
    const run = ship.run(shake(10, 500));
    const reaches = Array.from(
      { length: 10 },
      () => stage.step(16) ?? Math.hypot(ship.get().x - 0.1, ship.get().y - 0.7),
    );
    expect(Math.max(...reaches)).toBeLessThanOrEqual(10);
    expect(Math.min(...reaches)).toBeGreaterThan(3);
    end(stage, run);
    expect(ship.get()).toMatchObject({ x: 0.1, y: 0.7 });
  }
});

test('a shake adds to a tween, a write and a class that moves itself', async () => {
  class Walker extends Sprite {
    action(dt) {
      this.x += dt;
    }
  }
  const { stage, ship } = setUp();
  const [still, placed, walker] = [stage.add(), stage.add(), stage.add(new Walker())];
  const runs = [ship, still, placed, walker].map((sprite) => sprite.run(shake(10, 200)));
  stage.step(20);
  runs.push(ship.run(tween({ x: 100 }, 100)));
  placed.x = 300;
  stage.step(25);
  stage.step(25);
  expect(still.get().x).not.toBe(0);
  expect([ship, placed, walker].map((sprite) => sprite.get().x - still.get().x)).toEqual(
    [50, 300, 70].map((x) => expect.closeTo(x)),
  );
  stage.step(130);
  expect([ship, placed, walker].map((sprite) => sprite.get().x)).toEqual([100, 300, 200]);
  expect(new Set(await Promise.all(runs))).toEqual(new Set(['finished']));
});

test.each([3, 100])(
  'of %i sprites, one that was taken over joins in again from before its step',
  (length) => {
    const { stage } = setUp();
    const sprites = Array.from({ length }, () => stage.add());
    const run = stage.run(timeline([{ target: sprites, action: from({ x: 100 }, 100), at: 10 }]), {
      paused: true,
    });
    run.seek(60);
    sprites[0].x = -1;
    const xs = [70, 0, 35, 110].map((ms) => run.seek(ms) ?? sprites[0].x);
    expect(xs).toEqual([-1, 100, 75, 0]);
  },
);

test('a timeline that has been through JSON keeps its targets, and another scene refuses it', () => {
  const { stage, ship } = setUp();
  const [other, gone] = [stage.add(), stage.add()];
  const stored = JSON.stringify(
    timeline([gone, other].map((target) => ({ target, action: tween({ x: 9 }, 5) }))),
  );
  gone.destroy();
  ship.run(JSON.parse(stored));
  stage.step(10);
  expect([ship.x, other.x]).toEqual([0, 9]);
  expect(() => setUp().ship.run(JSON.parse(stored))).toThrow(failure('foreign-handle', /another stage/));
});

test('what listeners and other code add to a shaking sprite takes in none of the shake', () => {
  const { stage, ship } = setUp({ x: 5, y: 5, width: 50, height: 50, tags: ['ship'] });
  ship.run(shake(10, 100));
  stage.step(20);
  ship.y += 1;
  stage.on('keydown', () => (ship.x += 10));
  stage.onCollision('ship', 'rock', () => (ship.x += 100));
  stage.step(10);
  stage.keyboard.press('a');
  stage.add({ width: 50, height: 50, tags: ['rock'] });
  stage.step(10);
  stage.step(100);
  expect([ship.x, ship.y]).toEqual([expect.closeTo(115, 9), expect.closeTo(6, 9)]);
});
