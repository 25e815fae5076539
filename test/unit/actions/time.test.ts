import { describe, expect, test } from 'vitest';
import {
  destroy,
  emit,
  parallel,
  repeat,
  sequence,
  set,
  spawn,
  spring,
  stagger,
  tween,
  velocity,
  wait,
  yoyo,
} from '../../../src/shared/actions/public.js';
import { createScene } from '../../../src/worker/api/headless.js';
import { Sprite } from '../../../src/worker/api/sprite.js';
import { log, setUp, stateOf } from './scene.js';

describe('time', () => {
  test('what is left of a tick goes to the next step', async () => {
    const { stage, ship } = setUp();
    const run = ship.run(sequence(tween({ x: 100 }, 100), wait(50), tween({ y: 200 }, 100)));
    expect(run.duration).toBe(250);
    stage.step(175);
    expect([ship.x, ship.y]).toEqual([100, 50]);
    expect(await stateOf(run)).toBe('running');
    stage.step(75);
    expect(await stateOf(run)).toBe('finished');
    expect(ship.y).toBe(200);
    expect(stage.scene.busy).toBe(false);
  });

  test('ticks that add up a hair short still finish a run, exactly on its target', async () => {
    const { stage, ship } = setUp({ x: 0.1 });
    const run = ship.run(tween({ x: 0.3 }, 1, 'easeOutElastic'));
    for (let i = 0; i < 10; i++) stage.step(0.1);
    expect([await stateOf(run), ship.x]).toEqual(['finished', 0.3]);
  });

  test('a tween takes its start values when it begins', () => {
    const { stage, ship } = setUp();
    ship.run(sequence(wait(100), tween({ x: 100 }, 100)));
    stage.step(50);
    ship.x = 50;
    stage.step(100);
    expect(ship.x).toBe(75);
  });

  test('a repeated relative tween adds up', () => {
    const { stage, ship } = setUp({ x: 5 });
    expect(ship.run(repeat(tween({ x: '+=10', y: '-=2' }, 100), 3)).duration).toBe(300);
    stage.step(250);
    expect([ship.x, ship.y]).toEqual([30, -5]);
    stage.step(1000);
    expect([ship.x, ship.y]).toEqual([35, -6]);
  });

  test('actions of no length finish at the call', async () => {
    const { ship } = setUp();
    const run = ship.run(sequence(parallel(), sequence(), repeat(wait(5), 0), tween({ x: 3 }, 0)));
    expect([run.duration, ship.x, await stateOf(run)]).toEqual([0, 3, 'finished']);
  });

  test('events of parallel branches and of separate runs come in the order of time', () => {
    const { stage, ship } = setUp();
    const heard = log(ship, 'at', (event) => [event.data, ship.x]);
    const after = (ms) => sequence(wait(ms), emit('at', ms));
    ship.run(parallel(after(30), after(10), tween({ x: 100 }, 100)));
    ship.run(after(20));
    stage.step(1000);
    expect(heard).toEqual([10, 20, 30].map((ms) => [ms, ms]));
  });

  test('a run that a listener or a timer starts gets the rest of the tick, and no more', () => {
    const { stage, ship } = setUp();
    const later = stage.add();
    const slide = tween({ x: 1000 }, 1000);
    ship.on('go', () => {
      ship.run(slide);
      later.run(slide);
    });
    ship.run(sequence(wait(30), emit('go')));
    stage.after(45, () => stage.add().run(slide));
    stage.step(100);
    expect(stage.children.map((sprite) => sprite.x)).toEqual([70, 70, 55]);
  });

  test('spawned sprites start where the spawner was, and move from that moment', () => {
    const { stage, ship } = setUp();
    const shot = spawn({ y: 1 }, sequence(velocity({ y: 1000 }, 250), destroy()));
    ship.run(parallel(velocity({ x: 1000 }), repeat(sequence(wait(100), shot))));
    stage.step(420);
    expect(stage.children.map(({ x, y }) => `${x},${y}`)).toEqual(['420,0', '200,221', '300,121', '400,21']);
  });

  test('spawn can add a child', () => {
    const { ship } = setUp({ x: 50 });
    ship.run(spawn({ x: 3 }, undefined, { inside: true }));
    expect(ship.children.map((child) => child.x)).toEqual([3]);
  });

  test('a run begun in a constructor starts from the class fields', () => {
    class Slider extends Sprite {
      x = 50;
      slide = this.run(tween({ x: 100 }, 100));
    }
    const stage = createScene();
    const slider = stage.add(new Slider());
    stage.step(50);
    expect(slider.x).toBe(75);
  });

  test('glide moves at an even pace, and the next glide goes on from there', () => {
    const { stage, ship } = setUp();
    ship.glide({ x: 100 }, 100);
    stage.step(50);
    ship.glide({ x: 250 }, 100);
    stage.step(25);
    expect(ship.x).toBe(100);
  });
});

describe('takeover and cancelling', () => {
  test('a newer run cancels the whole of an older one that holds its prop, and no other', async () => {
    const { stage, ship } = setUp();
    const older = ship.run(tween({ x: 100, y: 100 }, 100));
    const fade = ship.run(tween({ alpha: 0 }, 100));
    stage.step(50);
    const newer = ship.run(tween({ x: 0 }, 100));
    stage.step(50);
    expect([ship.x, ship.y, ship.alpha]).toEqual([25, 50, 0]);
    expect(await Promise.all([older, fade, newer].map(stateOf))).toEqual([
      'cancelled',
      'finished',
      'running',
    ]);
  });

  test('a takeover inside a long tick starts from the value at that moment', async () => {
    const { stage, ship } = setUp();
    const older = ship.run(tween({ x: 1000 }, 1000));
    ship.run(sequence(wait(500), tween({ x: 0 }, 1000)));
    stage.step(1000);
    expect([ship.x, await stateOf(older)]).toEqual([250, 'cancelled']);
  });

  test.each([
    ['cannot take a prop from a newer one', 200, 'cancelled', 10],
    ['can follow on from a newer one', 100, 'finished', 99],
  ])('an older run %s', async (_name, ms, result, x) => {
    const { stage, ship } = setUp();
    const older = ship.run(sequence(wait(100), tween({ x: 99 }, 10)));
    const newer = ship.run(tween({ x: 10 }, ms));
    stage.step(500);
    expect([await older, await newer, ship.x]).toEqual([result, 'finished', x]);
  });

  test.each([
    ['assigning', (ship) => Reflect.set(ship, 'x', 50)],
    ['set', (ship) => ship.set({ x: 50 })],
    ['a set action', (ship) => ship.run(set({ x: 50 }))],
    ['cancel', (_ship, run) => run.cancel()],
    ['the signal', (_ship, _run, controller) => controller.abort()],
    ['remove', (ship) => ship.remove()],
    ['destroy', (ship) => ship.destroy()],
    ["the parent's removal", (ship) => ship.parent.remove()],
  ])('%s cancels a run, even one inside a yoyo', async (_name, stop) => {
    const stage = createScene();
    const ship = stage.add().add();
    const controller = new AbortController();
    const run = ship.run(repeat(yoyo(sequence(tween({ x: 100 }, 100)))), { signal: controller.signal });
    stage.step(150);
    stop(ship, run, controller);
    stage.step(20);
    expect([await stateOf(run), ship.x, stage.scene.busy]).toEqual(['cancelled', 50, false]);
  });

  test('a run whose signal has fired, or whose sprite is destroyed, does nothing', async () => {
    const { ship } = setUp();
    const first = ship.run(tween({ x: 1 }, 10));
    expect(await ship.run(set({ x: 5 }), { signal: AbortSignal.abort() })).toBe('cancelled');
    expect(await stateOf(first)).toBe('running');
    ship.destroy();
    expect([await ship.run(set({ x: 5 })), ship.x]).toEqual(['cancelled', 0]);
  });

  test('moving a sprite keeps its runs, and pausing it holds them', () => {
    const { stage, ship } = setUp();
    const dock = stage.add({ paused: true });
    ship.run(tween({ x: 100 }, 100));
    stage.step(10);
    dock.add(ship);
    stage.step(10);
    expect([ship.x, stage.scene.busy]).toEqual([10, false]);
    dock.paused = false;
    stage.step(10);
    expect(ship.x).toBe(20);
  });

  test('a run that ends by destroying its sprite has finished; steps after that never happen', async () => {
    const { stage, ship } = setUp();
    const other = stage.add();
    const last = ship.run(sequence(wait(10), destroy()));
    const early = other.run(sequence(wait(10), destroy(), set({ x: 1 }), wait(10)));
    stage.step(100);
    expect([await last, await early, other.x, stage.children]).toEqual(['finished', 'cancelled', 0, []]);
  });

  test.each([
    ['cancel', 10, 'cancelled'],
    ['pause', 10, 'running'],
    ['seek', 90, 'running'],
  ])('a listener may %s the run that calls it', async (verb, x, state) => {
    const { stage, ship } = setUp();
    const run = ship.run(parallel(sequence(wait(10), emit('now')), tween({ x: 100 }, 100)));
    ship.on('now', () => run[verb](70));
    stage.step(30);
    expect([ship.x, await stateOf(run)]).toEqual([x, state]);
  });

  test('a sprite that is taken out of a stagger leaves the others going', async () => {
    const { stage, ship } = setUp();
    const row = [stage.add(), stage.add(), stage.add()];
    const run = ship.run(stagger(row, tween({ x: 100 }, 100), 10));
    stage.step(50);
    expect([run.duration, ...row.map(({ x }) => x)]).toEqual([120, 50, 40, 30]);
    row[0].x = -1;
    row[1].destroy();
    stage.step(70);
    expect([await stateOf(run), ...row.map(({ x }) => x)]).toEqual(['finished', -1, 40, 100]);
  });
});

describe('steering', () => {
  test('pause lets the stage idle, and speed scales time', () => {
    const { stage, ship } = setUp();
    const run = ship.run(tween({ x: 100 }, 100));
    run.pause();
    stage.step(10);
    expect([ship.x, run.paused, stage.scene.busy]).toEqual([0, true, false]);
    run.resume();
    run.speed = 3;
    stage.step(10);
    expect([ship.x, run.paused, run.speed]).toEqual([30, false, 3]);
  });

  test('a paused run seeks both ways in silence, and ends only when resumed', async () => {
    const { stage, ship } = setUp({ x: 10 });
    const heard = log(ship, 'half');
    const action = sequence(
      tween({ x: 110 }, 100),
      emit('half'),
      set({ text: 'b' }),
      tween({ y: '+=50' }, 100),
    );
    const run = ship.run(action, { paused: true });
    const at = (ms) => {
      run.seek(ms);
      return `${ship.x} ${ship.y} ${ship.text}`;
    };
    expect([150, 9999, 120, 50, -5].map(at)).toEqual([
      '110 25 b',
      '110 50 b',
      '110 10 b',
      '60 0 null',
      '10 0 null',
    ]);
    run.seek(200);
    expect([heard.length, await stateOf(run)]).toEqual([0, 'running']);
    run.seek(90);
    run.resume();
    stage.step(110);
    expect([heard.length, await stateOf(run)]).toEqual([1, 'finished']);
  });

  test('a lone tween, which takes a short cut, still minds every kind of steering', () => {
    const { stage, ship } = setUp();
    const all = (value) => ({
      x: value,
      y: value,
      rotation: value,
      scaleX: value,
      scaleY: value,
      alpha: value,
    });
    const run = ship.set(all(0)).run(yoyo(tween(all(128), 128)));
    const steers = [
      () => run.pause(),
      () => run.resume(),
      () => run.seek(120),
      () => Object.assign(run, { speed: 2 }),
      () => ship.run(wait(9)),
    ];
    const seen = steers.map((steer) => {
      stage.step(4);
      steer();
      stage.step(4);
      expect(ship.get()).toMatchObject(all(ship.x));
      return ship.x;
    });
    expect(seen).toEqual([4, 8, 124, 120, 104]);
  });

  test('yoyo retraces the way, undoes a set, and emits only going out', () => {
    const { stage, ship } = setUp();
    const heard = log(ship, 'mid');
    const way = sequence(tween({ x: 100 }, 100, 'easeIn'), emit('mid'), set({ flipX: true }), wait(50));
    expect(ship.run(repeat(yoyo(way), 2)).duration).toBe(600);
    const seen = [50, 75, 125, 100, 1000].map((ms) => {
      stage.step(ms);
      return `${ship.x} ${ship.flipX}`;
    });
    expect(seen).toEqual(['25 false', '100 true', '25 false', '25 false', '0 false']);
    expect(heard.length).toBe(2);
  });
});

describe('reduced motion', () => {
  test('finite runs jump to their end, with their events', async () => {
    const { stage, ship } = setUp();
    stage.scene.reducedMotion = true;
    const heard = log(ship, 'done');
    const run = ship.run(sequence(spring({ x: 9 }), yoyo(tween({ y: 5 }, 500)), emit('done')));
    stage.step(1);
    expect([await stateOf(run), ship.x, ship.y, heard.length]).toEqual(['finished', 9, 0, 1]);
  });

  test('endless runs hold and need no ticks', async () => {
    const { stage, ship } = setUp();
    const run = ship.run(velocity({ x: 1000 }));
    stage.step(10);
    stage.scene.reducedMotion = true;
    stage.step(10);
    expect([await stateOf(run), ship.x, stage.scene.busy]).toEqual(['running', 10, false]);
  });
});
