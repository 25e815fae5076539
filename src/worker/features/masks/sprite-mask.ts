import type { KeptMask } from '../../scene/mask.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import { simplify } from '../../scene/plain.js';
import { paintsAt } from './hits.js';
import { SourceBuffer } from './source-buffer.js';

export const enum Presence {
  /** Off the stage, where it masks nothing. */
  Absent,
  /** It would draw nothing. */
  Hidden,
  Shown,
}

const sources = new WeakMap<Node, Source>();
const step = new Matrix();

/** A sprite as the mask of any number of others, its users. */
export class Source {
  /** How it has changed since it was last drawn. */
  pending = 0;
  /** The users that are drawn. */
  writers = 0;
  /** Set while it is being drawn or asked about a point, to find a ring that moving sprites has closed. */
  busy = false;
  #users = 0;

  constructor(readonly node: Node) {}

  get presence(): Presence {
    const { node } = this;
    if (!node.scene || node.destroyed) return Presence.Absent;
    for (let at: Node | null = node; at; at = at.parent)
      if (!at.visible || at.alpha <= 0) return Presence.Hidden;
    return Presence.Shown;
  }

  /** From its space to a user's. */
  matrixIn(user: Node, out: Matrix): Matrix {
    stageMatrix(user, out).invert();
    return out.multiply(out, stageMatrix(this.node, step));
  }

  /** Only its picture tells where a text or a painted sprite is clear, so this is false until that is drawn. */
  isClearAt(point: Matrix): boolean {
    const { flags, group } = this.node;
    const isCurrent = !((flags | this.pending) & (Flag.Inside | Flag.Repainted));
    return isCurrent && group?.layer instanceof SourceBuffer && group.layer.isClearAt(point);
  }

  retain(): void {
    if (this.#users++ > 0) return;
    this.node.makeComplex(Flag.IsMask);
    this.#startOver();
  }

  release(): void {
    if (--this.#users > 0) return;
    this.node.flags &= ~Flag.IsMask;
    this.#startOver();
    simplify(this.node);
  }

  /** Its slots are now those of another list. */
  #startOver(): void {
    const { node } = this;
    if (node.destroyed) return;
    node.group?.release();
    node.touch(Flag.Restacked | Flag.Repainted);
  }
}

export function sourceOf(node: Node): Source {
  if (!sources.has(node)) sources.set(node, new Source(node));
  return sources.get(node) as Source;
}

/** What a node keeps of a mask that is a sprite. */
export class SpriteMask implements KeptMask {
  readonly childrenOnly = false;

  constructor(
    readonly source: Source,
    readonly invert: boolean,
  ) {}

  admits(user: Node, point: Matrix): boolean {
    const { source, invert } = this;
    const { presence } = source;
    if (presence === Presence.Absent) return true;
    if (presence === Presence.Hidden || source.busy) return invert;
    const inMask = source.matrixIn(user, new Matrix()).invert();
    source.busy = true;
    try {
      return (paintsAt(source.node, inMask.multiply(inMask, point)) && !source.isClearAt(inMask)) !== invert;
    } finally {
      source.busy = false;
    }
  }
}
