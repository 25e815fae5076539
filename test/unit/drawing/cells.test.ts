import { expect, test } from 'vitest';
import { Cells } from '../../../src/worker/features/maps/model/cells';
import { seeded } from '../support/random';

test('cells keep every id and flag, whichever of them came first', () => {
  const random = seeded(1);
  const cells = new Cells();
  const written = new Map();
  for (let turn = 0; turn < 5000; turn++) {
    const [column, row] = [random.below(200) - 100, random.below(200) - 100];
    const id = random() < 0.01 ? random.pick([4096, 2 ** 28 - 1]) : random.pick([1, 77, 4095]);
    const cell = random() < 0.1 ? 0 : (random.below(16) << 28) | id;
    cells.set(column, row, cell);
    written.set(`${column} ${row}`, cell);
  }
  const readBack = [...written.keys()].map((key) => cells.get(...key.split(' ').map(Number)));
  expect(readBack).toEqual([...written.values()]);
  const visited = [];
  cells.forEachTile((cell) => visited.push(cell));
  expect(visited.sort()).toEqual(readBack.filter(Boolean).sort());
});
