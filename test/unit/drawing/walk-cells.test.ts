import { expect, test } from 'vitest';
import { Grid } from '../../../src/shared/maps/grid';
import { Survey } from '../../../src/worker/features/maps/draw/survey';
import { walkCells } from '../../../src/worker/features/maps/draw/walk-cells';
import { TileLayer } from '../../../src/worker/features/maps/model/layers';
import { MapModel } from '../../../src/worker/features/maps/model/map-model';
import { Tile } from '../../../src/worker/features/maps/model/tile';
import { seeded } from '../support/random';
import { blankFrame } from '../support/session';

test.each([
  ['orthogonal', 'y'],
  ['isometric', 'y'],
  ['staggered', 'x'],
  ['staggered', 'y'],
  ['hexagonal', 'x'],
  ['hexagonal', 'y'],
])(
  'a walk over an area of a %s map (%s) meets each tile that reaches into it, from the top down',
  (orientation, staggerAxis) => {
    const random = seeded(3);
    const grid = new Grid({
      orientation,
      staggerAxis,
      hexSide: 6,
      cellWidth: 21,
      cellHeight: 13,
      columns: 9,
      rows: 7,
    });
    const map = new MapModel(grid.width, grid.height);
    map.tiles.push(Object.assign(new Tile(1, blankFrame(50, 35), 50, 35), { offsetX: -13, offsetY: 4 }));
    const layer = new TileLayer('Tall', grid);
    const cells = [];
    for (let row = -10; row < 10; row++)
      for (let column = -10; column < 10; column++) cells.push([column, row]);
    for (const [column, row] of cells) map.setCell(layer, column, row, 1);
    const survey = new Survey(map, layer);

    let met = 0;
    for (let turn = 0; turn < 200; turn++) {
      const [left, top] = [random.between(-250, 250), random.between(-150, 150)];
      const area = { left, top, right: left + random.between(0, 90), bottom: top + random.between(0, 90) };
      const visited = [];
      walkCells(survey, area, { visit: (_survey, _cell, column, row) => visited.push([column, row]) });
      const reaching = cells.filter((cell) => {
        const [x, foot] = [grid.leftOf(...cell) - 13, grid.topOf(...cell) + grid.cellHeight + 4];
        return x < area.right && x + 50 > left && foot - 35 < area.bottom && foot > top;
      });
      expect(visited.map(String)).toEqual(expect.arrayContaining(reaching.map(String)));
      expect(new Set(visited.map(String)).size).toBe(visited.length);
      expect(visited.length).toBeLessThanOrEqual(reaching.length + 30);
      const tops = visited.map((cell) => grid.topOf(...cell));
      expect(tops).toEqual(tops.toSorted((a, b) => a - b));
      met += reaching.length;
    }
    expect(met).toBeGreaterThan(1000);
  },
);
