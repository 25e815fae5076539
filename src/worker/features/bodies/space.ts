import { isPaused } from '../../scene/ancestry.js';
import { IDENTITY, Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { localMatrix, toWorld } from '../../scene/placement.js';

const found = new Matrix();

export const isSame = (one: Matrix, other: Matrix): boolean =>
  one.x === other.x &&
  one.y === other.y &&
  one.a === other.a &&
  one.b === other.b &&
  one.c === other.c &&
  one.d === other.d;

/**
 * The space of a node that has bodies among its children. They are worked out in it, and solids are brought to them.
 * So their boxes stay upright, and moving, turning or scaling a whole level disturbs nothing in it.
 */
export class Space {
  readonly toWorld = new Matrix();
  readonly fromWorld = new Matrix();
  /** As `toWorld` was when the bodies last had their turns. */
  readonly toWorldBefore = new Matrix();
  /** Goes up when `toWorld` changes. */
  version = 0;
  isPaused = false;
  /** It is scaled to nothing, so no solid can be brought into it. */
  isFlat = false;
  hasMoved = false;
  /** The tick in which the bodies last looked at it. */
  tick = -1;
  readonly #last = new Matrix();

  constructor(
    readonly node: Node,
    /** Tells that one of its bodies needs a turn. */
    readonly stir: () => void,
  ) {
    this.beginTick(-1);
  }

  update(): void {
    const { node } = this;
    if (node === node.home?.root) found.copy(IDENTITY);
    else toWorld(node, localMatrix(node, found));
    if (isSame(found, this.toWorld)) return;
    this.toWorld.copy(found);
    const { a, b, c, d, x, y } = this.fromWorld.copy(found).invert();
    this.isFlat = !Number.isFinite(a + b + c + d + x + y);
    this.version++;
  }

  beginTick(tick: number): void {
    this.update();
    this.isPaused = isPaused(this.node);
    this.hasMoved = this.tick >= 0 && this.tick === tick - 1 && !isSame(this.#last, this.toWorld);
    this.toWorldBefore.copy(this.hasMoved ? this.#last : this.toWorld);
    this.#last.copy(this.toWorld);
    this.tick = tick;
  }
}
