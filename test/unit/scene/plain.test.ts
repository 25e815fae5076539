import { expect, test } from 'vitest';
import { Sprite } from '../../../src/worker/index';
import { Flag } from '../../../src/worker/scene/node';
import { nodeOf } from '../../../src/worker/scene/script';
import { seeded } from '../support/random';
import { blankFrame, openSession } from '../support/session';

const isPlain = (sprite) => !(nodeOf(sprite).flags & Flag.Complex);

/** A stage whose `items` are the matrix, region, colour and state of each quad that shows. */
function openDrawn() {
  const opened = openSession({
    draw(list) {
      opened.list = list;
      list.markDrawn();
    },
  });
  opened.items = () => {
    opened.session.display.draw();
    const { floats, words, count } = opened.list;
    return Array.from({ length: count }, (_, slot) => slot * 10)
      .filter((at) => words[at + 6] !== 0)
      .map((at) => [...floats.subarray(at, at + 6), ...words.subarray(at + 6, at + 9)]);
  };
  return opened;
}

test('a stretched, flipped and blended sprite stays plain, and is mirrored within its rectangle', () => {
  const opened = openDrawn();
  const image = Object.assign(blankFrame(8, 8), { trimX: 0.25, trimWidth: 0.5 });
  const props = { width: 40, height: 10, flipX: true, blend: 'screen', zIndex: 2 };
  const sprite = opened.stage.add({ image, x: 100, y: 50, anchorX: 1, ...props });
  // Its rectangle runs from 60 to 100, and its pixels from 90 back to 70.
  expect(opened.items()).toEqual([
    [-20, -0, 0, 10, 90, 50, image.region.id, -1, 3].map((n) => expect.closeTo(n)),
  ]);
  expect([isPlain(sprite), opened.list.blends]).toEqual([true, 0b1001]);
});

test('a plain sprite draws and is hit just as a complex one with the same props', () => {
  const random = seeded(1);
  const [plain, complex] = [openDrawn(), openDrawn()];
  const sprites = [plain.stage.add(), complex.stage.add({ paused: true })];
  const images = [0, 1, 2, 3].map((turns) =>
    Object.assign(blankFrame(30, 20), {
      turns,
      trimX: 0.1,
      trimY: 0.3,
      trimWidth: 0.6,
      trimHeight: 0.5,
      pivotX: 0.2,
    }),
  );
  const choices = {
    image: [...images, null],
    x: [90, 110],
    y: [100],
    rotation: [0, 1, -2],
    scaleY: [1, -2],
    anchorX: [null, 0.5],
    anchorY: [null, 1],
    width: [null, 0, 70.5],
    height: [null, 45],
    flipX: [false, true],
    flipY: [false, true],
    blend: ['normal', 'add', 'multiply', 'screen'],
  };
  for (let round = 0; round < 600; round++) {
    const [name, values] = random.pick(Object.entries(choices));
    const props = { [name]: random.pick(values) };
    for (const sprite of sprites) sprite.set(props);
    expect(plain.items()).toEqual(
      complex.items().map((item) => item.map((value) => expect.closeTo(value, 3))),
    );
    const point = [random.between(60, 140), random.between(60, 140)];
    expect(plain.stage.pick(...point) === null).toBe(complex.stage.pick(...point) === null);
  }
  expect(sprites.map(isPlain)).toEqual([true, false]);
});

test('a sprite is plain again once its last reason to be complex has gone, and draws as it did', () => {
  const { stage, items, errors } = openDrawn();
  const image = blankFrame(8, 8);
  const sprite = stage.add({ image, x: 20, width: 30 });
  stage.add({ image });
  const before = items();
  const child = sprite.add({ image });
  sprite.set({ skewX: 0.5, cache: true, clip: true, sampling: 'nearest' });
  const undoings = [{ skewX: 0 }, { cache: false }, { clip: false }, { sampling: 'inherit' }];
  for (const props of undoings) {
    expect(items()).not.toEqual(before);
    expect(isPlain(sprite.set(props))).toBe(false);
  }
  child.remove();
  expect([isPlain(sprite), items()]).toEqual([true, before]);
  expect(isPlain(sprite.set({ text: 'a' }))).toBe(false);
  expect([isPlain(sprite.set({ text: null })), nodeOf(sprite).look, items()]).toEqual([true, null, before]);
  sprite.add(child);
  expect([items().length, errors]).toEqual([3, []]);
});

test('a hook, a batch, or a child on its way keeps a sprite complex', () => {
  const { stage, session } = openDrawn();
  class Bent extends Sprite {
    transform() {}
  }
  class Painted extends Sprite {
    paint() {}
  }
  const parent = stage.add({ skewX: 1 });
  const sprites = [stage.add(new Bent()), stage.add(new Painted()), stage.addBatch(2), parent];
  stage.after(0, () => {
    parent.add();
    for (const sprite of sprites) sprite.set({ skewX: 1 }).set({ skewX: 0 });
    expect(isPlain(parent)).toBe(false);
  });
  session.loop.tick(1);
  expect([parent.children.length, parent.skewX, sprites.some(isPlain)]).toEqual([1, 0, false]);
});
