import { expect, test } from 'vitest';
import { Region, Texture } from '../../../src/worker/assets/texture.js';
import { Blend, EntryKind, Item, SHAPE_MARGIN, ShapeWord } from '../../../src/worker/render/draw-list.js';
import {
  addItem,
  addRandomClips,
  makeCompositor,
  makeList,
  randomItem,
  randomRegion,
  Screen,
  seeded,
  solid,
  writeItem,
} from './scenes.js';

const compositor = makeCompositor();
const white = solid(255, 255, 255, 255);
const ALL_BLENDS = [Blend.Normal, Blend.Normal, Blend.Add, Blend.Multiply, Blend.Screen];

/** Lengths are pairs, in pixels. `angles` are those of the shape's two axes. */
function matrixOf({ centre, half, angles = [0, Math.PI / 2] }) {
  const [a, b, c, d] = angles.flatMap((angle, axis) => {
    const length = (2 * (half[axis] + SHAPE_MARGIN)) / Math.abs(Math.sin(angles[1] - angles[0]));
    return [length * Math.cos(angle), length * Math.sin(angle)];
  });
  return [a, b, c, d, centre[0] - (a + c) / 2, centre[1] - (b + d) / 2];
}

function writeShape(list, slot, shape) {
  const { half, radii = [0, 0], line = [0, 0], fill = 0, stroke = 0, overlap = stroke, blend, clip } = shape;
  writeItem(list, slot, { region: white, matrix: matrixOf(shape), color: fill, blend, clip });
  list.words[slot * Item.Words + Item.State] |= EntryKind.Shape;
  writeItem(list, slot + 1, { matrix: [...half, ...radii, ...line] });
  list.words[(slot + 1) * Item.Words + ShapeWord.Stroke] = stroke;
  list.words[(slot + 1) * Item.Words + ShapeWord.Overlap] = overlap;
}

function randomShape(random, list, blends) {
  const length = () => random.pick(random(0.05, 1), random(1, 20), random(20, 150), random(20, 150));
  const half = [length(), length()];
  const shortest = Math.min(...half);
  const [radius, width] = [
    random(0, shortest),
    random.pick(0, random(0, shortest), Math.min(2, shortest), shortest),
  ];
  const stretch = random.pick(1, 1, random(0.3, 1));
  const color = () => random.pick(0, random.int(0, 0xffffffff), random.int(0xff000000, 0xffffffff));
  const stroke = color();
  const angle = random.pick(0, random(0, 7));
  return {
    centre: [random(-20, list.width + 20), random(-20, list.height + 20)],
    half,
    radii: random.pick([0, 0], half, [radius, radius * stretch]),
    line: [width, width * stretch],
    angles: [angle, angle + random.pick(Math.PI / 2, -Math.PI / 2, random(0.5, 2.5))],
    fill: color(),
    stroke,
    overlap: random.pick(stroke, color()),
    blend: random.pick(...blends),
    clip: random.pick(0, 0, random.int(0, list.clips.length - 1)),
  };
}

function drawn(list) {
  const screen = new Screen(compositor, list);
  screen.draw();
  return screen;
}

test.each([
  ['normal blending', [Blend.Normal]],
  ['every blend', ALL_BLENDS],
])(
  'random shapes among images, under clips and with %s, are within 2 levels of exact',
  (_, blends) => {
    let compared = 0;
    for (let seed = 1; seed <= 25; seed++) {
      const random = seeded(seed);
      const list = makeList(random.int(1, 200), random.int(1, 70), random.pick(0, 0xff204060));
      const regions = [randomRegion(random)];
      addRandomClips(random, list);
      for (let i = random.int(1, 8); i > 0; i--) {
        writeShape(list, list.count, randomShape(random, list, blends));
        if (random() < 0.3) addItem(list, randomItem(random, list, regions, blends));
      }
      compared += drawn(list).expectReference(`seed ${seed}`);
    }
    expect(compared).toBeGreaterThan(50_000);
  },
  30_000,
);

test('random shapes and images under rounded clips, nested or not, are within 2 levels of exact', () => {
  let compared = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const random = seeded(seed);
    const list = makeList(random.int(60, 200), random.int(30, 70), random.pick(0, 0xff204060));
    const blends = random.pick([Blend.Normal], ALL_BLENDS);
    let turned = null;
    for (let depth = 0; depth < 2; depth++) {
      const shape = randomShape(random, list, blends);
      // Sides on whole pixels have a path of their own.
      if (seed % 2)
        Object.assign(shape, {
          angles: undefined,
          centre: shape.centre.map(Math.round),
          half: shape.half.map(Math.ceil),
        });
      const [a, b, c, d, x, y] = matrixOf(shape).map((value) => Math.round(value * 1e9) / 1e9);
      const [[halfWidth, halfHeight], [radiusX, radiusY]] = [shape.half, shape.radii];
      turned = { a, b, c, d, x, y, rounding: { halfWidth, halfHeight, radiusX, radiusY }, parent: turned };
      list.clips.push({ left: 0, top: 0, right: list.width, bottom: list.height, turned });
    }
    const regions = [randomRegion(random), randomRegion(random)];
    addItem(list, { region: white, matrix: [200, 0, 0, 70, 0, 0], clip: random.int(1, 2) });
    for (let i = 0; i < 4; i++) {
      writeShape(list, list.count, { ...randomShape(random, list, blends), clip: random.int(0, 2) });
      addItem(list, { ...randomItem(random, list, regions, blends), clip: random.int(1, 2) });
    }
    compared += drawn(list).expectReference(`seed ${seed}`);
  }
  expect(compared).toBeGreaterThan(150_000);
}, 60_000);

test('thin bars at any angle, dense enough to hide one another, are within 2 levels of exact', () => {
  let compared = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const random = seeded(seed);
    const list = makeList(random.int(100, 200), random.int(30, 70), random.pick(0, 0xff204060));
    addRandomClips(random, list);
    for (let i = 0; i < 40; i++) {
      const shape = randomShape(random, list, [Blend.Normal]);
      const angle = random.pick(0, Math.PI / 2, random(0, 7), random(0, 7));
      writeShape(list, list.count, {
        ...shape,
        half: [shape.half[0], random(0.05, 3)],
        angles: [angle, angle + random.pick(Math.PI / 2, -Math.PI / 2, random(0.5, 2.5))],
        radii: [0, 0],
        line: [0, 0],
      });
    }
    compared += drawn(list).expectReference(`seed ${seed}`);
  }
  expect(compared).toBeGreaterThan(50_000);
}, 60_000);

test('a ring has the area that geometry gives it, and a clear middle', () => {
  const list = makeList(300, 300);
  writeShape(list, 0, {
    centre: [150.3, 149.6],
    half: [140, 140],
    radii: [140, 140],
    line: [30, 30],
    stroke: 0xff0000ff,
  });
  const screen = drawn(list);
  const ink = screen.pixels.reduce((sum, level, at) => sum + (at % 4 === 3 ? level / 255 : 0), 0);
  expect(Math.abs(ink - Math.PI * (140 ** 2 - 110 ** 2))).toBeLessThan(5);
  expect(screen.at(150, 150)).toEqual([0, 0, 0, 0]);
  expect(screen.at(25, 150)).toEqual([0, 0, 255, 255]);
});

test('the corner of a shape far larger than the stage is placed exactly', () => {
  const list = makeList(140, 40);
  const sizes = { half: [9000, 6000], radii: [2000, 2000], line: [25, 25] };
  writeShape(list, 0, { centre: [-8330, -5390], ...sizes, fill: 0xffff0000, stroke: 0xff0000ff });
  const screen = drawn(list);
  expect(screen.expectReference('huge')).toBe(140 * 40);
  expect([10, 70, 130].map((x) => screen.at(x, 20))).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
  ]);
});

test('shapes are drawn inside a group', () => {
  const random = seeded(3);
  const [inner, list] = [makeList(70, 45), makeList(90, 60, 0xff336699)];
  for (let i = 0; i < 6; i++) writeShape(inner, inner.count, randomShape(random, inner, ALL_BLENDS));
  addItem(list, { region: new Region(new Texture(inner, true)), matrix: [70, 0, 0, 45, 5, 6] });
  const screen = drawn(list);
  expect(screen.expectReference('group')).toBe(90 * 60);
  expect(new Set(screen.pixels).size).toBeGreaterThan(50);
});

test('a change to any word of the second slot is repainted, and no change is not', () => {
  const list = makeList(60, 40);
  let shape = {
    centre: [30, 20],
    half: [25, 15],
    radii: [8, 8],
    line: [4, 4],
    stroke: 0x800000ff,
    overlap: 0xff00ff00,
  };
  writeShape(list, 0, shape);
  const screen = drawn(list);
  for (const change of [
    { radii: [12, 8] },
    { radii: [12, 12] },
    { line: [7, 4] },
    { line: [7, 7] },
    { stroke: 0xffff0000 },
    { overlap: 0 },
  ]) {
    shape = { ...shape, ...change };
    writeShape(list, 0, shape);
    expect(screen.draw()).not.toEqual([]);
    screen.expectReference(JSON.stringify(change));
    writeShape(list, 0, shape);
    expect(screen.draw()).toEqual([]);
  }
  writeItem(list, 0, null);
  screen.draw();
  expect(new Set(screen.pixels)).toEqual(new Set([0]));
});

test('no shape paints any colour but its own, whatever its lengths', () => {
  const random = seeded(11);
  const length = () => random.pick(0, 1e-45, 1e-20, 1e-4, 0.5, 33, 1e7, 1e17, random(0, 200));
  const pair = (most = [1e17, 1e17]) => most.map((limit) => Math.min(limit, length()));
  const list = makeList(141, 43);
  const screen = new Screen(compositor, list);
  let painted = 0;
  for (let round = 0; round < 1000; round++) {
    const [half, angle] = [pair(), random.pick(0, random(0, 7))];
    const angles = [angle, angle + random.pick(Math.PI / 2, 1e-4)];
    const shape = { centre: [70.5, 20.5], half, radii: pair(half), line: pair(half), angles };
    writeShape(list, 0, { ...shape, fill: 0xffff0000, stroke: 0xffff0000 });
    screen.draw();
    const colors = new Uint32Array(screen.pixels.buffer);
    expect(
      colors.find((color) => color && (color & 0xffffff) !== 0xff),
      JSON.stringify(shape),
    ).toBeUndefined();
    if (colors.some(Boolean)) painted++;
  }
  expect(painted).toBeGreaterThan(200);
});
