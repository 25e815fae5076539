// When a group gets a `ChildIndex`. Building one costs a few walks over the children, and keeping it costs something
// for each change. So it is built once walks have been wasted on children that were far away and mostly still. The
// group drops it when too many of them change, and then waits longer before it tries again.
import { Bounds, type Edges, FRINGE } from './bounds.js';
import { ChildIndex, isMostlyOutside } from './child-index.js';
import type { Group } from './group.js';
import { Matrix } from './matrix.js';
import type { Node } from './node.js';

/** Fewer children than this are simply walked. */
const FEWEST_INDEXED = 256;

const view = new Bounds();
const padded = new Bounds();
const inverse = new Matrix();

/** The group's index, if it has earned one. */
export function indexOf(group: Group): ChildIndex | null {
  if (!group.spatial && group.size >= FEWEST_INDEXED && group.wasted >= group.patience * group.size)
    group.spatial = new ChildIndex(group);
  return group.spatial;
}

/** The children that may show in `clip` under `matrix`, in paint order. `moved` says that those two may be new. */
export function childrenToDraw(group: Group, matrix: Matrix, clip: Edges, moved: boolean): readonly Node[] {
  if (group.turnover > group.size / 4) {
    group.wasted = 0;
    group.mostlyFar = null;
  } else if (!group.spatial && group.size >= FEWEST_INDEXED) {
    // A few changes cannot alter the answer, and must cost no more than themselves.
    if (moved || group.changedCount < 0) group.mostlyFar = null;
    group.mostlyFar ??= isMostlyOutside(group, viewOf(matrix, clip));
    if (group.mostlyFar) group.wasted += group.size;
  }
  group.turnover = 0;
  return indexOf(group)?.childrenToDraw(viewOf(matrix, clip)) ?? group.paintOrder;
}

/** The part of a space that may show. It is empty under a flat matrix. */
function viewOf(matrix: Matrix, clip: Edges): Bounds {
  return view.clear().includeUnder(inverse.copy(matrix).invert(), padded.copy(clip).pad(FRINGE, FRINGE));
}
