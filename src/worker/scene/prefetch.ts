import { Column } from '../../shared/props.js';
import { Flag, type Node } from './node.js';
import { Cell } from './rows.js';

/** Keeps the compiler from dropping the reads. */
const sink = new Float64Array(1);

/**
 * Brings nodes into the processor's cache. A few that are picked out of a large world lie all over the heap. A loop
 * that does much with each waits for one after another, whereas one this short waits for many at once.
 */
export function prefetch(nodes: readonly Node[], from: number, to: number): void {
  let sum = 0;
  for (let i = from; i < to; i++) {
    const { block, row, flags, extras } = nodes[i];
    sum += block[row + Column.X] + block[row + Cell.D];
    if (flags & Flag.Complex) sum += extras.skewX + extras.strokeWidth + extras.parallax;
  }
  sink[0] = sum;
}
