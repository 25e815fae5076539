import { setTimeout as sleep } from 'node:timers/promises';

export const SPELL_MS = 2000;
const ROW = 400;

/** The marker's place, as the sum of the columns that show its magenta. */
function markerPlace(row) {
  let place = 0;
  for (let at = 0; at < row.length; at += 4) {
    if (row[at] > 200 && row[at + 1] < 50 && row[at + 2] > 200) place += at;
  }
  return place;
}

/** How often the marker moves on the screen during a spell. */
export async function countMoves(screen) {
  let moves = 0;
  let last = markerPlace(await screen.readRow(ROW));
  for (const end = performance.now() + SPELL_MS; performance.now() < end; await sleep(3)) {
    const place = markerPlace(await screen.readRow(ROW));
    if (place !== last) moves++;
    last = place;
  }
  return moves;
}
