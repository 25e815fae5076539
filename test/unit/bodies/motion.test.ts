import { expect, test } from 'vitest';
import { Interpolation } from '../../../src/worker/features/interpolation/interpolation';
import { bodyOf, follow, repeat, Sprite, sequence, set, wait } from '../../../src/worker/public';
import { openSession } from '../support/session';
import { level, TICK } from './level';

const gravity = 1000;
const FLOOR = ['', '', '', '', '', '', '#'.repeat(60)];
const RATES = [5, 24, 30, 60, 144, 240];

test.each(RATES)('a jump goes as high and as far at %i ticks a second', (rate) => {
  const { add, play } = level(FLOOR);
  const [hero, body] = add(20, 96, { gravity, vx: 50, vy: -400 });
  play(1, undefined, 0);
  for (let left = 400; left > 0; left -= 1000 / rate) play(1, undefined, Math.min(left, 1000 / rate));
  expect(hero.y).toBeCloseTo(96 - 400 ** 2 / (2 * gravity), 8);
  play(rate, undefined, 1000 / rate);
  expect([hero.y, body.vy, body.onGround]).toEqual([96, 0, true]);
  expect(hero.x).toBeCloseTo(20 + 50 * 1.4, 8);
});

test.each(RATES)('drag, friction and the fastest fall are the same at %i ticks a second', (rate) => {
  const { add, play } = level(FLOOR);
  const [puck] = add(0, 0, { vx: 300, drag: 2 });
  const [stone, falling] = add(-50, 0, { gravity, maxFall: 250 });
  const [crate, sliding] = add(20, 96, { gravity, friction: 400 });
  play(1, undefined, 0.5);
  sliding.vx = 200;
  play(rate, undefined, 1000 / rate);
  expect(puck.x).toBeCloseTo(150 * (1 - Math.exp(-2 * 1.0005)), 8);
  expect([falling.vy, sliding.vx]).toEqual([250, 0]);
  expect(stone.y).toBeCloseTo(31.25 + 250 * 0.7505, 8);
  expect(crate.x).toBeCloseTo(20 + 200 ** 2 / 800, 8);
});

test.each(RATES.slice(1))(
  'each bounce has its share of the speed at %i ticks a second, and they end',
  (rate) => {
    const { add, play, contacts } = level(FLOOR);
    const [ball, body] = add(20, 16, { gravity, bounce: 0.5 });
    play(3 * rate, undefined, 1000 / rate);
    expect(contacts.map(({ speed }) => +speed.toFixed(6))).toEqual([400, 200, 100, 50]);
    expect([ball.y, body.vy, body.onGround]).toEqual([96, 0, true]);
  },
);

test('a walker meets no join between tiles, on a floor, a wall or a ceiling', () => {
  const { add, play, contacts } = level(['#'.repeat(40), ...Array(20).fill('#'), '#'.repeat(40)]);
  const [walker, walking] = add(30, 336, { gravity, vx: 60 });
  const [climber, climbing] = add(21, 40, { vy: 48 });
  const [fly, flying] = add(30, 28, { vx: 60 });
  play(300, () => {
    climbing.vx = -100;
    flying.vy = -100;
  });
  expect([walking.vx, walker.y, climber.x, fly.y]).toEqual([60, 336, 21, 28]);
  expect([walker.x, climber.y, fly.x].map(Math.round)).toEqual([330, 280, 330]);
  expect([climbing.onWall, flying.onCeiling]).toEqual([-1, true]);
  // One for each tile that it comes to, and not one in each tick.
  const columns = contacts.filter(({ target }) => target === walker).map(({ tile }) => tile.column);
  expect(columns).toEqual(Array.from({ length: 20 }, (_, at) => at + 1));
});

test('a box fits a gap of exactly its size', () => {
  const { scene, play } = level(['####', '', '####']);
  const box = scene.add({ x: -20, y: 16, width: 16, height: 16, body: { vx: 100 } });
  play(60);
  expect([Math.round(box.x), box.y]).toEqual([80, 16]);
});

const HILL = ['', '     /#\\', '   ab###\\', '############'];
/** The height of the ground, as straight lines between these points. */
function hillAt(x) {
  const points = [
    [48, 48],
    [80, 32],
    [96, 16],
    [112, 16],
    [144, 48],
  ];
  const at = points.findIndex(([each]) => each > x);
  if (at <= 0) return 48;
  const [[x0, y0], [x1, y1]] = points.slice(at - 1);
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

test.each([40, -40, 300, -300, 1500])(
  'at %i a second, a walker keeps its speed and its feet on a hill',
  (vx) => {
    const { add, play } = level(HILL);
    const start = vx > 0 ? 10 : 180;
    const [hero, body] = add(start, 48, { gravity });
    play(1);
    body.vx = vx;
    play(Math.floor((170 * 60) / Math.abs(vx)), (tick) => {
      expect(hero.x).toBeCloseTo(start + (vx * (tick + 1)) / 60, 6);
      expect(hero.y).toBeCloseTo(Math.min(hillAt(hero.x - 5), hillAt(hero.x), hillAt(hero.x + 5)), 5);
      expect(body.onGround).toBe(true);
    });
  },
);

test('a body that lands on a slope stays there, and can jump up it', () => {
  const { add, play } = level(HILL);
  const [hero, body] = add(83, 0, { gravity });
  play(60);
  expect([hero.x, +hero.y.toFixed(6), body.onGround]).toEqual([83, 24, true]);
  hero.set({ body: { vx: 200, vy: -150 } });
  play(1);
  expect(body.vy).toBeCloseTo(-150 + gravity / 60);
});

test('a slope that is too steep cannot be climbed or stood on', () => {
  const { scene, add, play } = level(FLOOR);
  scene.add({ x: 100, y: 16, width: 20, height: 80, solid: { slope: [0, 1] } });
  const [hero, body] = add(110, -10, { gravity, friction: 500 });
  play(120);
  expect(hero.y).toBe(96);
  body.vx = 100;
  play(240, () => {
    body.vx = 100;
    expect(hero.y).toBe(96);
  });
  expect([+hero.x.toFixed(6), body.onWall]).toEqual([95, 1]);
});

test('a body comes to rest between two steep slopes, and counts as standing', () => {
  const { scene, add, play } = level();
  scene.add({ x: 0, width: 20, height: 80, solid: { slope: [1, 0] } });
  scene.add({ x: 20, width: 20, height: 80, solid: { slope: [0, 1] } });
  const [hero, body] = add(12, -10, { gravity });
  play(60);
  expect([+hero.x.toFixed(6), +hero.y.toFixed(6), body.vy, body.onGround]).toEqual([20, 60, 0, true]);
});

test('stepHeight takes a walker onto a ledge and off it, and not up a wall', () => {
  const { scene, add, play } = level(FLOOR);
  scene.add({ x: 40, y: 92, width: 30, height: 4, solid: true });
  scene.add({ x: 100, y: 91, width: 30, height: 5, solid: true });
  const [hero, body] = add(10, 96, { gravity, vx: 100, stepHeight: 4 });
  const heights = new Set();
  play(90, () => heights.add(body.onGround && hero.y));
  expect([[...heights], hero.x, body.vx]).toEqual([[96, 92], 95, 0]);
});

test('a one-way platform lets a body up and across, holds it, and lets it drop', () => {
  const { add, play } = level(['', '', '', '', '  --', '', '######']);
  const [hero, body] = add(48, 96, { gravity, vy: -300 });
  const [bird] = add(0, 72, { vx: 100 });
  play(60);
  expect([hero.y, body.onGround, Math.round(bird.x)]).toEqual([64, true, 100]);
  body.dropThrough = true;
  play(1);
  body.dropThrough = false;
  play(60);
  expect(hero.y).toBe(96);
});

test('under negative gravity the ceiling is the ground', () => {
  const { add, play } = level(['######']);
  const [hero, body] = add(20, 90, { gravity: -gravity, vx: 20 });
  play(60);
  expect([hero.y, body.onGround, body.vx]).toEqual([28, true, 20]);
});

test('setting a part of a body keeps the rest, from set and from an action', () => {
  const { add, play } = level(FLOOR);
  const [hero, body] = add(20, 96, { gravity, vx: 30, box: { x: 2, y: 0, width: 6, height: 10 } });
  hero.set({ body: { vy: -400 } });
  expect(hero.get().body).toMatchObject({ gravity, vx: 30, vy: -400, onGround: false });
  expect(bodyOf(hero)).toBe(body);
  hero.run(repeat(sequence(wait(1000), set({ body: { vy: -400 } }))));
  let landings = 0;
  hero.on('contact', ({ speed }) => (landings += +(speed > 0)));
  play(175);
  expect([landings, hero.y, body.vx]).toEqual([3, 98, 30]);
  hero.set({ body: null });
  const { x } = hero;
  play(1);
  expect([hero.x, hero.get().body]).toEqual([x, undefined]);
});

test('the camera and a follower see where a body is in this tick', () => {
  const { scene, add, play } = level();
  const shadow = scene.add();
  const [hero] = add(0, 0, { vx: 600 });
  scene.camera.run(follow(hero));
  shadow.run(follow(hero));
  play(5, () =>
    expect([scene.camera.x - hero.x, shadow.x - hero.x].map((gap) => Math.abs(gap) < 1e-9)).toEqual([
      true,
      true,
    ]),
  );
  expect(hero.x).toBeCloseTo(50);
});

test('a class steers its body in its action, and a paused one stays', () => {
  class Hero extends Sprite {
    body = bodyOf(this);
    action() {
      this.body.vx = this.stage.isKeyDown('ArrowRight') ? 60 : 0;
    }
  }
  const { scene, play } = level();
  const group = scene.add();
  const hero = group.add(new Hero({ body: {} }));
  scene.keyboard.down('ArrowRight');
  play(10);
  group.paused = true;
  play(10);
  expect(hero.x).toBeCloseTo(10);
});

test('a stage whose bodies have come to rest sleeps, and whatever concerns them wakes it', () => {
  const { session, stage } = openSession();
  const settle = () => {
    let ticks = 0;
    for (; session.scene.busy && ticks < 999; ticks++) {
      session.loop.tick(TICK);
      session.display.draw();
    }
    return ticks;
  };
  const floor = stage.add({ y: 100, width: 200, height: 50, rotation: 0.1, solid: true });
  const ball = stage.add({
    x: 50,
    width: 8,
    height: 8,
    body: { gravity, bounce: 0.6, drag: 1, friction: 500 },
  });
  const wakers = [
    () => {},
    () => (bodyOf(ball).vy = -200),
    () => (floor.y += 20),
    () => (ball.y -= 30),
    () => floor.set({ rotation: 0 }),
  ];
  for (const wake of wakers) {
    wake();
    expect(settle()).toSatisfy((ticks) => ticks > 0 && ticks < 300);
    expect(bodyOf(ball).onGround).toBe(true);
  }
  expect(ball.y).toBe(112);
});

test('a body is drawn between fixed steps, and goes on from where it really is', () => {
  const { session, stage } = openSession();
  const smoother = new Interpolation();
  stage.add({ y: 10, width: 200, height: 5, solid: true });
  const hero = stage.add({ width: 10, height: 10, body: { gravity, vx: 100 } });
  const drawnAt = [];
  session.display.draw();
  for (let step = 0; step < 3; step++) {
    smoother.beginStep();
    session.loop.tick(100);
    smoother.endStep();
    smoother.blend(0.25);
    session.display.draw();
    drawnAt.push(+hero.x.toFixed(6));
    smoother.restore();
  }
  expect([drawnAt, hero.y, bodyOf(hero).onGround]).toEqual([[2.5, 12.5, 22.5], 0, true]);
});

test.each([
  [{ body: { vx: NaN } }, /body\.vx must be a finite number/],
  [{ body: { bounce: 2 } }, /body\.bounce must be from 0 to 1/],
  [{ body: { box: { width: 4 } } }, /body\.box\.height/],
  [{ body: true }, /body must be an object/],
  [{ solid: { slopes: { 3: [0, 16] } } }, /solid\.slopes\[3\] must be \[left, right\], each from 0 to 1/],
  [{ solid: { tiles: [[1]] } }, /solid\.tiles must be tiles' ids/],
  [{ solid: { layers: 'Walls' } }, /solid\.layers must be an array/],
])('%j is refused, and changes nothing', (props, message) => {
  const [hero, body] = level().add(0, 0, { vx: 5 });
  expect(() => hero.set({ x: 9, ...props })).toThrow(message);
  expect(() => (body.vx = '3')).toThrow(/body\.vx/);
  expect([hero.x, body.vx]).toEqual([0, 5]);
});
