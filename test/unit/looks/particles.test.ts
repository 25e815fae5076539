import { expect, test } from 'vitest';
import { checkEmitter } from '../../../src/shared/emitter.js';
import { createScene } from '../../../src/worker/api/headless.js';
import { Sprite } from '../../../src/worker/api/sprite.js';
import { Frame } from '../../../src/worker/assets/frame.js';
import { Region, Texture } from '../../../src/worker/assets/texture.js';
import { compose } from '../../../src/worker/render/compose.js';
import { DrawList, Item } from '../../../src/worker/render/draw-list.js';
import { Pen } from '../../../src/worker/render/pen.js';
import { nodeOf } from '../../../src/worker/scene/script.js';

const dot = new Frame('dot', 2, 2);
dot.region = new Region(new Texture({ width: 2, height: 2 }, true));

/** A stage with one emitter, and the particles that it would hand to a renderer. */
function setUp(particles, props = {}, Class = Sprite) {
  const stage = createScene();
  const holder = stage.add();
  const sprite = holder.add(new Class({ ...props, particles }));
  nodeOf(sprite).frame = dot;
  const list = new DrawList();
  const pen = new Pen(list);
  pen.space.clip = { left: -1e6, top: -1e6, right: 1e6, bottom: 1e6, turned: null };
  const drawn = () => {
    compose(pen, stage.scene);
    pen.finish();
    const items = [];
    for (let at = 0; at < list.count * Item.Words; at += Item.Words) {
      if (list.words[at + Item.Region] === 0) continue;
      const [a, b, c, d, x, y] = list.floats.subarray(at);
      const color = list.words[at + Item.Color];
      items.push({
        x: x + (a + c) / 2,
        y: y + (b + d) / 2,
        scale: Math.hypot(a, b) / 2,
        rotation: Math.atan2(b, a),
        alpha: color >>> 24,
        tint: color & 0xffffff,
      });
    }
    return items;
  };
  return { stage, holder, sprite, drawn };
}

const near = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 2)]));

class Mover extends Sprite {
  action(dt) {
    this.x += dt / 10;
  }
}

test('a particle flies on a parabola', () => {
  const emitter = { burst: 1, speed: 100, angle: 0, gravity: 40, spin: 2, life: 2000 };
  const { stage, drawn } = setUp(emitter, { x: 10, y: 20 });
  stage.step(500);
  expect(drawn()).toMatchObject([near({ x: 60, y: 25, rotation: 1 })]);
});

test('drag and gravity agree with a numerical integration', () => {
  const { stage, drawn } = setUp({
    burst: 1,
    speed: 300,
    angle: -1,
    gravity: [20, 500],
    drag: 2.5,
    life: 2000,
  });
  stage.step(1200);
  let [x, y, vx, vy] = [0, 0, 300 * Math.cos(-1), 300 * Math.sin(-1)];
  for (let i = 0; i < 1.2e6; i++) {
    vx += (20 - 2.5 * vx) * 1e-6;
    vy += (500 - 2.5 * vy) * 1e-6;
    x += vx * 1e-6;
    y += vy * 1e-6;
  }
  expect(drawn()).toMatchObject([near({ x, y })]);
});

test('scale, alpha and colour follow their curves, under the tints of the particle and the sprite', () => {
  const curves = { scaleOverLife: [0, 4, 1], alphaOverLife: [1, 0], colorOverLife: [0xff00ff, 0x00ffff] };
  const { stage, drawn } = setUp(
    { burst: 1, life: 900, scale: 3, colors: ['#ffff80'], ...curves },
    { tint: 0xffff80 },
  );
  stage.step(300);
  expect(drawn()).toMatchObject([near({ scale: 8, alpha: 170, tint: 0xaa5540 })]);
});

test.each([10_000, 50])(
  'one long step and many short ones agree, for a moving emitter with max %i',
  (max) => {
    const emitter = { burst: 7, every: 130, rate: 333, life: [200, 700], drag: 1, gravity: 90, seed: 5, max };
    const [long, short] = [setUp(emitter, {}, Mover), setUp(emitter, {}, Mover)];
    long.stage.step(2000);
    for (let i = 0; i < 200; i++) short.stage.step(10);
    expect(long.drawn().length).toBeGreaterThan(40);
    expect(long.drawn().length).toBeLessThanOrEqual(max);
    expect(short.drawn()).toEqual(long.drawn().map(near));
  },
);

test('seeds differ, and a range is covered evenly and independently of the others', () => {
  const scatter = (seed) => {
    const { stage, drawn } = setUp({ burst: 4000, speed: 0, area: [200, 100], seed });
    stage.step(1);
    return drawn();
  };
  const points = scatter(0);
  expect(scatter(1)[0]).not.toEqual(points[0]);
  expect(scatter(undefined)[0]).not.toEqual(scatter(undefined)[0]);
  const cells = new Array(16).fill(0);
  for (const { x, y } of points) cells[Math.floor((x + 100) / 50) * 4 + Math.floor((y + 50) / 25)]++;
  expect(cells).toHaveLength(16);
  // 250 each, with a standard deviation of 15.
  for (const cell of cells) expect(Math.abs(cell - 250)).toBeLessThan(60);
});

test.each([
  ['local', 111],
  ['parent', 101],
  ['world', 1],
])('in %s space, a particle is at %i once its emitter and the parent have moved', (space, x) => {
  const { stage, holder, sprite, drawn } = setUp({ burst: 1, speed: 0, space }, { x: 1 });
  stage.step(10);
  sprite.x += 10;
  holder.x += 100;
  stage.step(10);
  expect(drawn()).toMatchObject([near({ x, y: 0 })]);
});

test("the emitter's rotation and scale aim and size its particles", () => {
  const { stage, drawn } = setUp(
    { burst: 1, angle: 0, radius: 5 },
    { rotation: Math.PI / 2, scaleX: 2, scaleY: 2 },
  );
  stage.step(100);
  expect(drawn()).toMatchObject([near({ x: 0, y: 30, scale: 2, rotation: Math.PI / 2 })]);
});

test('a finite emitter says once that it is done, as its last particle dies, and lets the stage idle', () => {
  const { stage, sprite, drawn } = setUp({ rate: 10, duration: 500, life: 300 });
  let ends = 0;
  sprite.on('particlesend', () => ends++);
  stage.step(799);
  expect([ends, drawn().length]).toEqual([0, 1]);
  stage.step(1);
  expect([ends, drawn().length]).toEqual([1, 0]);
  stage.step(10);
  stage.step(10);
  expect([ends, stage.scene.busy, stage.scene.changed]).toEqual([1, false, false]);
});

test('bursts repeat until the duration, and autoDestroy ends the sprite', () => {
  const { stage, sprite, drawn } = setUp({ burst: 2, every: 100, duration: 300, autoDestroy: true });
  stage.step(900);
  expect(drawn()).toHaveLength(6);
  stage.step(300);
  expect(sprite.destroyed).toBe(true);
});

test('setting an emitter again starts it afresh, and those in flight live on', () => {
  const emitter = { burst: 3 };
  const { stage, sprite, drawn } = setUp(emitter);
  stage.step(600);
  sprite.particles = emitter;
  stage.step(100);
  expect(drawn()).toHaveLength(6);
  sprite.particles = {};
  stage.step(400);
  expect(drawn()).toHaveLength(3);
});

test('an emitter that is replaced in every tick, from outside or by its own action, keeps its rate', () => {
  const emitter = { rate: 30, life: 5000 };
  class Steering extends Sprite {
    action() {
      this.particles = { ...emitter };
    }
  }
  const outside = setUp(emitter);
  const inside = setUp(emitter, {}, Steering);
  for (let i = 0; i < 101; i++) {
    outside.sprite.particles = { ...emitter };
    outside.stage.step(10);
    inside.stage.step(10);
  }
  expect([outside.drawn().length, inside.drawn().length]).toEqual([30, 30]);
});

test('an enormous step or rate bears no more than the cap', () => {
  const { stage, drawn } = setUp({ rate: 1e9, burst: 1e9, every: 1, max: 100 });
  stage.step(1e9);
  expect(drawn()).toHaveLength(100);
});

test('under reduced motion a finite emitter ends at once and an endless one holds', () => {
  const finite = setUp({ burst: 5, autoDestroy: true });
  finite.stage.scene.reducedMotion = true;
  finite.stage.step(1);
  expect(finite.sprite.destroyed).toBe(true);

  const { stage, drawn } = setUp({ rate: 100 });
  stage.step(100);
  const before = drawn();
  stage.scene.reducedMotion = true;
  stage.step(100);
  stage.step(100);
  expect([before.length, drawn(), stage.scene.busy]).toEqual([10, before, false]);
});

test.each([
  [{ brust: 1 }, 'has no option "brust"'],
  [{ rate: NaN }, 'particles.rate must be a number from 0'],
  [{ life: [1, -1] }, 'particles.life'],
  [{ speed: [1, 2, 3] }, 'particles.speed'],
  [{ every: 0 }, 'particles.every'],
  [{ colors: [] }, 'particles.colors'],
  [{ colors: new Array(2) }, 'particles.colors'],
  [{ images: ['a.png'] }, 'each a frame'],
  [{ space: 'stage' }, '"world"'],
  [JSON.parse('{"__proto__":1}'), 'no option "__proto__"'],
  [[], 'must be an emitter'],
  [3, 'must be an emitter'],
])('%j is refused', (emitter, message) => {
  expect(() => checkEmitter(emitter)).toThrow(message);
});

test('after a step of any length an emitter has its usual crowd, and goes on', () => {
  const { stage, drawn } = setUp({ rate: 100, life: 1000, speed: 100, angle: 0 });
  stage.step(1e18);
  const [oldest, ...rest] = drawn();
  expect(rest.length).toBeGreaterThanOrEqual(98);
  expect(rest.length).toBeLessThanOrEqual(100);
  stage.step(500);
  expect(drawn()[0].x).toBeCloseTo(oldest.x, 2);
  stage.step(3);
  expect(drawn().at(-2).x).not.toBeCloseTo(rest.at(-2).x, 2);
});

test('the fastest emitter stops at its maximum in the longest step', () => {
  const { stage, drawn } = setUp({ rate: 1e9, max: 50 });
  stage.step(1e18);
  // A count this large is kept only to the nearest eight.
  expect([48, 49, 50]).toContain(drawn().length);
});
