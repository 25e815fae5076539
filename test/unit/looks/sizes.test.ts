import { expect, test } from 'vitest';
import { createScene } from '../../../src/worker/api/headless.js';
import { lookOf } from '../../../src/worker/scene/look.js';
import { nodeOf } from '../../../src/worker/scene/script.js';

const hits = (sprite, x, y) => lookOf(nodeOf(sprite)).hit(x, y) >= 0;

test('a path is as large as its bounds and stroke, with its origin at the position', () => {
  const sprite = createScene().add({ shape: 'M-10 20 h40 v10 z', fill: 0 });
  expect(sprite.get()).toMatchObject({ width: 40, height: 10, anchorX: 0.25, anchorY: -2 });
  sprite.set({ stroke: 0, strokeWidth: 10 });
  expect(sprite.get()).toMatchObject({ width: 50, height: 20, anchorX: 0.3, anchorY: -0.75 });
});

test("a curve's bounds are its own, not its control points'", () => {
  const stage = createScene();
  expect(stage.add({ shape: 'M0 0 Q50 100 100 0' }).height).toBeCloseTo(50, 1);
  expect(stage.add({ shape: 'M0 0 a30 30 0 1 0 60 0' }).height).toBeCloseTo(30, 1);
});

test.each(['M0 0 L1', 'M0 0 X1 1'])('the shape %j is raised once, and the last good one stays', (shape) => {
  const stage = createScene();
  const sprite = stage.add({ shape: 'M0 0 H8 V8' });
  expect(sprite.width).toBe(8);
  expect(sprite.set({ shape }).width).toBe(8);
  expect(() => stage.step(1)).toThrow(expect.objectContaining({ code: 'invalid-value' }));
  expect(sprite.set({ fill: 1 }).width).toBe(8);
  stage.step(1);
});

test('an ellipse and a round corner are hit by their shape, unless hitArea says bounds', () => {
  const sprite = createScene().add({ shape: 'ellipse', width: 100, height: 50, anchorX: 0.5, anchorY: 0.5 });
  expect([hits(sprite, 35, 17), hits(sprite, 36, 18), hits(sprite, -49, 0)]).toEqual([true, false, true]);
  sprite.set({ shape: 'rect', cornerRadius: 10 });
  expect([hits(sprite, 47, 22), hits(sprite, 47.2, 22.2), hits(sprite, 0, 24.9)]).toEqual([
    true,
    false,
    true,
  ]);
  sprite.set({ hitArea: 'bounds' });
  expect([hits(sprite, 49, 24), hits(sprite, 51, 0)]).toEqual([true, false]);
});

test('text has a plausible size with no canvas, and a limit on its length', () => {
  const stage = createScene();
  const sprite = stage.add({ text: 'abcd\r\nab', font: '20px serif', lineHeight: 1.5 });
  expect(sprite.get()).toMatchObject({ width: 40, height: 60 });
  expect(sprite.set({ wrapWidth: 25 }).get()).toMatchObject({ width: 25, height: 90 });
  sprite.set({ text: 'a'.repeat(100_001) }).get();
  expect(() => stage.step(1)).toThrow(expect.objectContaining({ code: 'limit-exceeded' }));
});

test('a shape that is neither a name nor a path throws at the call', () => {
  expect(() => createScene().add({ shape: 'circle' })).toThrow('"rect" or "ellipse" or SVG path data');
});
