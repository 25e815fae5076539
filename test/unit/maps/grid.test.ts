import { expect, test } from 'vitest';
import { Grid } from '../../../src/shared/maps/grid';
import { seeded } from '../support/random';

/** A cell's corners, from the top left of the rectangle around it. */
function cornersOf({ orientation, staggerAxis, hexSide }, width, height) {
  if (orientation === 'orthogonal')
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  const side = orientation === 'hexagonal' ? hexSide : 0;
  const pointy = (across, along) => {
    const tip = (along - side) / 2;
    return [
      [across / 2, 0],
      [across, tip],
      [across, tip + side],
      [across / 2, along],
      [0, tip + side],
      [0, tip],
    ];
  };
  return staggerAxis === 'x'
    ? pointy(height, width)
        .map(([y, x]) => [x, y])
        .reverse()
    : pointy(width, height);
}

const isInside = (corners, x, y) =>
  corners.every(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX) >= -1e-9;
  });

test.each(['orthogonal', 'isometric', 'staggered', 'hexagonal'])(
  'in a grid that is %s, a point lies inside the cell that it is located in',
  (orientation) => {
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const shape = {
        orientation,
        cellWidth: 20 + 2 * random.below(20),
        cellHeight: 20 + 2 * random.below(20),
        columns: 1 + random.below(9),
        rows: 1 + random.below(9),
        staggerAxis: random.pick(['x', 'y']),
        staggerIndex: random.pick(['odd', 'even']),
        hexSide: 2 * random.below(9),
      };
      const grid = new Grid(shape);
      const corners = cornersOf(shape, shape.cellWidth, shape.cellHeight);
      const outside = Array.from({ length: 200 }, () => [
        random.between(-300, 300),
        random.between(-300, 300),
      ]).filter(([x, y]) => {
        const { column, row } = grid.locate(x, y, { column: 0, row: 0 });
        return !isInside(corners, x - grid.leftOf(column, row), y - grid.topOf(column, row));
      });
      expect(outside, `seed ${seed}`).toEqual([]);
    }
  },
);

test.each([
  [{ orientation: 'orthogonal' }, 96, 40],
  [{ orientation: 'isometric' }, 80, 50],
  [{ orientation: 'staggered' }, 112, 30],
  [{ orientation: 'staggered', staggerAxis: 'x' }, 64, 50],
  [{ orientation: 'hexagonal', hexSide: 10 }, 112, 35],
  [{ orientation: 'hexagonal', hexSide: 16, staggerAxis: 'x' }, 80, 50],
  // Tiled rounds the tips down, so that a hexagon whose tips would be halves is one pixel short.
  [{ orientation: 'hexagonal', hexSide: 7 }, 112, 32],
])('three by two cells of 32×20, as %o, are %d by %d', (shape, width, height) => {
  const grid = new Grid({ cellWidth: 32, cellHeight: 20, columns: 3, rows: 2, ...shape });
  expect([grid.width, grid.height]).toEqual([width, height]);
});
