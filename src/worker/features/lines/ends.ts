// Where the sprites that links follow are.

import { Column } from '../../../shared/props.js';
import { listen } from '../../scene/events.js';
import { isVolatile } from '../../scene/geometry.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix, toWorld } from '../../scene/placement.js';
import { destroy } from '../../scene/tree.js';
import type { LineData } from './line-data.js';

/** A point that has moved by less than this share of its coordinates has only been rounded differently. */
export const ROUNDING = 1e-11;

/** Goes up whenever sprites may have moved since their places were worked out. */
let round = 0;
/** Whether any place worked out in this round can change with the camera alone. */
export let followsCamera = false;

const ends = new WeakMap<Node, End>();
const toParent = new Matrix();
const toOwn = new Matrix();

/** From the space of one group to the world's and back. Siblings tend to be asked for in a row, so it is kept. */
class GroupSpace {
  readonly toWorld = new Matrix();
  readonly fromWorld = new Matrix();
  /** The outermost of the group and its ancestors that is not drawn. */
  hidden: Node | null = null;
  #group: Node | null = null;
  #round = -1;

  around(child: Node): this {
    if (child.parent === this.#group && round === this.#round) return this;
    this.#group = child.parent;
    this.#round = round;
    this.fromWorld.copy(toWorld(child, this.toWorld.copy(IDENTITY))).invert();
    this.hidden = null;
    for (let above = child.parent; above?.parent; above = above.parent) {
      followsCamera ||= isVolatile(above);
      if (!above.visible || above.alpha <= 0) this.hidden = above;
    }
    return this;
  }

  forget(): void {
    this.#group = this.hidden = null;
    this.#round = -1;
  }
}

const aroundEnds = new GroupSpace();
const aroundLinks = new GroupSpace();

/** A sprite that links follow. Its place is worked out once for them all. */
export class End {
  /** Its anchor, in the world. NaN while it is off the stage. */
  x = NaN;
  y = NaN;
  readonly #links = new Set<Node>();
  #round = -1;
  #unlisten: (() => void) | undefined;

  private constructor(readonly node: Node) {}

  static of(node: Node): End {
    const end = ends.get(node) ?? new End(node);
    ends.set(node, end);
    return end;
  }

  /** The link is destroyed with the sprite. */
  hold(link: Node): void {
    this.#links.add(link);
    this.#unlisten ??= listen(this.node, 'destroy', () => this.#links.forEach(destroy));
  }

  letGo(link: Node): void {
    if (!this.#links.delete(link) || this.#links.size > 0) return;
    this.#unlisten?.();
    this.#unlisten = undefined;
  }

  locate(): void {
    if (this.#round !== round) this.#relocate();
  }

  #relocate(): void {
    this.#round = round;
    const { node } = this;
    if ((node.flags & (Flag.OnStage | Flag.Destroyed)) !== Flag.OnStage) {
      this.x = this.y = NaN;
      return;
    }
    let x = node.block[node.row + Column.X];
    let y = node.block[node.row + Column.Y];
    if (node.flags & Flag.Complex && node.parent && isVolatile(node)) {
      ({ x, y } = localMatrix(node, toParent));
      followsCamera = true;
    }
    const { toWorld: matrix, hidden } = aroundEnds.around(node);
    this.x = matrix.a * x + matrix.c * y + matrix.x;
    this.y = matrix.b * x + matrix.d * y + matrix.y;
    if (hidden) rearm(node, hidden);
  }
}

/**
 * Draws pass over what is in a hidden group and leave it marked as changed, so its next move would ask for no draw. This
 * takes the marks off, and with them whatever has been kept for the groups that had them.
 */
function rearm(node: Node, hidden: Node): void {
  for (let under = node; under !== hidden.parent; under = under.parent as Node) {
    if (under !== hidden) under.flags &= ~(Flag.Moved | Flag.Inside);
    if (!under.group) continue;
    under.group.release();
    under.stamp = -1;
  }
}

export function holdEnds(link: Node, { sprites }: LineData): void {
  for (const sprite of sprites) if (sprite) End.of(sprite).hold(link);
}

export function letGoOfEnds(link: Node, { sprites }: LineData): void {
  for (const sprite of sprites) if (sprite) ends.get(sprite)?.letGo(link);
}

/** Whether the link's own space is its parent's. */
export function isUnmoved(link: Node): boolean {
  const { block, row, extras } = link;
  return (
    block[row + Column.X] === 0 &&
    block[row + Column.Y] === 0 &&
    block[row + Column.Rotation] === 0 &&
    block[row + Column.ScaleX] === 1 &&
    block[row + Column.ScaleY] === 1 &&
    extras.skewX === 0 &&
    extras.skewY === 0 &&
    !isVolatile(link)
  );
}

/** Valid until the next call. */
export const fromWorldToParentOf = (link: Node): Matrix => aroundLinks.around(link).fromWorld;

/** To the link's own space. Valid until the next call. */
export function fromWorldTo(link: Node): Matrix {
  const fromWorld = fromWorldToParentOf(link);
  if (isUnmoved(link)) return fromWorld;
  followsCamera ||= isVolatile(link);
  return toOwn.multiply(localMatrix(link, toOwn).invert(), fromWorld);
}

/** Has places worked out afresh from now on. */
export function forgetPlaces(): void {
  round++;
  followsCamera = false;
  aroundEnds.forget();
  aroundLinks.forget();
}
