import type { Billboard } from '../../../shared/drawing/billboard.js';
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
  x = 0.5;
  y = 0.5;
  /** Around it, in units of the stage from that point. Only worked out once the zoom lets it show. */
  readonly extent = new Bounds();
  isMeasured = false;
  /** It may paint anywhere, as particles do. */
  isEndless = false;
  /** It and all its ancestors are `visible`. */
  isVisible = false;
  /** It has a priority, and paints something that could hide another. */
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
    let paints = node.alpha > 0;
    this.followsCamera = node.extras.parallax !== 1;
    this.layer = node;
    this.outer = null;
    this.depth = 0;
    this.rank = this.settings.priority;
    for (let above = node.parent as Node; above.parent; above = above.parent) {
      flags |= above.flags;
      paints &&= above.alpha > 0;
      this.followsCamera ||= isVolatile(above);
      this.layer = above;
      const outer = above.extras.billboard === null ? undefined : spots.get(above);
      if (!outer) continue;
      this.outer ??= outer;
      this.depth++;
      this.rank = Math.min(this.rank, outer.settings.priority);
    }
    this.isVisible = !(flags & Flag.Hidden);
    this.competes = paints && !(flags & Flag.IsMask) && this.settings.priority < Infinity;
    this.isMeasured = false;
    return this.rank !== rank || this.depth !== depth;
  }

  /** Works out its point and its extent. */
  measure(): void {
    const { node, extent, settings } = this;
    const subtree = boundsOfSubtree(node);
    this.isEndless = subtree.endless || node.extras.trail !== null;
    if (subtree.endless) includeFinite(node, finite.clear());
    else finite.copy(subtree);

    const { x, y } = ownTransform(node, matrix);
    matrix.x = settings.offsetX;
    matrix.y = settings.offsetY;
    extent.clear().includeUnder(matrix, finite);
    matrix.x = x;
    matrix.y = y;
    this.isMeasured = true;
    this.#keep(toWorld(node, matrix));
  }

  /** For one whose point depends on the camera. The offset is then in the point, and must come out of it again. */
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

  /** Under a flat ancestor it cannot be drawn, and NaN keeps it out of everything. */
  #keep({ a, b, c, d, x, y }: Matrix): void {
    this.x = a * d === b * c ? NaN : x;
    this.y = y;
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
