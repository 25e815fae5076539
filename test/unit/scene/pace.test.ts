import { expect, onTestFinished, test, vi } from 'vitest';
import { nextTask } from '../../../src/shared/next-task';
import { Interpolation } from '../../../src/worker/features/interpolation/interpolation';
import { Pace } from '../../../src/worker/host/pace';
import { Sprite } from '../../../src/worker/index';
import { seeded } from '../support/random';
import { blankFrame, openSession } from '../support/session';

function paceOf(interval) {
  const pace = new Pace();
  pace.reset(interval);
  pace.resume(0);
  return pace;
}

test('fixed steps do not drift, however uneven the frames', () => {
  const random = seeded(1);
  const pace = paceOf(1000 / 30);
  let [now, steps] = [0, 0];
  while (now < 3_600_000) {
    now += random.between(1, 40);
    steps += pace.advance(now, false);
  }
  expect(steps).toBe(Math.floor((now * 30) / 1000));
});

test('a long gap counts as 100 ms, unless the stage keeps to real time', () => {
  const free = paceOf(0);
  expect([free.advance(5000, false), free.dt]).toEqual([1, 100]);
  expect([free.advance(9000, true), free.dt]).toEqual([1, 4000]);
  expect(paceOf(10).advance(5000, false)).toBe(10);
});

test('a fixed-step scene is drawn between its steps, while its props keep to them', () => {
  class Walker extends Sprite {
    action(dt) {
      this.x += dt;
    }
  }
  let drawnAt = null;
  const draw = (list) => {
    drawnAt = list.floats[4];
    list.markDrawn();
  };
  const { session, stage } = openSession({ draw });
  const walker = stage.add(new Walker({ image: blankFrame(4, 4) }));
  session.loop.start(40, new Interpolation());
  const frame = (now) => {
    session.loop.refresh(now);
    return [drawnAt, walker.x];
  };
  expect([0, 40, 50, 70, 80, 100].map(frame)).toEqual([
    [0, 0],
    [0, 40],
    [10, 40],
    [30, 40],
    [40, 80],
    [60, 80],
  ]);
  walker.x = 150;
  expect(frame(110)).toEqual([150, 150]);
  walker.action = () => walker.set({ x: 0 });
  expect(frame(130)).toEqual([0, 0]);
});

test('a tick that is slow does not make the next one longer without end', () => {
  const pace = paceOf(0);
  let now = 0;
  for (let worked = 0, i = 0; i < 50; i++) {
    now += worked + 100;
    pace.advance(now, true, worked);
    worked = pace.dt * 1.5;
  }
  expect(pace.dt).toBe(200);
});

test.each([
  [false, 0],
  [true, 57],
])('slow fixed steps give way to commands; hidden: %s', async (hidden, madeUp) => {
  let clock = 0;
  let cost = 25;
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock);
  onTestFinished(() => spy.mockRestore());
  class Slow extends Sprite {
    action() {
      clock += cost;
    }
  }
  const { session, stage } = openSession();
  const { loop } = session;
  Object.assign(loop, { runsHidden: true, hidden });
  stage.add(new Slow());
  loop.start(10);
  loop.refresh(0);
  clock = 600;
  loop.refresh(clock);
  expect(loop.ticks).toBe(3);
  cost = 0;
  clock = 600;
  await nextTask();
  expect(loop.ticks).toBe(3 + madeUp);
});
