import { expect, test, vi } from 'vitest';
import { Region, RenderTarget, releaseWatchers, Texture } from '../../../src/worker/assets/texture.js';
import { DrawList, EntryKind, Item, State } from '../../../src/worker/render/draw-list.js';
import { GL } from '../../../src/worker/render/webgl2/constants.js';
import { DrawCalls } from '../../../src/worker/render/webgl2/draw-calls.js';
import { Textures } from '../../../src/worker/render/webgl2/textures.js';
import { seeded } from '../support/random.js';

const CLIPPED = 1 << State.ClipShift;
const newRegion = () => new Region(new Texture(new RenderTarget()));

/** A list and its division, for a context that can sample `perCall` images. */
function setUp(perCall) {
  const getParameter = (name) => (name === GL.MAX_TEXTURE_IMAGE_UNITS ? perCall + 1 : 4096);
  const textures = new Textures(new Proxy({ getParameter }, { get: (gl, name) => gl[name] ?? (() => {}) }));
  releaseWatchers.clear();
  releaseWatchers.add(textures);
  const createDrawer = () => ({ update() {}, destroy() {} });
  const handlers = { of: (kind) => (kind === EntryKind.Copies ? { createDrawer } : {}) };
  const division = new DrawCalls(textures, handlers);
  const list = new DrawList();
  return {
    textures,
    list,
    write(slot, region, state = 0) {
      list.reserve(slot + 1);
      list.words[slot * Item.Words + Item.Region] = region?.id ?? 0;
      list.words[slot * Item.Words + Item.State] = state;
      list.touch(Math.min(slot, list.count), slot + 1);
      list.count = Math.max(list.count, slot + 1);
    },
    divide() {
      division.update(list);
      list.markDrawn();
      return division.calls.slice(0, division.callCount);
    },
  };
}

/** What is wrong with the calls, judged from the list alone. */
function faultsOf(calls, { words, count }, textures) {
  const faults = calls
    .filter(({ start, end }, i) => start >= end || end > (calls[i + 1]?.start ?? count))
    .map(({ start }) => `the call from ${start} is out of order`);
  for (let slot = 0; slot < count; slot++) {
    const region = words[slot * Item.Words + Item.Region];
    const state = words[slot * Item.Words + Item.State];
    const kind = region ? state & State.KindMask : EntryKind.Quad;
    const call = calls.find(({ start, end }) => start <= slot && slot < end);
    const fault = (what) => faults.push(`slot ${slot} has ${what}`);
    if (Boolean(call?.drawer) !== (kind === EntryKind.Copies)) fault('the wrong drawer');
    if (!region) continue;
    if (call?.blend !== (state & State.BlendMask)) fault('no call with its blend');
    else if (!call.general && (kind === EntryKind.Shape || state & (CLIPPED | State.Nearest)))
      fault('a lean call');
    else if (
      kind !== EntryKind.Shape &&
      !call.textures.ids.subarray(0, call.textures.size).includes(textures.idByRegion[region])
    )
      fault('no texture');
  }
  return faults;
}

test('after any changes, every item is in one call that can draw it', () => {
  const states = [1, 2, State.Nearest, CLIPPED, EntryKind.Shape, EntryKind.Layer, EntryKind.Copies];
  for (let seed = 0; seed < 30; seed++) {
    const random = seeded(seed);
    const { textures, list, write, divide } = setUp(random.pick([1, 3, 15]));
    const regions = Array.from({ length: random.pick([1, 4, 20]) }, newRegion);
    const rarity = random.pick([0.003, 0.03, 0.3]);
    const scribble = (slot) =>
      write(slot, random() < 0.3 ? null : random.pick(regions), random() < rarity ? random.pick(states) : 0);
    for (let slot = 0; slot < 700; slot++) scribble(slot);
    for (let round = 0; round < 60; round++) {
      const action = random();
      if (action < 0.15) list.count -= random.below(6);
      else if (action < 0.3) for (let more = random.below(6); more > 0; more--) scribble(list.count);
      else if (action < 0.4) {
        const [gone] = regions.splice(random.below(regions.length), 1, newRegion());
        for (let slot = 0; slot < list.count; slot++)
          if (list.words[slot * Item.Words + Item.Region] === gone.id) scribble(slot);
        gone.release();
      } else for (let times = random.below(4); times > 0; times--) scribble(random.below(list.count));
      expect(faultsOf(divide(), list, textures), `seed ${seed}, round ${round}`).toEqual([]);
    }
  }
});

test('a long run of plain sprites keeps the lean shader, and a short one joins its neighbours', () => {
  const { write, divide } = setUp(15);
  const region = newRegion();
  for (let slot = 0; slot < 1000; slot++) write(slot, region, [0, 600, 700].includes(slot) ? CLIPPED : 0);
  expect(divide().map(({ start, end, general }) => [start, end, general])).toEqual([
    [0, 1, true],
    [1, 600, false],
    [600, 701, true],
    [701, 1000, false],
  ]);
});

test('replacing a texture, hiding a sprite or adding one leaves the other calls alone', () => {
  const { textures, list, write, divide } = setUp(4);
  const regions = Array.from({ length: 402 }, newRegion);
  list.reserve(500);
  for (const [slot, region] of regions.entries()) write(slot, region);
  const adds = divide().map((call) => vi.spyOn(call.textures, 'add'));
  // Admitted first, so that it does not get the id of the one that it replaces.
  const replacement = newRegion();
  textures.admit(replacement.id);
  write(41, replacement);
  regions[41].release();
  write(200, null);
  write(402, regions[0]);
  expect(divide()).toHaveLength(101);
  expect(adds.flatMap((add, call) => (add.mock.calls.length ? [call] : []))).toEqual([10, 100]);
});

test('a call goes back to the lean shader some time after its last shape', () => {
  const { write, divide } = setUp(15);
  const region = newRegion();
  for (let slot = 0; slot < 160; slot++) write(slot, region, slot === 80 ? EntryKind.Shape : 0);
  expect(divide()[0].general).toBe(true);
  for (let slot = 80; slot < 100; slot++) write(slot, null);
  expect(divide()[0].general).toBe(false);
});

test("a call keeps a released texture's place when a later slot's new texture takes its id", () => {
  const { textures, list, write, divide } = setUp(3);
  const [kept, gone, other] = [newRegion(), newRegion(), newRegion()];
  for (let slot = 0; slot < 100; slot++) write(slot, slot === 50 ? gone : kept);
  write(100, other, 1);
  divide();
  gone.release();
  write(10, other);
  write(50, newRegion());
  expect(faultsOf(divide(), list, textures)).toEqual([]);
});
