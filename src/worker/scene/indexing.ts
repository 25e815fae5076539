// When a group gets a `ChildIndex`. Building one costs a few walks over the children, and keeping it costs something
// for each change. So it is built once walks have been wasted on children that were far away and mostly still. The
// group drops it when too many of them change, and then waits longer before it tries again.
import type { Bounds } from './bounds.js';
import { ChildIndex, shareOutOfView } from './child-index.js';
import type { Group } from './group.js';
import type { Node } from './node.js';

/** Fewer children than this are simply walked. */
export const FEWEST_INDEXED = 256;

/** The group's index, if it has earned one. */
export function indexOf(group: Group): ChildIndex | null {
  if (!group.spatial && group.size >= FEWEST_INDEXED && group.wasted >= group.patience * group.size)
    group.spatial = new ChildIndex(group);
  return group.spatial;
}

/** The children that may show in a view of the group's space, in paint order. `moved` says that the view may be new. */
export function childrenToDraw(group: Group, view: Bounds, moved: boolean): readonly Node[] {
  // A few changes cannot alter the answer, and must cost no more than themselves.
  if (!group.spatial && (moved || group.changedCount < 0))
    group.mostlyFar = shareOutOfView(group, view) > 1 / 2;
  if (group.turnover > group.size / 4) group.wasted = 0;
  else if (!group.spatial && group.mostlyFar) group.wasted += group.size;
  group.turnover = 0;
  return indexOf(group)?.childrenToDraw(view) ?? group.paintOrder;
}
