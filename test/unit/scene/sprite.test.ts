import { expect, test } from 'vitest';
import { createScene, emit, Sprite, sequence, tween } from '../../../src/worker/index';
import { seeded } from '../support/random';

const coded = (code, text = '') => expect.objectContaining({ code, message: expect.stringContaining(text) });

test("a subclass's fields neither collide with the engine's state nor bypass it", () => {
  class Plane extends Sprite {
    x = 5;
    id = 'mine';
    speed = 2;
    target = null;
    flags = 'all';
    node = 0;
    action(dt) {
      this.x += this.speed * dt;
    }
  }
  const stage = createScene();
  const plane = stage.add(new Plane());
  stage.step(10);
  expect([plane.get().x, plane.toStage().x, plane.id]).toEqual([25, 25, 'mine']);
});

test('coordinates pass through anchor-free nesting, scale, rotation, skew and the transform hook', () => {
  class Shifted extends Sprite {
    transform(matrix) {
      matrix.y += 7;
    }
  }
  const stage = createScene();
  const parent = stage.add({ x: 100, y: 50, rotation: Math.PI / 2, scaleX: 2 });
  const child = parent.add(new Shifted({ x: 10, skewX: Math.PI / 4 }));
  // (1, 2) is sheared to (3, 2), placed at (13, 9), stretched to (26, 9) and turned to (-9, 26).
  const point = child.toStage(1, 2);
  expect([point.x, point.y]).toEqual([expect.closeTo(91), expect.closeTo(76)]);
  expect(child.toLocal(91, 76)).toEqual({ x: expect.closeTo(1), y: expect.closeTo(2) });
});

test('a bad value names its prop, and no prop of that call is set', () => {
  const sprite = new Sprite({ x: 1 });
  expect(() => sprite.set({ x: 2, y: Number.NaN })).toThrow(
    coded('invalid-value', 'y must be a finite number'),
  );
  expect(() => sprite.set({ x: 2, rotaton: 1 })).toThrow(coded('unknown-prop', 'Did you mean "rotation"?'));
  expect(() => {
    sprite.x = '3';
  }).toThrow(coded('invalid-value'));
  expect(() => sprite.set({ width: -1 })).toThrow(coded('invalid-value', '0 or more'));
  expect(sprite.x).toBe(1);
});

test('a throwing action stops that action alone', () => {
  class Faulty extends Sprite {
    action() {
      throw new Error('boom');
    }
  }
  class Walker extends Sprite {
    action(dt) {
      this.x += dt;
    }
  }
  const stage = createScene();
  const faulty = stage.add(new Faulty());
  const child = faulty.add(new Walker());
  faulty.run(tween({ y: 20 }, 20));
  expect(() => stage.step(10)).toThrow(coded('script-error', 'Faulty.action() threw: boom'));
  stage.step(10);
  expect([child.x, faulty.y]).toEqual([20, 20]);
});

test('each sprite has its runs, its action, its children and then its timers', () => {
  const log = [];
  class Logger extends Sprite {
    action() {
      log.push(`action at ${this.x}`);
    }
  }
  const stage = createScene();
  const parent = stage.add(new Logger());
  parent.run(tween({ x: 10 }, 10));
  parent.after(5, () => log.push('timer'));
  parent.add(new Logger({ x: 99 }));
  stage.step(10);
  expect(log).toEqual(['action at 10', 'action at 99', 'timer']);
});

test.each([1000, 250, 10, 0.1])('timers, and what they start, are exact with steps of %d ms', (dt) => {
  const stage = createScene();
  const [first, second] = [stage.add({}), stage.add({})];
  const log = [];
  const stop = second.every(300, () => log.push('every'));
  second.after(100, () => {
    second.after(250, () => log.push('nested'));
    first.after(800, () => first.run(tween({ x: 200 }, 200)));
  });
  second.after(700, stop);
  for (let step = 0; step < Math.round(1000 / dt); step++) stage.step(dt);
  expect(log).toEqual(['every', 'nested', 'every']);
  expect(first.x).toBeCloseTo(100, 5);
});

test('a timer that sets itself again with no delay fires once a tick', () => {
  const stage = createScene();
  let count = 0;
  const again = () =>
    stage.after(0, () => {
      count++;
      again();
    });
  again();
  stage.step(10);
  stage.step(10);
  expect(count).toBe(2);
});

test('paused holds a whole subtree, and a scene with nothing to do is not busy', () => {
  const stage = createScene();
  const parent = stage.add({ paused: true });
  const child = parent.add({});
  child.run(tween({ x: 100 }, 100));
  stage.step(50);
  expect([child.x, stage.scene.busy]).toEqual([0, false]);
  parent.paused = false;
  stage.timeScale = 2;
  stage.step(20);
  expect(child.x).toBeCloseTo(40);
  stage.step(100);
  stage.step(1);
  expect([child.x, stage.scene.busy]).toEqual([100, false]);
});

test('an emitted event bubbles to the stage until it is stopped', () => {
  const stage = createScene();
  const parent = stage.add({});
  const child = parent.add({});
  const heard = [];
  stage.on('hit', (event) => heard.push([event.target === child, event.data]));
  parent.on('hit', (event) => event.data === 2 && event.stopPropagation());
  child.emit('hit', 1);
  child.emit('hit', 2);
  expect(heard).toEqual([[true, 1]]);
});

test('a field is only a default: props given to the constructor or to set win over it', () => {
  class Plane extends Sprite {
    x = 5;
    y = 6;
  }
  const stage = createScene();
  const planes = [new Plane({ x: 100 }), new Plane().set({ y: 100 }), Object.assign(new Plane(), { x: 7 })];
  expect(planes.map((plane) => stage.add(plane).toStage())).toEqual([
    { x: 100, y: 6 },
    { x: 5, y: 100 },
    { x: 7, y: 6 },
  ]);
});

test.each([1000, 10])('a sprite added in a tick of %d ms can emit and keep time at once', (dt) => {
  const stage = createScene();
  const heard = [];
  stage.on('word', ({ data }) => heard.push(data));
  stage.after(100, () => {
    const sprite = stage.add({});
    sprite.emit('word', 'born');
    sprite.after(100, () => sprite.emit('word', 'later'));
  });
  for (let time = 0; time < 1000; time += dt) stage.step(dt);
  expect(heard).toEqual(['born', 'later']);
});

test('many timers, some cancelled, fire in order of time and then of age', () => {
  const random = seeded(5);
  const stage = createScene();
  const fired = [];
  const timers = Array.from({ length: 500 }, (_, index) => {
    const ms = 1 + random.below(50);
    return { index, ms, keep: random() < 0.6, cancel: stage.after(ms, () => fired.push(index)) };
  });
  for (const timer of timers) if (!timer.keep) timer.cancel();
  stage.step(50);
  expect(fired).toEqual(
    timers
      .filter(({ keep }) => keep)
      .sort((a, b) => a.ms - b.ms)
      .map(({ index }) => index),
  );
});

test('a transform hook may ask for coordinates itself', () => {
  const stage = createScene();
  const target = stage.add({ x: 7 }).add({});
  class Watcher extends Sprite {
    transform() {
      target.toStage();
    }
  }
  expect(
    stage
      .add(new Watcher({ x: 100 }))
      .add({ x: 1 })
      .toStage().x,
  ).toBe(101);
});

test('a loop that awaits the runs of a destroyed sprite lets other work in', async () => {
  const sprite = createScene().add({});
  sprite.destroy();
  let interrupted = false;
  setTimeout(() => {
    interrupted = true;
  });
  for (let round = 0; round < 100 && !interrupted; round++)
    expect(await sprite.run(tween({ x: 1 }, 1))).toBe('cancelled');
  expect(interrupted).toBe(true);
});

test('under reduced motion, a run that its own event restarts ends once a tick', () => {
  const stage = createScene();
  const sprite = stage.add({});
  stage.scene.reducedMotion = true;
  let rounds = 0;
  const go = () => ++rounds < 100 && sprite.run(sequence(tween({ x: rounds }, 1000), emit('done')));
  sprite.on('done', go);
  go();
  stage.step(16);
  expect(rounds).toBe(2);
});
