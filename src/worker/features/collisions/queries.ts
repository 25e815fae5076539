// What overlaps a sprite or an item, as all stand at the moment of asking.

import { checkType } from '../../../shared/checks.js';
import { invalid } from '../../../shared/errors.js';
import type { Picked } from '../../../shared/viewport.js';
import type { Node } from '../../scene/node.js';
import { nodeBehind, nodeOf } from '../../scene/script.js';
import { Grid } from './grid.js';
import { collidingItems, Outlines } from './outlines.js';
import { At, intersect } from './overlap.js';

/** Up to this many outlines are quicker to test one by one than to put in a grid. */
const FEW = 8;

/** Those of the one that asks come first. */
const outlines = new Outlines();
const grid = new Grid();

const mayMeet = (a: Node, b: Node): boolean => !a.destroyed && !b.destroyed && a.scene === b.scene;

export function overlaps(a: Node, b: Node): boolean {
  if (a.look?.items || b.look?.items) return search(a, undefined, [b]).length > 0;
  outlines.add(a);
  outlines.add(b);
  outlines.clear();
  return a !== b && mayMeet(a, b) && intersect(outlines.shapes, 0, At.Size);
}

/** A batch is listed once, however many of its items overlap. */
export function overlapping(node: Node, tag: string): Node[] {
  checkType('A tag', tag, 'string');
  const targets = search(node, undefined, tagged(node, tag)).map(({ target }) => target);
  return targets.filter((target, i) => target !== targets[i - 1]);
}

/** `subject` is a sprite, or a `Picked` one. `other` is a tag or a sprite. */
export function overlappingItems(subject: unknown, other: unknown): Picked<Node>[] {
  const { target, index } = (nodeBehind(subject) ? { target: subject } : Object(subject)) as Picked<unknown>;
  const node = nodeOf(target ?? subject);
  if (index !== undefined && !(Number.isInteger(index) && index >= 0))
    invalid("An item's index", 'a whole number, 0 or more', index);
  return search(node, index, typeof other === 'string' ? tagged(node, other) : [nodeOf(other)]);
}

function tagged({ scene }: Node, tag: string): Node[] {
  const nodes: Node[] = [];
  for (const node of scene?.interactive ?? []) if (node.extras.tags.includes(tag)) nodes.push(node);
  return nodes;
}

/** The sprites and items of `others` that overlap the node, or its item `only`. */
function search(node: Node, only: number | undefined, others: readonly Node[]): Picked<Node>[] {
  const firstOwn = outlines.add(node, only, (only ?? Infinity) + 1) ? (only ?? 0) : 0;
  const own = outlines.count;
  const ends = others.map((other) => {
    if (mayMeet(node, other)) outlines.add(other);
    return outlines.count;
  });
  const { shapes, count } = outlines;
  outlines.clear();
  if (own > FEW) {
    grid.reset(shapes, own);
    for (let at = own; at < count; at++) grid.expect(shapes, at);
    for (let at = 0; at < own; at++) grid.add(shapes, at);
  }

  const found: Picked<Node>[] = [];
  for (let i = 0, at = own; i < others.length; i++) {
    const target = others[i];
    for (const start = at; at < ends[i]; at++) {
      const itself = target === node ? at - start - firstOwn : -1;
      for (let left = own > FEW ? grid.search(shapes, at) : own; left-- > 0; ) {
        const near = own > FEW ? grid.found[left] : left;
        if (near === itself || !intersect(shapes, near * At.Size, at * At.Size)) continue;
        found.push({ target, index: collidingItems(target) && at - start });
        break;
      }
    }
  }
  return found;
}
