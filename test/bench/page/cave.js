// A walled map with ledges, and boxes that fall through it and bounce for ever.
import { SHARES, rowsOf as terrainRows } from './terrain.js';

export const CELLS = 100;
export const CELL = 32;
export const BODY_SIZE = 12;
export const GRAVITY = 600;
export const BOUNCE = 1;

const GOLDEN_RATIO = 1.618033988749895;
const isEdge = (at) => at < 2 || at >= CELLS - 2;

/** 0 for rock, and -1 for air. About an eighth of the inside is rock. */
export const ROWS = terrainRows(SHARES.length - 1, CELLS).map((ids, row) =>
  ids.map((id, column) => (isEdge(row) || isEdge(column) || id >= 6 ? 0 : -1)),
);

/** Each starts in the middle of a cell of air. `x` and `y` are its top-left corner. */
export function bodiesOf(count) {
  const air = ROWS.flatMap((ids, row) => ids.flatMap((id, column) => (id < 0 ? [[column, row]] : [])));
  return Array.from({ length: count }, (_, i) => {
    const [x, y] = air[Math.floor(((i * GOLDEN_RATIO) % 1) * air.length)].map(
      (cell) => cell * CELL + (CELL - BODY_SIZE) / 2,
    );
    return { x, y, vx: 150 * Math.cos(i), vy: 150 * Math.sin(i) };
  });
}

/** What bodies have done, from their `x`, `y` and `vy`: the shares that are in rock or out of the map, and that rise. */
export function surveyOf(bodies) {
  const isAir = (x, y) => ROWS[Math.floor(y / CELL)]?.[Math.floor(x / CELL)] === -1;
  const shareOf = (test) => bodies.filter(test).length / bodies.length;
  return {
    lost: shareOf(({ x, y }) => !isAir(x + BODY_SIZE / 2, y + BODY_SIZE / 2)),
    rising: shareOf(({ vy }) => vy < -1),
  };
}
