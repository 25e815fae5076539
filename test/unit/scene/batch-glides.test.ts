import { expect, onTestFinished, test, vi } from 'vitest';
import { Column } from '../../../src/shared/props.js';
import { giveItems } from '../../../src/worker/features/batches/batch-items.js';
import { Node } from '../../../src/worker/scene/node.js';
import { seeded } from '../support/random.js';

test('each item glides at an even pace, until a write, a glide or a resize takes it over', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const items = giveItems(new Node());
    const still = (value) => ({ from: value, to: value, start: -1, ms: 1 });
    let now = 0;
    const xOf = ({ from, to, start, ms }) => from + (to - from) * Math.min(1, (now - start) / ms);
    let model = [];
    for (let step = 0; step < 40; step++) {
      const start = random.below(model.length + 1);
      const list = Float64Array.from({ length: random.below(model.length - start + 1) }, random);
      const ms = 1 + random.below(30);
      const action = random();
      if (action < 0.15) {
        model = Array.from({ length: random.below(12) }, (_, i) => model[i] ?? still(0));
        items.resize(model.length);
      } else if (action < 0.3) {
        model.splice(start, list.length, ...Array.from(list, still));
        items.set({ x: list }, start);
      } else if (action < 0.65) {
        const targets = action < 0.4 ? model.slice(start).map(() => step) : list;
        targets.forEach((to, i) => {
          model[start + i] = { from: xOf(model[start + i]), to, start: now, ms };
        });
        items.glide({ x: action < 0.4 ? step : list }, ms, start);
      } else {
        now += ms / 2;
        const busy = items.advance(ms / 2);
        expect(busy).toBe(model.some((glide) => glide.ms > now - glide.start));
      }
      model.forEach((glide, i) => {
        const x = items.columns[Column.X][i & items.masks[Column.X]];
        expect(x, `seed ${seed}, step ${step}`).toBeCloseTo(xOf(glide), 9);
      });
    }
  }
});

test('gliding item by item does no work for the glides that are under way', () => {
  const fill = vi.spyOn(Float64Array.prototype, 'fill');
  onTestFinished(() => fill.mockRestore());
  const items = giveItems(new Node());
  items.resize(500);
  for (let i = 0; i < 500; i++) items.glide({ x: Float64Array.of(i) }, 10, i);
  expect(fill.mock.calls.length).toBeLessThan(500);
  items.advance(5);
  expect(items.columns[Column.X][400]).toBe(200);
});
