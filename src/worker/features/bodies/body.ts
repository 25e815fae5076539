import type { BodyMotion, LiveBody } from '../../../shared/bodies.js';
import { Column } from '../../../shared/props.js';
import type { Rectangle } from '../../../shared/viewport.js';
import { Box, boxOf } from '../../scene/geometry.js';
import { Flag, type Node } from '../../scene/node.js';
import type { Collider } from './solids/collider.js';
import type { Space } from './space.js';

/** Of a body's box. Under negative gravity the floor is above it. */
export const enum Side {
  Floor,
  Ceiling,
  Left,
  Right,
}

/** A box with no size would slip between two tiles. */
const LEAST_SIZE = 1e-3;
const USUAL_MAX_SLOPE = (50 * Math.PI) / 180;
const rectangle = new Box();

/** Puts a node's own rectangle in `rectangle`. That of a plain one is found with no visit to its extras, which misses the cache. */
function measure(node: Node): void {
  if (node.flags & Flag.Complex) {
    boxOf(node, rectangle);
    return;
  }
  const { block, row, frame } = node;
  const anchorX = block[row + Column.AnchorX];
  const anchorY = block[row + Column.AnchorY];
  rectangle.width = node.width ?? frame?.width ?? 0;
  rectangle.height = node.height ?? frame?.height ?? 0;
  rectangle.left = -(Number.isNaN(anchorX) ? (frame?.pivotX ?? 0) : anchorX) * rectangle.width;
  rectangle.top = -(Number.isNaN(anchorY) ? (frame?.pivotY ?? 0) : anchorY) * rectangle.height;
}

/** What a node keeps of its `body`. It stays the same object while the prop is set. */
export class BodyState implements BodyMotion {
  vx = 0;
  vy = 0;
  ax = 0;
  ay = 0;
  gravity = 0;
  drag = 0;
  friction = 0;
  bounce = 0;
  maxFall = Infinity;
  maxSlope = USUAL_MAX_SLOPE;
  stepHeight = 0;
  dropThrough = false;
  box: Readonly<Rectangle> | null = null;

  /** Where its anchor is, in its parent's space. Between its turns, where it was left. */
  x = NaN;
  y = NaN;
  /** The edges of its box, from the anchor. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  /** Something other than bodies' own moves has put it where it is, as of `readNode`. */
  isPlaced = false;
  space: Space | null = null;
  ground: Collider | null = null;
  /** How far it has been lifted off its ground, to which it has yet to settle. */
  hover = 0;
  /** Two slopes hold it up, each too steep to stand on. */
  isWedged = false;
  /** A bit for each `Side` that was touched in its latest turn, and a number for what touched each. */
  sides = 0;
  readonly touched = [NaN, NaN, NaN, NaN];
  /** The revision of the solids under which a turn left it as it was; -1 if it is on the move. */
  restsAt = -1;
  /** The tick of its latest turn. */
  tick = 0;
  /** Its place in its scene's list; -1 off the stage. */
  index = -1;
  /** Made when users' code first asks for it. */
  live: LiveBody | null = null;

  constructor(readonly node: Node) {}

  get onGround(): boolean {
    return this.ground !== null || this.isWedged;
  }

  get onCeiling(): boolean {
    return (this.sides & (1 << Side.Ceiling)) !== 0;
  }

  get onWall(): -1 | 0 | 1 {
    return this.sides & (1 << Side.Left) ? -1 : this.sides & (1 << Side.Right) ? 1 : 0;
  }

  /** Something other than its own turn has changed it. */
  stir(): void {
    if (this.restsAt < 0) return;
    this.restsAt = -1;
    this.space?.stir();
  }

  /** Takes on all that decides where a body fits and walks, or the defaults. */
  shapeLike(other: BodyState | null): void {
    this.box = other === null ? null : other.box;
    this.gravity = other === null ? 0 : other.gravity;
    this.maxSlope = other === null ? USUAL_MAX_SLOPE : other.maxSlope;
    this.stepHeight = other === null ? 0 : other.stepHeight;
    this.dropThrough = other?.dropThrough === true;
  }

  /** Takes in the sprite's position and size, and returns whether they are new. The box does not turn with it. */
  readNode(): boolean {
    const { node, box } = this;
    const { block, row } = node;
    measure(node);
    const scaleX = block[row + Column.ScaleX];
    const scaleY = block[row + Column.ScaleY];
    const width = (box === null ? rectangle.width : box.width) * scaleX;
    const height = (box === null ? rectangle.height : box.height) * scaleY;
    const left = (box === null ? rectangle.left : rectangle.left + box.x) * scaleX + Math.min(width, 0);
    const top = (box === null ? rectangle.top : rectangle.top + box.y) * scaleY + Math.min(height, 0);
    const right = left + Math.max(Math.abs(width), LEAST_SIZE);
    const bottom = top + Math.max(Math.abs(height), LEAST_SIZE);
    const x = block[row + Column.X];
    const y = block[row + Column.Y];
    const isResized =
      left !== this.left || top !== this.top || right !== this.right || bottom !== this.bottom;
    this.isPlaced = x !== this.x || y !== this.y;
    if (!isResized && !this.isPlaced) return false;
    if (y !== this.y) this.ground = null;
    this.x = x;
    this.y = y;
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return true;
  }

  /** Puts the sprite where the body is, and returns whether that moved it. */
  writeNode(): boolean {
    const { node, x, y } = this;
    const { block, row } = node;
    if (x === block[row + Column.X] && y === block[row + Column.Y]) return false;
    node.touch();
    block[row + Column.X] = x;
    block[row + Column.Y] = y;
    return true;
  }
}
