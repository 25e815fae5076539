import { describe, expect, test } from 'vitest';
import {
  along,
  follow,
  keyframes,
  play,
  sequence,
  spring,
  tween,
  velocity,
  yoyo,
} from '../../../src/shared/actions/public.js';
import { inputOf } from '../../../src/worker/features/input/queries.js';
import { framesNamed, log, setUp, stateOf } from './scene.js';

/** A sprite, `ms` into an action. */
function after(ms, action, props) {
  const { stage, ship } = setUp(props);
  ship.run(action);
  stage.step(ms);
  return ship;
}

function expectAt(sprite, x, y, digits = 6) {
  expect(sprite.x).toBeCloseTo(x, digits);
  expect(sprite.y).toBeCloseTo(y, digits);
}

describe('tweens', () => {
  const eased = (easing, t) => after(t * 100, tween({ x: 1 }, 100, easing)).x;

  test.each([
    ['easeIn', 0.5, 0.25],
    ['easeOut', 0.5, 0.75],
    ['easeInOut', 0.25, 0.125],
    ['easeInOutCubic', 0.75, 0.9375],
    ['easeOutQuart', 0.5, 0.9375],
    ['easeInQuint', 0.5, 0.03125],
    ['easeOutSine', 1 / 3, 0.5],
    ['easeInExpo', 0.5, 31 / 1023],
    ['easeInCirc', 0.6, 0.2],
    ['easeInBack', 0.5, -0.0876975],
    ['easeOutElastic', 0.15, 1 + 2 ** -1.5],
    ['easeOutBounce', 0.2, 0.3025],
    ['easeOutBounce', 1.5 / 2.75, 0.75],
    ['easeOutBounce', 2.25 / 2.75, 0.9375],
    ['easeOutBounce', 2.625 / 2.75, 0.984375],
  ])('%s at %d is %d', (easing, t, expected) => {
    expect(eased(easing, t)).toBeCloseTo(expected, 9);
  });

  test.each([
    [0.25, 0.1, 0.25, 1],
    [1, 0, 0, 1],
    [0, 2, 1, -1],
    [0, 0, 0, 0],
  ])('the Bézier %d, %d, %d, %d passes through its own points', (x1, y1, x2, y2) => {
    const at = (p, q, s) => 3 * (1 - s) ** 2 * s * p + 3 * (1 - s) * s * s * q + s ** 3;
    for (const s of [0.02, 0.3, 0.49, 0.5, 0.8, 0.99]) {
      expect(eased([x1, y1, x2, y2], at(x1, x2, s))).toBeCloseTo(at(y1, y2, s), 6);
    }
  });

  test('a prop never leaves its range', () => {
    expect(after(60, tween({ width: 0 }, 100, 'easeOutBack'), { width: 10 }).width).toBe(0);
    expect(after(100, tween({ width: '-=50' }, 100), { width: 10 }).width).toBe(0);
    expect(after(5000, velocity({ x: 1e308 })).x).toBe(Number.MAX_VALUE);
  });

  test('colours mix by opacity, and end as they were written', () => {
    expect(after(25, tween({ tint: '#00ff00' }, 100), { tint: 0xff0000 }).tint).toBe(0xbf4000);
    expect(after(40, tween({ fill: '#f00' }, 100), { fill: '#0000' }).fill).toBe('#ff000066');
    expect(after(100, tween({ fill: '#f00' }, 100)).fill).toBe('#f00');
    expect(after(200, yoyo(tween({ fill: '#f00' }, 100))).fill).toBe(null);
  });

  test('each prop passes through the keyframes that name it', () => {
    const action = keyframes([{ x: 10 }, { at: 0.2, x: 50 }, { x: 0, y: 100, easing: 'easeIn' }], 100);
    expectAt(after(0, action), 10, 0);
    expectAt(after(10, action), 30, 1);
    expectAt(after(60, action), 37.5, 36);
    expectAt(after(25, keyframes([{ x: 0 }, { x: 8 }, { x: 0 }], 100)), 4, 0);
  });
});

describe('springs', () => {
  function integrate([x, v], to, { stiffness, damping, mass = 1 }, ms) {
    for (let i = 0; i < ms * 1000; i++) {
      v += ((stiffness * (to - x) - damping * v) / mass) * 1e-6;
      x += v * 1e-6;
    }
    return [x, v];
  }

  test.each([
    { stiffness: 200, damping: 5, mass: 2 },
    { stiffness: 100, damping: 20 },
    { stiffness: 100, damping: 300 },
  ])('%o obeys its equation across a change of target, and comes to rest', async (options) => {
    const { stage, ship } = setUp();
    ship.run(spring({ x: 100 }, options));
    stage.step(80);
    const run = ship.run(spring({ x: -50 }, options));
    stage.step(120);
    expect(ship.x).toBeCloseTo(integrate(integrate([0, 0], 100, options, 80), -50, options, 120)[0], 2);
    stage.step(run.duration - 121);
    expect(ship.x).toBeCloseTo(-50, 1);
    stage.step(1);
    expect([await stateOf(run), ship.x]).toEqual(['finished', -50]);
  });

  test('a spring takes on a constant velocity', () => {
    const { stage, ship } = setUp();
    ship.run(velocity({ x: 500 }));
    ship.run(spring({ x: 0 }));
    stage.step(50);
    expect(ship.x).toBeCloseTo(integrate([0, 500], 0, { stiffness: 170, damping: 26 }, 50)[0], 3);
  });
});

describe('paths', () => {
  const { PI, SQRT1_2 } = Math;

  test.each([
    ['M0 0 L30 0 V70', 0.5, 30, 20, PI / 2],
    ['m10,10 30,0 0,40z', 95 / 120, 25, 30, PI + Math.atan2(4, 3)],
    ['M0 0h10M50 50h10', 0.75, 55, 50, 0],
    ['M0-0l1e1.0.0 10', 0.75, 10, 5, PI / 2],
    ['M0 0C0 80 100 80 100 0', 0.5, 50, 60, 0],
    ['M0 0c0 80 100 80 100 0s100-80 100 0', 0.75, 150, -60, 0],
    ['M0 0Q50 100 100 0T200 0', 0.75, 150, -50, 0],
    ['M0 0h10t10 0', 0.25, 5, 0, 0],
    ['M0 0A50 50 0 0 1 100 0', 0.25, 50 - 50 * SQRT1_2, -50 * SQRT1_2, -PI / 4],
    ['M0 0a1 1 0 00100 0', 0.5, 50, 50, 0],
    ['M0 0A50 50 0 1 1 50 50', 1 / 3, 50, -50, 0],
    ['M0 0A50 50 0 1 0 50 50', 1 / 3, -50, 50, -1.5 * PI],
    ['M0 0A50 20 90 0 1 0 100', 0.5, 20, 50, PI / 2],
    ['M0 0A0 5 0 0 1 10 0', 0.5, 5, 0, 0],
  ])('%s, at %d of its length', (path, t, x, y, rotation) => {
    const ship = after(t * 100, along(path, 100, { orient: true }));
    expectAt(ship, x, y, 1);
    expect(Math.cos(ship.rotation)).toBeCloseTo(Math.cos(rotation), 3);
    expect(Math.sin(ship.rotation)).toBeCloseTo(Math.sin(rotation), 3);
  });

  test('a path can start from the sprite, be eased, and turn it only on request', () => {
    const start = { x: 100, y: 200, rotation: 3 };
    const ship = after(50, along('M5 5v80', 100, { relative: true, easing: 'easeIn' }), start);
    expect([ship.x, ship.y, ship.rotation]).toEqual([100, 220, 3]);
    expect(after(50, along('M0 0v9', 100, { orient: 1 })).rotation).toBe(PI / 2 + 1);
  });
});

describe('following', () => {
  test.each([1, 100])('a steady target is trailed by the lag, in %d steps, though it acts later', (steps) => {
    const { stage, ship } = setUp({ y: 100 });
    const target = stage.add();
    ship.run(follow(target, { lag: 500 }));
    target.run(velocity({ x: 100 }));
    for (let i = 0; i < steps; i++) stage.step(1000 / steps);
    expectAt(ship, 100 - 50 * (1 - Math.exp(-2)), 100 * Math.exp(-2));
  });

  test.each([1, 100])('a target that was put elsewhere between ticks has jumped, in %d steps', (steps) => {
    const { stage, ship } = setUp();
    const target = stage.add();
    ship.run(follow(target, { lag: 500 }));
    stage.step(10);
    target.x = 100;
    for (let i = 0; i < steps; i++) stage.step(1000 / steps);
    expectAt(ship, 100 * (1 - Math.exp(-2)), 0);
  });

  test('a chain of followers keeps together whatever their order', () => {
    const { stage, ship } = setUp();
    const [middle, head] = [stage.add(), stage.add()];
    ship.run(follow(middle, { offsetX: -1 }));
    middle.run(follow(head, { offsetX: -1 }));
    head.run(velocity({ x: 1000 }));
    stage.step(50);
    expectAt(ship, 48, 0);
  });

  test('two sprites may follow each other', () => {
    const { stage, ship } = setUp();
    const other = stage.add({ x: 100 });
    ship.run(follow(other, { lag: 10 }));
    other.run(follow(ship, { lag: 10 }));
    for (let i = 0; i < 100; i++) stage.step(5);
    expect(ship.x).toBeCloseTo(other.x, 3);
  });

  test('it works across parents, for the camera, and on a parallax layer', () => {
    const { stage, ship: hud } = setUp({ parallax: 0 });
    const target = stage.add({ x: 100, rotation: Math.PI / 2 }).add({ x: 10 });
    const ship = stage.add({ x: 20, scaleX: 2, scaleY: 2 }).add();
    stage.camera.zoom = 3;
    ship.run(follow(target, { offsetY: 1 }));
    stage.camera.run(follow(target));
    hud.run(follow(target));
    stage.step(10);
    expectAt(ship, 40, 6);
    expectAt(stage.camera, 100, 10);
    expectAt(hud, 400, 300);
  });

  test('the pointer is followed once it is known, and then the next step begins there', () => {
    const { stage, ship } = setUp();
    ship.run(sequence(follow('pointer', { lag: 100, ms: 150 }), tween({ y: '+=100' }, 100)));
    stage.step(50);
    expectAt(ship, 0, 0);
    inputOf(stage.scene).primary = { x: 100, y: 0, down: false };
    stage.step(130);
    expectAt(ship, 100 * (1 - Math.exp(-1)), 30);
  });

  test('the run is cancelled when its target is destroyed', async () => {
    const { stage, ship } = setUp();
    const target = stage.add({ x: 5 });
    const run = ship.run(follow(target));
    target.destroy();
    stage.step(10);
    expect([await stateOf(run), ship.x]).toEqual(['cancelled', 5]);
  });
});

describe('costumes', () => {
  const frames = framesNamed('abc');
  const timed = { frames, durations: [10, 20, 30], plays: 2 };

  test.each([
    [frames, { fps: 100 }, 30, 'abcccccccccccccc'],
    [frames, undefined, 250, 'aaaaaaaaabbbbbbb'],
    [timed, {}, 60, 'abbccccccccccccc'],
    [timed, { loop: 'auto' }, 120, 'abbcccabbccccccc'],
    [{ ...timed, plays: 0 }, { loop: 'auto' }, Infinity, 'abbcccabbcccabbc'],
    [timed, { speed: 0.5 }, 120, 'aabbbbcccccccccc'],
    [timed, { fps: 100, loop: true }, Infinity, 'abcabcabcabcabca'],
    [timed, { pingPong: true }, 90, 'abbcccbbaaaaaaaa'],
    [frames, { fps: 100, pingPong: true, loop: 2 }, 90, 'abcbabcbaaaaaaaa'],
    [[frames[1]], { fps: 100, pingPong: true }, 10, 'bbbbbbbbbbbbbbbb'],
  ])('case %# shows its frames on time', async (animation, options, duration, expected) => {
    const { stage, ship } = setUp();
    const run = ship.run(JSON.parse(JSON.stringify(play(animation, options))));
    let shown = '';
    for (let ms = 10; ms <= 160; ms += 10) {
      shown += ship.image.name;
      stage.step(10);
      expect(await stateOf(run)).toBe(ms < duration ? 'running' : 'finished');
    }
    expect(run.duration).toBeCloseTo(duration, 9);
    expect(shown).toBe(expected);
  });

  test('a long tick loses no frame event', () => {
    const { stage, ship } = setUp();
    const [shown, steps] = [log(ship, 'frame'), log(stage, 'footstep')];
    ship.run(play(timed, { loop: 2, events: { 1: 'footstep' } }));
    stage.step(1000);
    expect([shown.join(''), steps]).toEqual(['012012', [1, 1]]);
  });

  test('another play, or a new image, replaces the costume', async () => {
    const { stage, ship } = setUp();
    const runs = [ship.run(play(frames, { loop: true })), ship.run(play(timed))];
    ship.image = frames[1];
    stage.step(100);
    expect([await Promise.all(runs), ship.image.name]).toEqual([['cancelled', 'cancelled'], 'b']);
  });
});
