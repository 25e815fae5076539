import { expect, test } from 'vitest';
import { Region, Texture } from '../../../src/worker/assets/texture.js';
import { Blend } from '../../../src/worker/render/draw-list.js';
import {
  addItem,
  addRandomClips,
  makeCompositor,
  makeList,
  makeTexture,
  randomItem,
  randomRegion,
  Screen,
  seeded,
  solid,
  writeItem,
} from './scenes.js';

const compositor = makeCompositor();

const square = (region, x, y, stamp = 0) => ({ region, matrix: [8, 0, 0, 8, x, y], stamp });

// Where a tile switches from front-to-back to back-to-front depends on its other items, and so does rounding.
test.each([
  ['normal blending', [Blend.Normal], 0],
  ['every blend', [Blend.Normal, Blend.Normal, Blend.Add, Blend.Multiply, Blend.Screen], 1],
])('repainting only the damage equals a full repaint, with %s', (_, blends, tolerance) => {
  for (let seed = 1; seed <= 12; seed++) {
    const random = seeded(seed);
    const list = makeList(random.int(100, 300), random.int(30, 100), tolerance ? 0xff405060 : 0);
    addRandomClips(random, list);
    const regions = Array.from({ length: 4 }, () => randomRegion(random));
    const newItem = () => randomItem(random, list, regions, blends);
    const items = Array.from({ length: random.int(0, 150) }, newItem);
    const anySlot = () => random.int(0, Math.max(0, items.length - 1));
    const changes = [
      () => items.splice(anySlot(), 1, newItem()),
      () => items.splice(anySlot(), 1, null),
      () => items.splice(anySlot(), 0, newItem()),
      () => items.splice(anySlot(), random.int(1, 5)),
      () => items.push(...Array.from({ length: random.int(1, 20) }, newItem)),
      () =>
        items.push(...items.splice(anySlot(), 1).map((item) => item && { ...item, stamp: item.stamp + 1 })),
      () => {
        const slot = anySlot();
        if (items[slot])
          items[slot] = { ...items[slot], matrix: items[slot].matrix.with(4, random(-20, 300)) };
      },
      () => {
        if (random() < 0.3) list.width += random.int(-3, 3);
        if (random() < 0.2) list.background ^= random.int(0, 0xffffff);
      },
    ];

    const screen = new Screen(compositor, list);
    let written = [];
    for (let frame = 0; frame < 40; frame++) {
      for (let i = random.int(0, 3); i > 0; i--) random.pick(...changes)();
      items.forEach((item, slot) => {
        if (item !== written[slot]) writeItem(list, slot, item);
      });
      list.count = items.length;
      written = [...items];
      screen.draw();

      const whole = new Screen(compositor, list);
      whole.draw();
      whole.surface.destroy();
      const differs = whole.pixels.findIndex((level, at) => Math.abs(level - screen.pixels[at]) > tolerance);
      expect(differs, `seed ${seed}, frame ${frame}`).toBe(-1);
    }
  }
});

test('scattered changes are presented apart, and items that only change slots not at all', () => {
  const region = solid(255, 0, 0, 255);
  const list = makeList(800, 600);
  const items = [square(region, 16, 16), square(region, 400, 304), square(region, 768, 16)];
  for (const item of items) addItem(list, item);
  const screen = new Screen(compositor, list);
  screen.draw();
  expect(screen.draw()).toEqual([]);

  for (const [slot, item] of [null, ...items].entries()) writeItem(list, slot, item);
  expect(screen.draw()).toEqual([]);

  writeItem(list, 1, square(region, 17, 16));
  writeItem(list, 3, null);
  expect(screen.draw()).toEqual([
    [16, 16, 16, 8],
    [768, 16, 8, 8],
  ]);
});

test('a repainted texture shows on every stage that uses it', () => {
  const texture = makeTexture(1, 1, () => [255, 0, 0, 255], true);
  const region = new Region(texture);
  const screens = [0, 1].map(() => new Screen(compositor, makeList(8, 8)));
  for (const color of [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]) {
    texture.source.data.set(color);
    texture.version++;
    for (const screen of screens) {
      writeItem(screen.list, 0, square(region, 0, 0, texture.version));
      screen.draw();
      expect(screen.at(4, 4)).toEqual(color);
    }
  }
});

test('a region that takes over a released id is drawn, though the item has the same words', () => {
  const screen = new Screen(compositor, makeList(8, 8));
  const red = solid(255, 0, 0, 255);
  addItem(screen.list, square(red, 0, 0));
  screen.draw();
  red.release();
  const green = solid(0, 255, 0, 255);
  expect(green.id).toBe(red.id);
  writeItem(screen.list, 0, square(green, 0, 0));
  screen.draw();
  expect(screen.at(4, 4)).toEqual([0, 255, 0, 255]);
});

test('released pictures, groups and surfaces give their memory back', () => {
  const own = makeCompositor();
  const texture = makeTexture(200, 200, () => [1, 2, 3, 255]);
  const cycle = () => {
    const [inner, list] = [makeList(200, 200), makeList(200, 200)];
    const regions = [new Region(texture), new Region(new Texture(inner, true))];
    addItem(inner, square(regions[0], 0, 0));
    addItem(list, square(regions[1], 0, 0));
    const screen = new Screen(own, list);
    screen.draw();
    screen.surface.destroy();
    for (const region of regions) region.release();
    // Takes the freed ids, so that the next cycle cannot free its pictures by overwriting them.
    for (const _ of regions) solid(0, 0, 0, 0);
    return own.kernel.memory.buffer.byteLength;
  };
  const settled = cycle();
  for (let i = 0; i < 50; i++) expect(cycle()).toBe(settled);
});
