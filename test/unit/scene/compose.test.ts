import { expect, test } from 'vitest';
import { regions } from '../../../src/worker/assets/texture';
import { Sprite } from '../../../src/worker/index';
import { seeded } from '../support/random';
import { blankFrame, openSession } from '../support/session';

const WORDS = 10;
const frames = [blankFrame(8, 8), blankFrame(16, 4), blankFrame(5, 9)];

/** A renderer's view of a list, built only from the ranges that the list says were rewritten. */
class Mirror {
  slots = [];
  written = 0;
  draw = (list) => {
    this.list = list;
    for (let range = 0; range < list.rangeCount; range++) {
      for (
        let slot = list.ranges[2 * range];
        slot < Math.min(list.count, list.ranges[2 * range + 1]);
        slot++
      ) {
        const at = slot * WORDS;
        this.slots[slot] = [...list.floats.subarray(at, at + 6), ...list.words.subarray(at + 6, at + 9)];
        this.written++;
      }
    }
    this.slots.length = list.count;
    list.markDrawn();
  };
  get items() {
    return [...this.slots].filter((item) => item[6] !== 0);
  }
}

/** The picture worked out from scratch, through the sprites' public coordinates. */
function expectedItems(sprites, alpha = 1) {
  const stacked = sprites
    .map((sprite, index) => [sprite, index])
    .sort(([a, i], [b, j]) => a.zIndex - b.zIndex || i - j);
  return stacked.flatMap(([sprite]) => {
    if (!sprite.visible) return [];
    const { image, width, height, anchorX, anchorY } = sprite;
    const corner = (u, v) => sprite.toStage((u - anchorX) * width, (v - anchorY) * height);
    const [o, u, v] = [corner(0, 0), corner(1, 0), corner(0, 1)];
    const quad = [u.x - o.x, u.y - o.y, v.x - o.x, v.y - o.y, o.x, o.y];
    const corners = [o, u, v, corner(1, 1)];
    const shows = ['x', 'y'].every(
      (axis) => corners.some((p) => p[axis] > 0) && corners.some((p) => p[axis] < 200),
    );
    const own = image && shows ? [[...quad, image.region.id, Math.round(255 * alpha * sprite.alpha)]] : [];
    return [...own, ...expectedItems(sprite.children, alpha * sprite.alpha)];
  });
}

test('after any changes, the ranges alone bring a renderer to the picture worked out from scratch', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const mirror = new Mirror();
    const { session, stage, errors } = openSession({ draw: mirror.draw });
    const sprites = [];
    const changes = [
      () => ({ x: random.between(-40, 120), y: random.between(-40, 120) }),
      () => ({ rotation: random.between(-20, 20), scaleX: random.between(0.5, 2) }),
      () => ({ image: random.pick([...frames, null]), anchorX: random() }),
      () => ({ visible: random() < 0.7 }),
      () => ({ alpha: random.pick([1, 1, 0.9]) }),
      () => ({ zIndex: random.below(3) - 1 }),
      () => ({ width: random.between(1, 30), skewX: random.between(-0.5, 0.5) }),
    ];
    for (let frame = 0; frame < 40; frame++) {
      for (let count = random.pick([1, 1, 2, 3, 30]); count > 0; count--) {
        const sprite = random.pick(sprites);
        const parent = random() < 0.3 || !sprite ? stage : random.pick(sprites.slice(0, 8));
        const roll = random();
        if (!sprite || roll < 0.35) sprites.push(parent.add({ image: random.pick(frames), ...changes[0]() }));
        else if (roll < 0.45) sprite.remove();
        else if (roll > 0.55) sprite.set(random.pick(changes)());
        else if (parent === stage || sprite.children.length === 0) parent.add(sprite);
      }
      session.display.draw();
      const expected = expectedItems(stage.children);
      const actual = mirror.items.map((item) => [...item.slice(0, 7), item[7] >>> 24]);
      const where = `seed ${seed}, frame ${frame}`;
      expect(actual.length, where).toBe(expected.length);
      const worst = Math.max(
        0,
        ...actual.flatMap((item, i) => item.map((value, j) => Math.abs(value - expected[i][j]))),
      );
      expect(worst, where).toBeLessThan(1e-3);
    }
    expect(errors).toEqual([]);
  }
});

test('moving, adding and removing a few sprites rewrites a few slots, however many stand still', () => {
  const mirror = new Mirror();
  const { session, stage } = openSession({ draw: mirror.draw });
  const bullets = stage.add({});
  const crowd = stage.add({});
  const still = Array.from({ length: 5000 }, (_, i) => crowd.add({ image: frames[0], x: i % 190 }));
  const slotsWrittenBy = (change) => {
    mirror.written = 0;
    change();
    session.display.draw();
    return mirror.written;
  };
  slotsWrittenBy(() => {});
  expect(slotsWrittenBy(() => still[2500].set({ y: 5 }))).toBe(1);
  expect(slotsWrittenBy(() => still[10].remove())).toBe(1);
  expect(slotsWrittenBy(() => crowd.add({ image: frames[0] }))).toBe(1);
  // The first bullets push the crowd along, which then leaves room for more.
  slotsWrittenBy(() => [1, 2].map(() => bullets.add({ image: frames[0] })));
  for (let i = 0; i < 100; i++)
    expect(slotsWrittenBy(() => bullets.add({ image: frames[0] }))).toBeLessThan(3);
});

test('a change that cannot be seen draws nothing', () => {
  const { session, stage } = openSession();
  const hidden = stage.add({ visible: false }).add({ image: frames[0] });
  const far = stage.add({ image: frames[0], x: 5000 });
  stage.add({ image: frames[0] });
  session.display.draw();
  hidden.x = 5;
  far.x = 6000;
  session.display.draw();
  expect(session.display.draws).toBe(1);
});

test('a cached group is composited again for a change inside or of scale, never for a move', () => {
  const mirror = new Mirror();
  const { session, stage } = openSession({ draw: mirror.draw });
  const group = stage.add({ cache: true, x: 50, y: 50 });
  const child = group.add({ image: frames[0], x: -4, y: 2 });
  const after = (change) => {
    change();
    session.display.draw();
    const { texture } = regions[mirror.items[0][6]];
    return [texture.version, texture.source.width, mirror.items[0][4]];
  };
  expect(after(() => {})).toEqual([1, 8, 46]);
  expect(after(() => group.set({ x: 60, alpha: 0.5 }))).toEqual([1, 8, 56]);
  expect(after(() => child.set({ x: 0 }))).toEqual([2, 8, 60]);
  expect(after(() => group.set({ scaleX: 2 }))).toEqual([3, 16, 60]);
  expect(after(() => group.set({ rotation: 1 }))[0]).toBe(3);
});

test('batch items take their own values, keep them across a resize, and glide', () => {
  const mirror = new Mirror();
  const { session, stage } = openSession({ draw: mirror.draw });
  const seen = () => {
    session.display.draw();
    return mirror.items.map((item) => [item[4], item[5], item[6]]);
  };
  const [a, b] = frames.map((frame) => frame.region.id);
  const batch = stage.addBatch(3, { image: frames[0], x: [10, 20, 30], y: 5, visible: [1, 0, 1] });
  batch.set({ image: [frames[1]] }, 2);
  batch.resize(4);
  expect(seen()).toEqual([
    [10, 5, a],
    [30, 5, b],
    [0, 5, a],
  ]);
  batch.glide({ x: Float32Array.of(110, 120, 130) }, 100);
  session.loop.tick(25);
  batch.set({ x: [1] }, 2);
  session.loop.tick(25);
  expect(seen().map(([x]) => x)).toEqual([60, 1, 0]);
  expect(() => batch.set({ y: 9, x: Float64Array.of(1, Number.NaN) })).toThrow(
    'x[1] must be a finite number',
  );
  expect(() => batch.set({ x: [1, 2] }, 3)).toThrow('the batch has 4 items');
  expect(seen()[0]).toEqual([60, 5, a]);
});

test('a batch draws what the same sprites would, on its short path and on its long one', () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const image = Object.assign(blankFrame(8, 6), { trimX: 0.25, trimWidth: 0.5, turns: seed % 4 });
    const scaleX = random.between(0.5, 1.2);
    const parent = {
      x: 100,
      y: 100,
      rotation: random(),
      scaleX,
      scaleY: seed % 3 ? scaleX : 0.7,
      alpha: 0.8,
    };
    const shared = { anchorX: random(), scaleY: random.between(-2, 2), tint: 0x123456 };
    const [x, y, rotation] = [50, 50, 20].map((reach) =>
      Array.from({ length: 20 }, () => random.between(-reach, reach)),
    );
    x[3] = 5000;
    const images = x.map(() => random.pick([image, ...frames]));
    const [batched, separate] = [
      (layer) => layer.addBatch(20, { ...shared, x, y, rotation, image: images }),
      (layer) =>
        x.map((_, i) => layer.add({ ...shared, x: x[i], y: y[i], rotation: rotation[i], image: images[i] })),
    ].map((fill) => {
      const mirror = new Mirror();
      const { session, stage } = openSession({ draw: mirror.draw });
      fill(stage.add(parent));
      session.display.draw();
      return mirror.items;
    });
    expect(separate).toHaveLength(19);
    expect(batched).toEqual(separate.map((item) => item.map((value) => expect.closeTo(value, 3))));
  }
});

test('a hook that changes its siblings in the middle of a draw leaves the next draw right', () => {
  const mirror = new Mirror();
  const { session, stage } = openSession({ draw: mirror.draw });
  let meddle = null;
  class Meddler extends Sprite {
    transform() {
      meddle?.();
      meddle = null;
    }
  }
  const add = () => stage.add({ image: frames[0] });
  const [a, b, meddler, later, doomed] = [add(), add(), stage.add(new Meddler()), add(), add()];
  session.display.draw();
  meddler.x = 1;
  later.x = 50;
  meddle = () => {
    a.x = 10;
    b.x = 20;
    doomed.destroy();
  };
  session.display.draw();
  later.x = 100;
  session.display.draw();
  expect(mirror.items.map((item) => item[4])).toEqual([10, 20, 100]);
});

test.each([1 / 2, 1 / 4, 1 / 8])('a sprite that turns at scale %f keeps one level of detail', (scale) => {
  const image = blankFrame(64, 64);
  const levels = new Map();
  image.level = (across, down) => {
    if (!levels.has(`${across} ${down}`)) levels.set(`${across} ${down}`, blankFrame(1, 1).region);
    return levels.get(`${across} ${down}`);
  };
  const mirror = new Mirror();
  const { session, stage } = openSession(mirror);
  const props = { image, x: 100, y: 100, scaleX: scale, scaleY: scale };
  const sprites = [stage.add(props), stage.add({ ...props, clip: true })];
  const shown = new Set();
  for (let frame = 0; frame < 200; frame++) {
    for (const sprite of sprites) sprite.rotation = frame * 0.037;
    session.display.draw();
    for (const item of mirror.items) shown.add(item[6]);
  }
  expect(shown.size).toBe(1);
});
