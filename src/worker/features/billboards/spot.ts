import type { Billboard } from '../../../shared/drawing/billboard.js';
import { Column } from '../../../shared/props.js';
import { Bounds, UNIT_SQUARE } from '../../scene/bounds.js';
import { Box, boxOf, isVolatile, ownTransform } from '../../scene/geometry.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { boundsInParent, boundsOfSubtree, localMatrix, toWorld } from '../../scene/placement.js';

/** With the defaults filled in. A priority that was not given is Infinity. */
export type Settings = Required<Billboard>;

export const enum Verdict {
  Shows,
  /** It is past the stage's edges, but must still be drawn if a billboard inside it is not. */
  Outside,
  Hidden,
}

const matrix = new Matrix();
const box = new Box();
const finite = new Bounds();
const ofChild = new Bounds();

/** Where one billboard on the stage is and how much room it takes, kept so that a move of the camera visits no node. */
export class Spot {
  /** Its point in the world. */
  x = NaN;
  y = NaN;
  isLocated = false;
  /** Around it, in units of the stage from that point. Only worked out once the zoom lets it show. */
  readonly extent = new Bounds();
  isMeasured = false;
  /** It may paint anywhere, as particles do. */
  isEndless = false;
  isClear = false;
  /** Its `x` and `y` do not tell where it is. */
  movesByItself = false;
  /** It and all its ancestors are `visible`. */
  isVisible = false;
  /** It has a priority, and its ancestors let it paint. */
  competes = false;
  followsCamera = false;
  /** Its ancestor among the stage's children, or itself. */
  layer: Node;
  /** The nearest billboard that it is inside of, and how many there are. */
  outer: Spot | null = null;
  depth = 0;
  /** The lowest priority of it and of those. */
  rank = Infinity;
  verdict = Verdict.Shows;
  isConcealed = false;
  isGone = false;

  constructor(
    readonly node: Node,
    public settings: Settings,
    /** Of two that have one rank, the earlier keeps its room. */
    readonly serial: number,
  ) {
    this.layer = node;
  }

  /** Reads its ancestors. Returns whether its turn among the others may have changed. */
  trace(spots: ReadonlyMap<Node, Spot>): boolean {
    const { node, rank, depth } = this;
    let flags = node.flags;
    let paints = true;
    // An index takes in the changes of its children without a draw, and so may have cleared their marks.
    if (flags & (Flag.Changes | Flag.HasTransform) || node.parent?.group?.spatial) this.isMeasured = false;
    this.isLocated = this.followsCamera = false;
    this.layer = node;
    this.outer = null;
    this.depth = 0;
    this.rank = this.settings.priority;
    for (let above = node.parent as Node; above.parent; above = above.parent) {
      flags |= above.flags;
      paints &&= above.block[above.row + Column.Alpha] > 0;
      this.layer = above;
      // Only a node that is not volatile keeps its transform.
      if (above.flags & Flag.Placed || !isVolatile(above)) continue;
      this.followsCamera = true;
      const outer = spots.get(above);
      if (!outer) continue;
      this.outer ??= outer;
      this.depth++;
      this.rank = Math.min(this.rank, outer.settings.priority);
    }
    this.isVisible = !(flags & Flag.Hidden);
    this.competes = paints && !(flags & Flag.IsMask) && this.settings.priority < Infinity;
    return this.rank !== rank || this.depth !== depth;
  }

  measure(): void {
    const { node, extent, settings } = this;
    const subtree = boundsOfSubtree(node);
    this.isEndless = subtree.endless || node.extras.trail !== null;
    if (subtree.endless) includeFinite(node, finite.clear());
    else finite.copy(subtree);
    this.isClear = node.alpha <= 0;
    this.movesByItself = node.extras.parallax !== 1 || (node.flags & Flag.HasTransform) !== 0;

    ownTransform(node, matrix);
    matrix.x = settings.offsetX;
    matrix.y = settings.offsetY;
    extent.clear().includeUnder(matrix, finite);
    this.isMeasured = true;
    // No draw may come to clear these, and the one that shows it again redraws it whole.
    if (this.isConcealed) node.flags &= ~(Flag.Moved | Flag.Inside | Flag.Repainted);
  }

  locate(): void {
    const { node } = this;
    matrix.a = matrix.d = 1;
    matrix.b = matrix.c = 0;
    matrix.x = node.block[node.row + Column.X];
    matrix.y = node.block[node.row + Column.Y];
    const { a, b, c, d, x, y } = toWorld(node, matrix);
    // Under a flat ancestor it cannot be drawn, and NaN keeps it out of everything.
    this.x = a * d === b * c ? NaN : x;
    this.y = y;
    this.isLocated = true;
  }

  /** As `locate`, for one whose point depends on the camera. The offset is then in the point, and must come out of it again. */
  follow(view: Matrix): void {
    const { node, settings } = this;
    const { x, y } = matrix.multiply(view, toWorld(node, localMatrix(node, matrix)));
    const { a, b, c, d } = view;
    const across = x - settings.offsetX - view.x;
    const down = y - settings.offsetY - view.y;
    this.x = (d * across - c * down) / (a * d - b * c);
    this.y = (a * down - b * across) / (a * d - b * c);
  }

  /** Takes its node out of draws and picks, or puts it back. */
  conceal(isConcealed: boolean): void {
    const { node } = this;
    this.isConcealed = isConcealed;
    node.touch(Flag.Restacked);
    // As with a group that is out of view, a change inside it must be heard of although no draw visits it.
    node.flags = isConcealed ? node.flags | Flag.Concealed | Flag.Culled : node.flags & ~Flag.Concealed;
  }
}

/** The node's rectangle, and those of its children that have bounds. */
function includeFinite(node: Node, out: Bounds): void {
  out.includeUnder(matrix.copy(IDENTITY).stretchOver(boxOf(node, box)), UNIT_SQUARE);
  const children = node.group?.children;
  for (let i = 0; children && i < children.length; i++) {
    if (children[i].shows && !boundsInParent(children[i], ofChild).endless) out.include(ofChild);
  }
}
