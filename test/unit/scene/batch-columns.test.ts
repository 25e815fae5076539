import { expect, test } from 'vitest';
import { Column } from '../../../src/shared/props.js';
import { giveItems } from '../../../src/worker/features/batches/batch-items.js';
import { Node } from '../../../src/worker/scene/node.js';
import { seeded } from '../support/random.js';

test('a column holds what was last written, whichever precision each write came in', () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const items = giveItems(new Node());
    const [name, column] = random.pick([
      ['x', Column.X],
      ['rotation', Column.Rotation],
    ]);
    let model = [];
    let forNewItems = 0;
    for (let step = 0; step < 30; step++) {
      const start = random.pick([0, 0, random.below(model.length + 1)]);
      const length = random.pick([model.length - start, random.below(model.length - start + 1)]);
      const list = random.pick([Float32Array, Float32Array, Float64Array]).from({ length }, random);
      const action = random();
      if (action < 0.2) {
        model = Array.from({ length: random.below(9) }, (_, i) => model[i] ?? forNewItems);
        items.resize(model.length);
      } else if (action < 0.3) {
        model.fill(step, start);
        if (start === 0) forNewItems = step;
        items.set({ [name]: step }, start);
      } else if (action < 0.4) {
        model.splice(start, length, ...list);
        items.glide({ [name]: list }, 10, start);
        items.advance(10);
      } else {
        model.splice(start, length, ...list);
        items.set({ [name]: list }, start);
        list.fill(-1);
      }
      // Reading the doubles changes how the column is stored, so do it only now and then.
      const numbers = random() < 0.3 ? items.columns[column] : items.stored(column);
      expect(
        model.map((_, i) => numbers[i & items.masks[column]]),
        `seed ${seed}, step ${step}`,
      ).toEqual(model);
    }
  }
});
