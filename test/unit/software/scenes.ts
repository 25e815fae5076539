// Draw lists built by hand, and a stand-in for the canvas.
import { expect } from 'vitest';
import { Region, Texture } from '../../../src/worker/assets/texture.js';
import { features } from '../../../src/worker/registry/registry.js';
import { DrawList, EntryKind, Item, State } from '../../../src/worker/render/draw-list.js';
import { Compositor } from '../../../src/worker/render/software/compositor.js';
import { softwareFeature } from '../../../src/worker/render/software/feature.js';
import { compileKernel } from '../../../src/worker/render/software/kernel.js';
import { Surface } from '../../../src/worker/render/software/surface.js';
import { paintReference, premultiplied } from './reference.js';

export function seeded(seed) {
  let state = seed;
  const random = (from = 0, to = 1) => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return from + (((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * (to - from);
  };
  random.int = (from, to) => Math.floor(random(from, to + 1));
  random.pick = (...choices) => choices[random.int(0, choices.length - 1)];
  return random;
}

export function makeTexture(width, height, colorAt, repaints = false) {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let i = 0; i < width * height; i++) data.set(colorAt(i % width, Math.floor(i / width)), i * 4);
  return new Texture({ width, height, data }, repaints);
}

export function solid(...color) {
  return new Region(makeTexture(4, 4, () => color));
}

export function makeList(width, height, background = 0) {
  return Object.assign(new DrawList(), { width, height, background });
}

/** `item` is null for a blank. One whose texture is made of a list is a layer. */
export function writeItem(list, slot, item) {
  const { matrix = [], region, color = 0xffffffff, blend = 0, nearest, clip = 0, stamp = 0 } = item ?? {};
  const state = blend | (nearest ? State.Nearest : 0) | (clip << State.ClipShift);
  list.reserve(slot + 1);
  list.floats.set(matrix, slot * Item.Words);
  list.words.set([region?.id ?? 0, color, state, stamp], slot * Item.Words + Item.Region);
  const inner = region?.texture.source;
  if (inner instanceof DrawList)
    list.attach(slot, { kind: EntryKind.Layer, list: inner, texture: region.texture });
  list.blends |= 1 << blend;
  list.count = Math.max(list.count, slot + 1);
  list.touch(slot, slot + 1);
}

export function addItem(list, item) {
  writeItem(list, list.count, item);
}

features.add([], softwareFeature);
const kernel = await compileKernel();

export function makeCompositor() {
  return new Compositor(kernel, ({ texture: { source }, x, y, width, height }) => {
    const rgba = new Uint8ClampedArray(width * height * 4);
    for (let row = 0; row < height; row++) {
      const from = ((y + row) * source.width + x) * 4;
      rgba.set(source.data.subarray(from, from + width * 4), row * width * 4);
    }
    return rgba;
  });
}

/** Like a canvas, it holds only what was presented to it. */
export class Screen {
  pixels = new Uint8Array(0);

  constructor(compositor, list) {
    Object.assign(this, { compositor, list, surface: new Surface(compositor.kernel, list, true) });
  }

  /** Returns the rectangles that were presented. */
  draw() {
    const { compositor, list, surface } = this;
    const bytes = list.width * list.height * 4;
    if (this.pixels.length !== bytes) this.pixels = new Uint8Array(bytes);
    const presented = [];
    compositor.draw(surface, (bandTop, x, y, width, height) => {
      presented.push([x, bandTop + y, width, height]);
      for (let row = y; row < y + height; row++) {
        const from = surface.pixels + (row * surface.stride + x) * 4;
        const span = new Uint8Array(
          compositor.kernel.memory.buffer,
          from,
          Math.min(width, list.width - x) * 4,
        );
        this.pixels.set(span, ((bandTop + row) * list.width + x) * 4);
      }
    });
    return presented;
  }

  at(x, y) {
    const from = (y * this.list.width + x) * 4;
    return [...this.pixels.subarray(from, from + 4)];
  }

  /** Compares premultiplied levels, since the colour of a nearly clear pixel does not show. */
  expectReference(label, tolerance = 2) {
    let worst = { error: 0 };
    let compared = 0;
    paintReference(this.list).forEach((exact, index) => {
      if (exact.some(Number.isNaN)) return;
      compared++;
      const actual = premultiplied(this.pixels.subarray(index * 4, index * 4 + 4));
      const error = 255 * Math.max(...exact.map((value, channel) => Math.abs(value - actual[channel])));
      if (error > worst.error) worst = { error, index, exact, actual };
    });
    expect(worst.error, `${label}: ${JSON.stringify(worst)}`).toBeLessThanOrEqual(tolerance);
    return compared;
  }
}

/** A part of a sheet of noise, whose other texels would show if they bled in. */
export function randomRegion(random) {
  if (random() < 0.15) return new Region(makeTexture(1, 1, () => [255, 255, 255, 255]));
  const width = random.int(1, 40);
  const height = random.int(1, 40);
  const alphaAt = random.pick(
    () => 255,
    () => random.int(0, 255),
    (x, y) => (Math.hypot((2 * x) / width - 1, (2 * y) / height - 1) < 0.8 ? 255 : 0),
    () => (random() < 0.02 ? 255 : 0),
  );
  const level = () => random.int(0, 255);
  const texture = makeTexture(width + 3, height + 2, (x, y) => [level(), level(), level(), alphaAt(x, y)]);
  return new Region(texture, 2, 1, width, height);
}

/** One of the kinds of transform that have a path of their own, or any other. */
export function randomMatrix(random, list, region) {
  const { width, height } = region.width * region.height > 1 ? region : { width: 30, height: 20 };
  const x = random(-30, list.width);
  const y = random(-30, list.height);
  const scale = () => random.pick(1, 1, -1) * random.pick(random(0.5, 1.5), random(1, 6), 2, 1);
  const [across, down] = [width * scale(), height * scale()];
  const angle = random.pick(random(0, 7), (random.int(0, 3) * Math.PI) / 2);
  const skewed = angle + random.pick(0, random(-1, 1));
  return random.pick(
    [width, 0, 0, height, Math.round(x), Math.round(y)],
    [width, 0, 0, height, x, y],
    [across, 0, 0, down, x, y],
    [
      across * Math.cos(angle),
      across * Math.sin(angle),
      -down * Math.sin(skewed),
      down * Math.cos(skewed),
      x,
      y,
    ],
  );
}

export function addRandomClips(random, list) {
  const turn = (parent) => {
    const [a, b, c, d, x, y] = randomMatrix(random, list, { width: 90, height: 70 });
    return { a, b, c, d, x, y, parent };
  };
  for (const turned of [null, turn(null), turn(turn(null))]) {
    const [left, top] = [random.int(-5, list.width / 2), random.int(-5, list.height / 2)];
    const [right, bottom] = [left + random.int(0, list.width), top + random.int(0, list.height)];
    list.clips.push({ left, top, right, bottom, turned });
  }
}

export function randomItem(random, list, regions, blends) {
  const region = random.pick(...regions);
  return {
    region,
    matrix: randomMatrix(random, list, region),
    color: random.pick(
      0xffffffff,
      0xffffffff,
      0x80ffffff,
      random.int(0, 0xffffffff),
      random.int(0xff000000, 0xffffffff),
    ),
    blend: random.pick(...blends),
    nearest: random() < 0.2,
    clip: random.pick(0, 0, random.int(0, list.clips.length - 1)),
    stamp: random.int(0, 2 ** 30),
  };
}
