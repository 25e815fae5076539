import { expect, test } from 'vitest';
import { Sprite } from '../../../src/worker/index';
import { Bounds } from '../../../src/worker/scene/bounds';
import { nodeOf } from '../../../src/worker/scene/script';
import { seeded } from '../support/random';
import { blankFrame, openSession } from '../support/session';

const frames = [
  blankFrame(8, 8),
  blankFrame(30, 12),
  Object.assign(blankFrame(10, 10), { trimX: -3, trimWidth: 2 }),
];

function openDrawn() {
  const opened = openSession({
    draw(list) {
      opened.list = list;
      list.markDrawn();
    },
  });
  opened.quads = () => {
    opened.session.display.draw();
    const { floats, words, count } = opened.list;
    return Array.from({ length: count }, (_, slot) => slot * 10)
      .filter((at) => !opened.list.measure(at / 10, new Bounds()).empty)
      .map((at) => [...floats.subarray(at, at + 6), words[at + 6], words[at + 7]]);
  };
  return opened;
}

/** What the pointer hits, by asking every sprite where the point is in its own space. */
function expectedPick(sprites, x, y) {
  for (const sprite of [...sprites].reverse().filter(({ visible }) => visible)) {
    const { width, height, anchorX, anchorY, clip } = sprite;
    const local = sprite.toLocal(x, y);
    const inside = [local.x / width + anchorX, local.y / height + anchorY].every(
      (part) => part >= 0 && part < 1,
    );
    const hit = ((inside || !clip) && expectedPick(sprite.children, x, y)) || (inside && sprite);
    if (hit) return hit;
  }
  return null;
}

test('whatever has changed, culled or been asked, a scene draws and picks as a fresh copy of it does', () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const { stage, quads, errors } = openDrawn();
    const sprites = [];
    const given = new Map();
    const far = () => random.between(-1, 1) * random.pick([60, 400]);
    const changes = [
      () => ({ x: far(), y: far() }),
      () => ({ x: far() }),
      () => ({ rotation: random.between(-4, 4), scaleX: random.pick([0.5, 1, 3, -1]) }),
      () => ({ image: random.pick([...frames, null]), anchorY: random() }),
      () => ({ visible: random() < 0.7, alpha: random.pick([1, 1, 0]) }),
      () => ({ width: random.between(1, 300), height: 90, clip: random() < 0.3 }),
      () => ({ parallax: random.pick([1, 0, 0.5]), fixedSize: random() < 0.3 }),
    ];
    const copyTo = (parent, originals) => {
      for (const original of originals) copyTo(parent.add(given.get(original)), original.children);
    };
    for (let round = 0; round < 60; round++) {
      for (let count = random.pick([0, 0, 1, 2, 8]); count > 0; count--) {
        const sprite = random.pick(sprites);
        const parent = random() < 0.25 || !sprite ? stage : random.pick(sprites.slice(0, 8));
        const roll = random();
        if (!sprite || roll < 0.35) {
          const props = { image: random.pick(frames), ...changes[0]() };
          sprites.push(parent.add(props));
          given.set(sprites.at(-1), props);
        } else if (roll < 0.4) sprite.remove();
        else if (roll < 0.5 && (parent === stage || sprite.children.length === 0)) parent.add(sprite);
        else sprite.set(Object.assign(given.get(sprite), random.pick(changes)()));
      }
      if (random() < 0.6) stage.camera.set({ x: far(), y: far(), zoom: random.pick([0.5, 1, 2]) });
      const where = `seed ${seed}, round ${round}`;
      for (let count = random.pick([0, 6]); count > 0; count--) {
        const point = [random.between(0, 200), random.between(0, 200)];
        expect(sprites.indexOf(stage.pick(...point)?.target), where).toBe(
          sprites.indexOf(expectedPick(stage.children, ...point)),
        );
      }
      if (random() < 0.2) continue;
      const fresh = openDrawn();
      const { x, y, zoom } = stage.camera;
      fresh.stage.camera.set({ x, y, zoom });
      copyTo(fresh.stage, stage.children);
      expect(quads(), where).toEqual(
        fresh.quads().map((quad) => quad.map((value) => expect.closeTo(value, 2))),
      );
    }
    expect(errors).toEqual([]);
  }
});

test('neither a pan nor a pick visits a still group that is far away, until something in it comes near', () => {
  const { stage, quads } = openDrawn();
  const village = stage.add({ x: 5000 });
  const [house, walker] = [0, 50].map((x) => village.add({ image: frames[0], x }));
  quads();
  stage.camera.x += 1;
  quads();

  const node = nodeOf(house);
  const { frame } = node;
  let visits = 0;
  Object.defineProperty(node, 'frame', { get: () => ++visits && frame });
  stage.camera.x -= 1;
  expect([quads(), stage.pick(4, 4), visits]).toEqual([[], null, 0]);

  walker.x = -5000;
  expect([quads().length, stage.pick(4, 4).target]).toEqual([1, walker]);
});

test('a transform hook is asked afresh, however far its group was', () => {
  const { stage } = openDrawn();
  class Shifted extends Sprite {
    shift = 5000;
    transform(matrix) {
      matrix.x += this.shift;
    }
  }
  const shifted = stage.add().add(new Shifted({ image: frames[0] }));
  expect(stage.pick(4, 4)).toBeNull();
  shifted.shift = 0;
  expect(stage.pick(4, 4).target).toBe(shifted);
});

test("a destroyed sprite keeps its props, and its row's next owner starts from the defaults", () => {
  const { stage } = openDrawn();
  const old = stage.add({ x: 3, scaleY: 4, anchorX: 0.5 });
  const { block, row } = nodeOf(old);
  old.destroy();
  const heir = stage.add({ y: 7 });
  old.alpha = 0.25;
  expect([nodeOf(heir).block === block, nodeOf(heir).row]).toEqual([true, row]);
  expect(old.get()).toMatchObject({ x: 3, y: 0, scaleY: 4, anchorX: 0.5, alpha: 0.25 });
  expect(heir.get()).toMatchObject({ x: 0, y: 7, scaleY: 1, anchorX: 0, alpha: 1 });
});
