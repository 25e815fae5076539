import type { Items } from '../../scene/look.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { localMatrix, stageMatrix } from '../../scene/placement.js';
import type { Hit } from './pick.js';

const step = new Matrix();

/** The node, then its ancestors. */
export const pathOf = (node?: Node | null): Node[] => (node ? [node, ...pathOf(node.parent)] : []);

export const itemsOf = ({ node }: Hit): Items => node.look?.items as Items;

/** The batch's item, or else the node. */
export const subjectOf = (hit: Hit): Node =>
  hit.index === undefined ? hit.node : itemsOf(hit).item(hit.index);

/** The hit as it bears on one of its node's ancestors, or on the node itself. */
export const lift = (hit: Hit, node: Node): Hit => (node === hit.node ? hit : { node, index: undefined });

export function isLive<Kind extends Hit>(hit: Kind | null): hit is Kind {
  if (!hit?.node.scene || hit.node.destroyed) return false;
  return hit.index === undefined || hit.index < itemsOf(hit).count;
}

/** From the space of what was hit to the stage's. */
export function spaceOf(hit: Hit, out: Matrix): Matrix {
  stageMatrix(hit.node, out);
  return hit.index === undefined ? out : out.multiply(out, localMatrix(subjectOf(hit), step));
}

/** A hit that remembers where its node was, so that it can be left or dropped after the node has gone from there. */
export class TracedHit implements Hit {
  readonly node: Node;
  readonly index: number | undefined;
  readonly toStage = new Matrix();
  path: readonly Node[];

  constructor({ node, index }: Hit) {
    this.node = node;
    this.index = index;
    this.path = pathOf(node);
    this.retrace();
  }

  /** Whether the node has other ancestors than those of `path`. */
  get displaced(): boolean {
    const { path } = this;
    for (let i = 1; i < path.length; i++) if (path[i - 1].parent !== path[i]) return true;
    return false;
  }

  /** Notes where the node is now, unless it has gone. */
  retrace(): void {
    if (!isLive(this)) return;
    if (this.displaced) this.path = pathOf(this.node);
    spaceOf(this, this.toStage);
  }
}
