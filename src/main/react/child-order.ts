/**
 * The order that children are to have. Those of `present` that `wanted` leaves out, such as one in its exit, stay
 * after the child that they follow now.
 */
export function withStragglers<Child>(present: Iterable<Child>, wanted: readonly Child[]): Child[] {
  const followers = new Map(wanted.map((child) => [child, [child]]));
  const leading: Child[] = [];
  let list = leading;
  for (const child of present) {
    const own = followers.get(child);
    if (own) list = own;
    else list.push(child);
  }
  return [leading, ...followers.values()].flat();
}

/** The fewest children to add again, each of which puts it last, so that `present` becomes `wanted`. */
export function childrenToMove<Child>(present: Iterable<Child>, wanted: readonly Child[]): Child[] {
  let inPlace = 0;
  for (const child of present) if (child === wanted[inPlace]) inPlace++;
  return wanted.slice(inPlace);
}
