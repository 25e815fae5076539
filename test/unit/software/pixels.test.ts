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
const ALL_BLENDS = [Blend.Normal, Blend.Normal, Blend.Add, Blend.Multiply, Blend.Screen];

function drawn(list) {
  const screen = new Screen(compositor, list);
  screen.draw();
  return screen;
}

test.each([
  ['normal blending', [Blend.Normal]],
  ['every blend', ALL_BLENDS],
])('random scenes with %s are within 2 levels of exact', (_, blends) => {
  let compared = 0;
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed);
    const background = random.pick(0, 0xff204060, random.int(0, 0xffffffff));
    const list = makeList(random.int(1, 200), random.int(1, 80), background);
    const regions = Array.from({ length: 4 }, () => randomRegion(random));
    addRandomClips(random, list);
    for (let i = random.int(1, 40); i > 0; i--) addItem(list, randomItem(random, list, regions, blends));
    compared += drawn(list).expectReference(`seed ${seed}`);
  }
  expect(compared).toBeGreaterThan(80_000);
});

test.each([1, 3, 20, 128])('300 layers of alpha %i gather no error', (alpha) => {
  const random = seeded(alpha);
  for (const background of [0, 0xffffffff]) {
    const list = makeList(8, 2, background);
    const region = solid(255, 255, 255, 255);
    for (let i = 0; i < 300; i++) {
      addItem(list, { region, matrix: [8, 0, 0, 2, 0, 0], color: (alpha << 24) | random.int(0, 0xffffff) });
    }
    expect(drawn(list).expectReference('stack', 1)).toBe(16);
  }
});

test('an opaque picture on whole pixels is copied exactly', () => {
  const texture = makeTexture(256, 3, (x, y) => [x, 255 - x, (x * 7 + y) % 256, 255]);
  const list = makeList(256, 3, 0xff808080);
  addItem(list, { region: new Region(texture), matrix: [256, 0, 0, 3, 0, 0] });
  expect([...drawn(list).pixels]).toEqual([...texture.source.data]);
});

test('a soft edge on a clear stage keeps its colour', () => {
  const region = new Region(makeTexture(2, 1, (x) => (x ? [0, 0, 0, 0] : [255, 200, 40, 255])));
  const list = makeList(40, 1);
  addItem(list, { region, matrix: [32, 0, 0, 1, 0, 0] });
  const screen = drawn(list);
  expect(screen.at(20, 0)).toEqual([255, 200, 40, 56]);
  expect(screen.at(23, 0)).toEqual([255, 200, 40, 8]);
  expect(screen.at(24, 0)).toEqual([0, 0, 0, 0]);
});

test('quads that meet on pixel centres leave no gap and no overlap', () => {
  const region = solid(255, 255, 255, 255);
  for (const [a, b, c, d] of [
    [4, 0, 0, 4],
    [-6, 0, 0, 3],
    [3, 3, -3, 3],
    [0, 5, -5, 0],
    [5, 0, 2, 4],
  ]) {
    const list = makeList(20, 20, 0xff000000);
    for (let i = -12; i < 12; i++) {
      for (let j = -12; j < 12; j++) {
        const matrix = [a, b, c, d, 0.5 + i * a + j * c, 0.5 + i * b + j * d];
        addItem(list, { region, matrix, color: 0x80ffffff });
      }
    }
    expect(new Set(drawn(list).pixels), `${[a, b, c, d]}`).toEqual(new Set([128, 255]));
  }
});

test('nearest sampling makes every texel equally wide, even when centres fall between texels', () => {
  const region = new Region(makeTexture(90, 1, (x) => [x, 0, 0, 255]));
  const list = makeList(270, 1);
  addItem(list, { region, matrix: [270, 0, 0, 1, 0.5, 0], nearest: true });
  const screen = drawn(list);
  for (let x = 0; x < 270; x++) expect(screen.at(x, 0)[0]).toBe(Math.floor(x / 3));
});

test('a picture magnified far past the stage is still placed exactly', () => {
  const region = new Region(makeTexture(2, 2, (x, y) => [x * 255, y * 255, 0, 255]));
  for (const matrix of [
    [60_000, 0, 0, 60_000, -59_900.25, 10.25],
    [30_000, 30_000, -30_000, 30_000, 70.25, -59_970],
  ]) {
    const list = makeList(140, 40);
    addItem(list, { region, matrix });
    expect(drawn(list).expectReference('huge')).toBe(140 * 40);
  }
});

test('nested groups are flattened, and follow changes inside them', () => {
  for (let seed = 1; seed <= 5; seed++) {
    const random = seeded(seed);
    const regions = [randomRegion(random), randomRegion(random)];
    const [inner, outer, list] = [makeList(37, 30), makeList(70, 45), makeList(90, 60, 0xff336699)];
    const [innerGroup, outerGroup] = [inner, outer].map((source) => new Region(new Texture(source, true)));
    const screen = new Screen(compositor, list);
    for (let stamp = 0; stamp < 3; stamp++) {
      for (let slot = stamp; slot < 4; slot++) {
        writeItem(inner, slot, randomItem(random, inner, regions, ALL_BLENDS));
      }
      writeItem(outer, 0, { region: innerGroup, matrix: [37, 9, -8, 30, 20.3, 2.1], stamp });
      writeItem(list, 0, { region: outerGroup, matrix: [70, 0, 0, 45, 5, 6], color: 0xc0ffffff, stamp });
      innerGroup.texture.version++;
      outerGroup.texture.version++;
      screen.draw();
      expect(screen.expectReference(`seed ${seed}`)).toBeGreaterThan(5000);
      expect([inner.rangeCount, outer.rangeCount, list.rangeCount]).toEqual([0, 0, 0]);
    }
  }
});

test('no transform reads or writes outside its buffers', () => {
  const random = seeded(7);
  const size = () =>
    random.pick(0, 1e-45, 1e-20, 1e-4, 0.5, 1, 33, 4096, 1e7, 2 ** 31, 1e20, 3e38, random(0, 200));
  const wild = () => size() * random.pick(1, -1);
  // Every texel is grey, and all else in this memory is not: a stray read would show as a colour.
  const own = makeCompositor();
  const guards = [];
  const addGuard = () => {
    const address = own.kernel.allocate(4096);
    new Uint32Array(own.kernel.memory.buffer, address, 1024).fill(0xff0000ff);
    guards.push(address);
  };
  const list = makeList(141, 43);
  const screen = new Screen(own, list);
  const regions = [1, 2, 33].map((side) => new Region(makeTexture(side, side, () => [90, 90, 90, 255])));
  for (const region of regions) {
    addGuard();
    writeItem(list, 0, { region, matrix: [1, 0, 0, 1, 0, 0] });
    screen.draw();
  }
  addGuard();

  let painted = 0;
  for (let stamp = 0; stamp < 6000; stamp++) {
    const region = random.pick(...regions);
    const [a, b, c, d] = Array.from({ length: 4 }, wild);
    const sides = random.pick(
      [a, b, c, d],
      [a, 0, 0, d],
      [a, b, a, b],
      [a, b, a * (1 + 1e-7), b],
      [region.width, 0, 0, region.height],
    );
    const centred = [70.5 - sides[0] / 2 - sides[2] / 2, 20.5 - sides[1] / 2 - sides[3] / 2];
    const matrix = [...sides, ...random.pick([wild(), wild()], centred, [70.5, 20.5])];
    const turned = { a: wild(), b: wild(), c: wild(), d: wild(), x: wild(), y: wild(), parent: null };
    list.clips[1] = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9, turned };
    const [blend, clip] = [random.pick(...ALL_BLENDS), random.pick(0, 0, 1)];
    writeItem(list, 0, { region, matrix, blend, clip, nearest: random() < 0.3, stamp });
    screen.draw();
    const colors = new Uint32Array(screen.pixels.buffer);
    expect(
      colors.find((color) => color && color !== 0xff5a5a5a),
      `${matrix}`,
    ).toBeUndefined();
    if (colors.some(Boolean)) painted++;
  }
  expect(painted).toBeGreaterThan(1000);
  for (const address of guards) {
    expect(new Set(new Uint32Array(own.kernel.memory.buffer, address, 1024))).toEqual(new Set([0xff0000ff]));
  }
});

test('sprites with an opaque core are within 2 levels of exact, moved, enlarged or turned', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const [width, height, power] = [random.int(24, 60), random.int(24, 60), random.pick(1, 2, 8)];
    const [holeX, holeY] = [random.int(0, width * 2), random.int(0, height)];
    const texture = makeTexture(width, height, (x, y) => {
      const distance =
        Math.abs((2 * x + 1) / width - 1) ** power + Math.abs((2 * y + 1) / height - 1) ** power;
      const isOpaque = distance < 0.9 && (x !== holeX || y !== holeY);
      return [random.int(0, 255), random.int(0, 255), random.int(0, 255), isOpaque ? 255 : 0];
    });
    const region = new Region(texture);
    const list = makeList(140, 50, 0xffffffff);
    for (let i = 0; i < 2; i++) {
      const scale = random.pick(1, 1.5, -1.5, 2, 3);
      const angle = random.pick(0, 0, random(0, 7));
      const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
      const [a, b, c, d] = [cos * width, sin * width, -sin * height, cos * height];
      const matrix = [a, b, c, d, random(20, 130) - (a + c) / 2, random(0, 50) - (b + d) / 2];
      addItem(list, { region, matrix, nearest: random() < 0.2 });
    }
    expect(drawn(list).expectReference(`seed ${seed}`)).toBeGreaterThan(6000);
  }
});
