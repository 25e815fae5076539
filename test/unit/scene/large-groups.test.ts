import { expect, test, vi } from 'vitest';
import { hitBounds } from '../../../src/worker/features/overlay/overlay-bounds';
import { createScene, Sprite } from '../../../src/worker/index';
import { Bounds } from '../../../src/worker/scene/bounds';
import { NODE, nodeOf } from '../../../src/worker/scene/script';
import { seeded } from '../support/random';
import { blankFrame, openSession } from '../support/session';

// For the one white pixel that shapes name.
vi.stubGlobal(
  'ImageData',
  class {
    width = 1;
    height = 1;
    data = new Uint8ClampedArray(4);
  },
);

const frames = [blankFrame(8, 8), blankFrame(30, 12), blankFrame(90, 70)];
const poses = [
  [0, 1],
  [0, 2],
  [0, 0],
  [0.8, 1],
  [2, 0.5],
].map(([rotation, scaleY]) => ({ rotation, scaleY }));
const groupOf = (sprite) => sprite[NODE].group;

/** A turned quad may miss the view although its bounds do not. Then it may be drawn or not. */
function crossesView([a, b, c, d, x, y]) {
  const corners = [0, 200].flatMap((viewX) => [0, 200].map((viewY) => [viewX - x, viewY - y]));
  const across = corners.map(([x, y]) => (x * d - y * c) / (a * d - b * c));
  const down = corners.map(([x, y]) => (y * a - x * b) / (a * d - b * c));
  return [across, down].every((parts) => Math.max(...parts) > 0 && Math.min(...parts) < 1);
}

/** A stage whose `quads` are what a renderer would show that took in only the ranges that it was told of. */
function openDrawn() {
  const slots = [];
  const opened = openSession({
    draw(list) {
      opened.list = list;
      for (let range = 0; range < list.rangeCount; range++) {
        const end = Math.min(list.count, list.ranges[2 * range + 1]);
        for (let slot = list.ranges[2 * range]; slot < end; slot++) {
          const at = slot * 10;
          const shows = !list.measure(slot, new Bounds()).empty;
          slots[slot] = shows && [
            ...list.floats.subarray(at, at + 6),
            ...list.words.subarray(at + 6, at + 8),
          ];
        }
      }
      slots.length = list.count;
      list.markDrawn();
    },
  });
  opened.quads = () => {
    opened.session.display.draw();
    return slots.filter((quad) => quad && crossesView(quad));
  };
  return opened;
}

const inPaintOrder = (sprites) => sprites.toSorted((a, b) => a.zIndex - b.zIndex);

/** The children of a sprite, read so as not to close the holes that removals have left. */
const childrenOf = (sprite) => groupOf(sprite)?.slots.flatMap((node) => node?.sprite ?? []) ?? [];

/** What the pointer hits, by asking every sprite where the point is in its own space. */
function expectedPick(sprites, x, y) {
  for (const sprite of inPaintOrder(sprites).reverse()) {
    if (!sprite.visible) continue;
    const { width, height, anchorX, anchorY, clip } = sprite;
    const local = sprite.toLocal(x, y);
    const inside = [local.x / width + anchorX, local.y / height + anchorY].every((u) => u >= 0 && u < 1);
    const hit = ((inside || !clip) && expectedPick(childrenOf(sprite), x, y)) || (inside && sprite);
    if (hit) return hit;
  }
  return null;
}

test('whatever happens in a large group, it draws, picks and bounds as if every child were visited', () => {
  const seen = { indexed: 0, dropped: 0, hits: 0, quads: 0 };
  for (let seed = 0; seed < 12; seed++) {
    const random = seeded(seed);
    const { stage, session, quads, errors } = openDrawn();
    const given = new Map();
    const add = (parent, props) => {
      const sprite = parent.add(props);
      given.set(sprite, props);
      return sprite;
    };
    const set = (sprite, props) => sprite.set(Object.assign(given.get(sprite), props) && props);
    const somewhere = (reach = random.pick([150, 700, 700])) => ({
      x: random.between(-reach, reach),
      y: random.between(-reach, reach),
    });
    const world = add(stage, {});
    const layer = seed % 2 ? add(world, {}) : world;
    add(stage, { image: frames[0], x: 100, y: 100 });
    const sprites = [];
    const addOne = (parent = layer, reach = undefined) =>
      sprites[sprites.push(add(parent, { image: random.pick(frames), ...somewhere(reach) })) - 1];
    const villages = [addOne(), addOne(), addOne()];
    for (let i = 0; i < 40; i++) addOne(villages[0], 60);
    while (sprites.length < 380) addOne();

    const changes = [
      () => somewhere(),
      () => somewhere(),
      () => ({ zIndex: seed % 3 && random.below(3) - 1 }),
      () => ({ rotation: random.between(-4, 4), scaleX: random.pick([0.5, 1, 6, -1]) }),
      () => ({ visible: random() < 0.6, alpha: random.pick([1, 1, 0]) }),
      () => ({ image: random.pick([...frames, null]), anchorY: random() }),
      () => ({ width: random.pick([null, 3, 400]), height: 40, flipX: random() < 0.5, clip: random() < 0.3 }),
      () => ({ fixedSize: random() < 0.3 }),
      () => ({ image: null, fill: 0x123456, width: 50, height: 20, cornerRadius: 4 }),
    ];
    // Siblings are copied a few at a time into groups of their own, none of which is large enough for an index.
    const copyTo = (parent, originals) => {
      let few = parent;
      inPaintOrder(originals).forEach((original, i) => {
        if (originals.length > 100 && i % 100 === 0) few = parent.add();
        copyTo(few.add({ ...given.get(original), zIndex: 0 }), childrenOf(original));
      });
    };

    for (let round = 0; round < 50; round++) {
      const where = `seed ${seed}, round ${round}`;
      const had = groupOf(layer).spatial;
      for (let count = random.pick([0, 0, 1, 3, 3, 20, 20, 40, round % 4 ? 2 : 250]); count > 0; count--) {
        const sprite = random.pick(random() < 0.1 ? villages : sprites);
        const roll = random();
        if (roll < 0.08) addOne();
        else if (roll < 0.1) addOne(random.pick(villages), 60);
        else if (roll < 0.18 && !villages.includes(sprite)) sprite.remove();
        else if (roll < 0.28) layer.add(sprite);
        else set(sprite, random.pick(changes)());
      }
      if (had && !groupOf(layer).spatial) seen.dropped++;
      const roll = random();
      if (roll < 0.4) stage.camera.x += random.between(-25, 25);
      else if (roll < 0.55) stage.camera.set({ ...somewhere(), zoom: random.pick([0.1, 0.7, 1, 1, 3]) });
      else if (roll < 0.65)
        set(layer, {
          ...somewhere(100),
          ...random.pick(poses),
        });
      else if (roll < 0.7) set(world, { visible: !world.visible });
      else if (roll < 0.75) void layer.children;
      else set(world, { visible: true });

      for (let count = random.pick([0, 4]); count > 0; count--) {
        const point = [random.between(-100, 300), random.between(-100, 300)];
        const expected = expectedPick(stage.children, ...point);
        expect(stage.pick(...point)?.target === (expected ?? undefined), where).toBe(true);
        if (expected) seen.hits++;
      }
      if (random() < 0.2) continue;
      const fresh = openDrawn();
      const { x, y, zoom } = stage.camera;
      fresh.stage.camera.set({ x, y, zoom });
      copyTo(fresh.stage, stage.children);
      const pairs = [[quads().flat(), fresh.quads().flat()]];
      if (layer.rotation === 0) pairs.push([hitBounds(session.scene), hitBounds(fresh.session.scene)]);
      for (const [actual, expected] of pairs) {
        expect(actual.length, where).toBe(expected.length);
        expect(
          actual.findIndex((value, i) => !(Math.abs(value - expected[i]) < 0.01)),
          where,
        ).toBe(-1);
      }
      seen.quads += pairs[0][0].length / 8;
      if (groupOf(layer).spatial) seen.indexed++;
    }
    expect(errors).toEqual([]);
  }
  // Or the rounds above proved little.
  expect(seen.indexed).toBeGreaterThan(250);
  expect(seen.dropped).toBeGreaterThan(3);
  expect(seen.hits).toBeGreaterThan(200);
  expect(seen.quads).toBeGreaterThan(10_000);
}, 30_000);

/** 10,000 sprites, 20 units apart, of which 100 are in view. */
function openWorld() {
  const opened = openDrawn();
  const layer = opened.stage.add();
  const sprites = Array.from({ length: 10_000 }, (_, i) =>
    layer.add({ image: frames[0], x: (i % 100) * 20, y: Math.floor(i / 100) * 20 }),
  );
  return Object.assign(opened, { layer, sprites });
}

test('what is out of view holds no slots, and no pan, pick or change among its siblings visits it', () => {
  const world = openWorld();
  const { stage, session, layer, sprites, quads } = world;
  sprites[1].zIndex = 1;
  expect(quads()).toHaveLength(100);
  expect(world.list.words.length / 10).toBeLessThan(200);

  const node = nodeOf(sprites[9000]);
  let { flags } = node;
  let visits = 0;
  Object.defineProperty(node, 'flags', { get: () => ++visits && flags, set: (value) => (flags = value) });
  class Actor extends Sprite {
    action() {}
  }
  for (let step = 1; step <= 20; step++) {
    stage.camera.x += 20;
    sprites[5000 + step].x += 1;
    sprites[6000 + step].zIndex = step;
    sprites[7000 + step].destroy();
    layer.add(new Actor()).remove();
    session.loop.tick(1);
    expect(quads()).toHaveLength(100);
    expect(hitBounds(session.scene)).toHaveLength(400);
    expect(stage.pick(1, 1).target).toBe(sprites[step]);
    expect(stage.pick(15, 15)).toBeNull();
  }
  expect(visits).toBe(0);
  expect(world.list.count).toBeLessThan(250);
});

test('a group whose children all move gives its index up, and gets one again when they rest', () => {
  const world = openWorld();
  const { stage, layer, sprites, quads } = world;
  quads();
  for (let step = 0; step < 10; step++) {
    for (const sprite of sprites) sprite.x += 0.1;
    stage.pick(15, 15);
    expect(quads()).toHaveLength(100);
    expect(groupOf(layer).spatial).toBeNull();
  }
  for (let step = 0; step < 10; step++) {
    layer.x += 0.1;
    expect(quads()).toHaveLength(100);
  }
  expect(world.list.count).toBeLessThan(200);
});

test('a crowd that is all in view gets no index from being drawn', () => {
  const { stage, layer, quads } = openWorld();
  stage.camera.set({ x: 1000, y: 1000, zoom: 0.1 });
  for (let step = 0; step < 5; step++) {
    stage.camera.x -= 0.1;
    expect(quads()).toHaveLength(10_000);
  }
  expect(groupOf(layer).spatial).toBeNull();
});

test('a cached group that changed while it was far away shows the change when it comes near', () => {
  const world = openWorld();
  const badge = world.layer.add({ cache: true, x: 10, y: 10 });
  const part = badge.add({ image: frames[0] });
  const widthOfLast = () => world.quads().at(-1)[0];
  expect(widthOfLast()).toBe(8);
  world.stage.camera.x += 1000;
  world.quads();
  part.image = frames[1];
  world.quads();
  world.stage.camera.x -= 1000;
  expect(widthOfLast()).toBe(30);
});

test('picks stay right with no draw, for sprites of any size and at any distance', () => {
  const random = seeded(1);
  const stage = createScene();
  const layer = stage.add();
  const place = () => {
    const reach = random.pick([1e-3, 1, 1e3, 1e7, 1e12]);
    const [width, height] = [0, 0].map(() => reach * random.pick([1e-4, 0.02, 0.3]));
    return { x: reach * random.between(-1, 1), y: reach * random.between(-1, 1), width, height };
  };
  const sprites = Array.from({ length: 400 }, () => layer.add(place()));
  for (let round = 0; round < 400; round++) {
    random.pick(sprites).set(place());
    const { x, y, width, height } = random.pick(sprites);
    const point = [x + width * random.pick([1e-6, 0.5, 0.999999, 1.1]), y + height / 2];
    expect(sprites.indexOf(stage.pick(...point)?.target)).toBe(
      sprites.indexOf(expectedPick(sprites, ...point)),
    );
  }
  expect(groupOf(layer).spatial).not.toBeNull();
});
