import { expect, test } from 'vitest';
import { regions } from '../../../src/worker/assets/texture';
import '../../../src/worker/entries/filters';
import { tween } from '../../../src/worker/index';
import { blankFrame, openSession } from '../support/session';

const frames = [blankFrame(8, 8), blankFrame(16, 4)];
const liveRegions = () => regions.filter(Boolean).length;

/** `draw()` ticks, and gives the results that a renderer would have to work out for that picture. */
function open() {
  const versions = new WeakMap();
  let fresh = [];
  const { session, stage } = openSession({
    draw(list) {
      for (const [slot, entry] of list.entries) {
        const { result } = entry;
        if (!list.holds(slot, entry) || versions.get(result) === result.texture.version) continue;
        versions.set(result, result.texture.version);
        fresh.push(result);
      }
      list.markDrawn();
    },
  });
  function draw() {
    fresh = [];
    session.loop.tick(16);
    session.display.draw();
    return fresh;
  }
  return { stage, draw };
}

test('a group is filtered again for a change inside, and not for a move, a turn, a tint or a fade', () => {
  const { stage, draw } = open();
  const group = stage.add({ filter: 'blur(2px)', x: 50, y: 50 });
  const child = group.add({ image: frames[0] });
  expect(draw()).toHaveLength(1);
  group.set({ x: 120.5, rotation: 1, tint: 0xff0000, alpha: 0.5, filter: 'blur(2px)' });
  expect(draw()).toHaveLength(0);
  child.x = 3;
  expect(draw()).toHaveLength(1);
  group.set({ filter: 'blur(3px)' });
  expect(draw()).toHaveLength(1);
});

test('only what shows is filtered', () => {
  const { stage, draw } = open();
  const group = stage.add({ filter: 'outline(1px)' });
  const child = group.add({ image: frames[0], width: 3000, height: 3000 });
  expect(draw()[0].plan.output.area).toBeLessThan(300 * 300);
  child.x = 1;
  expect(draw()[0].plan.output.area).toBeLessThan(230 * 230);
  const before = liveRegions();
  group.x = 500;
  child.x = 2;
  expect(draw()).toHaveLength(0);
  expect(liveRegions()).toBe(before - 2);
});

test('equal filters on equal frames are worked out once, and go with their last sprite', () => {
  const { stage, draw } = open();
  const before = liveRegions();
  const spellings = ['drop-shadow(0 0 4px #f00)', 'DROP-SHADOW(#ff0000 0px 0px 3pt)'];
  const sprites = Array.from({ length: 100 }, (_, i) =>
    stage.add({ image: frames[i % 2], x: i, y: 50, rotation: i, filter: spellings[+(i > 50)] }),
  );
  expect(draw()).toHaveLength(2);
  for (const sprite of sprites) sprite.y++;
  expect(draw()).toHaveLength(0);
  for (const sprite of sprites) sprite.destroy();
  draw();
  expect(liveRegions()).toBe(before);
});

test('a recoloured frame serves at any size', () => {
  const { stage, draw } = open();
  for (let i = 1; i < 9; i++)
    stage.add({ image: frames[0], scaleX: i, flipY: i > 4, filter: 'sepia(1) invert(1)' });
  expect(draw().map(({ plan }) => plan.output.area)).toEqual([64]);
});

test("an animation's frames are filtered once each", () => {
  const { stage, draw } = open();
  const sprite = stage.add({ filter: 'outline(2px)' });
  const counts = [0, 1, 0, 1].map((index) => {
    sprite.set({ image: frames[index] });
    return draw().length;
  });
  expect(counts).toEqual([1, 1, 0, 0]);
});

test('a tween keeps its textures, and leaves none when the filter has gone', () => {
  const { stage, draw } = open();
  const before = liveRegions();
  const sprite = stage.add({ image: frames[1], filter: 'hue-rotate(1deg)' });
  const [result] = draw();
  sprite.run(tween({ filter: 'hue-rotate(161deg)' }, 160, 'linear'));
  for (let tick = 0; tick < 5; tick++) expect(draw()[0]).toBe(result);
  expect(sprite.get().filter).toBe('hue-rotate(81deg)');
  sprite.set({ filter: 'none' });
  draw();
  expect(liveRegions()).toBe(before);
});
