import type { Color } from '../../shared/color.js';
import { Column, PROPS, type Prop, type PropValues } from '../../shared/props.js';
import type { Frame } from '../assets/frame.js';
import type { Listeners } from './events.js';
import type { Group } from './group.js';
import type { Look } from './look.js';
import { allocateRow } from './rows.js';
import type { Scene } from './scene.js';
import type { Script } from './script.js';
import type { Timers } from './timers.js';

export const enum Flag {
  /** The node must be drawn again, and its descendants with it. */
  Moved = 1 << 0,
  /** A descendant must be drawn again, or the children are not the same. */
  Inside = 1 << 1,
  /** Its place in the paint order is new, so its pixels count as changed wherever it is. */
  Restacked = 1 << 2,
  /** Its look or frame changed, which a cache must know. */
  Repainted = 1 << 3,
  Changes = Moved | Inside | Restacked | Repainted,
  /** Props that choose or shape its look changed since the look last saw them. */
  LookStale = 1 << 4,
  /** It is more than one frame over a rectangle, so the short path cannot draw it; see plain.ts. */
  Complex = 1 << 5,
  OnStage = 1 << 6,
  Destroyed = 1 << 7,
  /** It is among its parent's actors. */
  Awake = 1 << 8,
  HasAction = 1 << 9,
  HasTransform = 1 << 10,
  /** It has had listeners, or a prop that input or collisions care about. */
  Interactive = 1 << 11,
  /** Its `image` is a URL that has not arrived. */
  Loading = 1 << 12,
  Interpolated = 1 << 13,
  /** It or a descendant was woken since its turn began, so it must not fall asleep when that turn ends. */
  Woken = 1 << 14,
  /** The transform in its row is up to date. */
  Placed = 1 << 15,
  /** The bounds of its children are. */
  Bounded = 1 << 16,
  /** Its parent's bounds were worked out since it last changed, so the next change must undo them. */
  Counted = 1 << 17,
  /** It was out of view with all its descendants, so the last draw did not visit them. */
  Culled = 1 << 18,
  Hidden = 1 << 19,
  HasRuns = 1 << 20,
  /** Its parent has a `ChildIndex`, and lists it as near the view. */
  Near = 1 << 21,
  /** It has a `width` or a `height`. This and the next three repeat what its extras say. */
  Sized = 1 << 22,
  FlipX = 1 << 23,
  FlipY = 1 << 24,
  BlendShift = 25,
  Blend = 3 << BlendShift,
  /** Some node has it as its mask, so it is neither drawn nor hit where it stands. */
  IsMask = 1 << 27,
  Style = Sized | FlipX | FlipY | Blend,
  /** It is complex, but its look can draw it in a run until it next changes. */
  InRuns = 1 << 28,
  /** A billboard that is off the stage's edges, out of its range of zoom, or under another. */
  Concealed = 1 << 29,
  /** Where `Moved` is the only one of these that is set, a number of the row can be written with no more ado. */
  Guards = Moved | Placed | Counted | HasRuns | InRuns,
}

/** The running actions of one node. */
export interface Runs {
  /** Returns whether any run still needs ticks. One that needs them again later calls `node.wake()`. */
  advance(dt: number): boolean;
  /** Someone else is writing `prop`: cancels the runs that hold it. */
  takeOver(prop: Prop): void;
  /** The node has come onto the stage, and may be drawn before its first tick. */
  prepare(): void;
  cancelAll(): void;
  /** How much of a number of the row is a shake. */
  shakeIn(column: number): number;
}

/** The props that most sprites leave alone. All share one object until they set one. */
export type Extras = Omit<
  PropValues,
  | 'x'
  | 'y'
  | 'rotation'
  | 'scaleX'
  | 'scaleY'
  | 'alpha'
  | 'anchorX'
  | 'anchorY'
  | 'image'
  | 'tint'
  | 'visible'
  | Accepted
> &
  Record<Accepted, unknown>;

/** A node keeps these in whatever form their feature's `PropHandler` gives. */
type Accepted =
  'filter' | 'mask' | 'shader' | 'line' | 'trail' | 'mesh' | 'spans' | 'billboard' | 'tilemap' | 'body';

/** Told of a node just before its first change since it was drawn. Set only while something needs to know. */
export const changeWatch: { before: ((node: Node) => void) | null } = { before: null };

/**
 * The engine's side of a sprite. Users subclass `Sprite`, which only points here, so their fields cannot
 * collide with these, and every loop of the engine sees a single object shape.
 */
export class Node {
  /** Its row starts at `block[row]`. Loops that run for many nodes index it themselves. */
  block!: Float64Array;
  row = 0;
  tint: Color = 0xffffff;
  frame: Frame | null = null;
  flags = 0;
  /** As in `extras`, which a run of plain nodes would miss the cache to visit. */
  width: number | null = null;
  height: number | null = null;

  /** The node's slots in the draw list, its descendants' included, and their stamp. */
  start = -1;
  span = 0;
  stamp = 0;

  parent: Node | null = null;
  /** Where a queued change will put it; undefined if there is none. */
  nextParent: Node | null | undefined = undefined;
  /** Its place among its parent's children. */
  index = 0;
  group: Group | null = null;
  /** The scene that it has been on, and the only one that it can be on. */
  home: Scene | null = null;
  /** What the page calls it; 0 if the page has never heard of it. */
  id = 0;

  sprite: Script | null = null;
  extras: Readonly<Extras> = DEFAULT_EXTRAS;
  look: Look | null = null;
  runs: Runs | null = null;
  timers: Timers | null = null;
  listeners: Listeners | null = null;

  constructor() {
    allocateRow(this);
  }

  get x(): number {
    return this.block[this.row + Column.X];
  }

  get y(): number {
    return this.block[this.row + Column.Y];
  }

  get rotation(): number {
    return this.block[this.row + Column.Rotation];
  }

  get alpha(): number {
    return this.block[this.row + Column.Alpha];
  }

  get visible(): boolean {
    return !(this.flags & Flag.Hidden);
  }

  set visible(visible: boolean) {
    this.flags = visible ? this.flags & ~Flag.Hidden : this.flags | Flag.Hidden;
  }

  /** Whether draws and picks take it in, for its own part. */
  get shows(): boolean {
    return !(this.flags & (Flag.Hidden | Flag.Concealed));
  }

  get scene(): Scene | null {
    return this.flags & Flag.OnStage ? this.home : null;
  }

  get destroyed(): boolean {
    return (this.flags & Flag.Destroyed) !== 0;
  }

  /** The one way to say that a node changed. Call it before writing the new value. */
  touch(flags = 0): void {
    const before = this.flags;
    this.flags = (before | flags | Flag.Moved) & ~(Flag.Placed | Flag.Counted | Flag.InRuns);
    if (!(before & Flag.Moved)) {
      changeWatch.before?.(this);
      if (!(before & Flag.Inside)) this.tellAncestors();
    }
    if (before & Flag.Counted) this.parent?.unbound(this);
  }

  /** Says that the bounds of its children no longer hold, because of this one if it is given. */
  unbound(child?: Node): void {
    const before = this.flags;
    const group = this.group as Group;
    this.flags = before & ~(Flag.Bounded | Flag.Counted);
    // A child that draws have been passing over may still be marked as changed, and so have told nobody.
    if (before & Flag.Culled || group.spatial) this.touchInside();
    if (child) group.noteUnbounded(child);
    if (before & Flag.Counted) this.parent?.unbound(this);
  }

  /** Takes it off the short path, until `simplify` finds no reason left. */
  makeComplex(flags = 0): void {
    this.flags = (this.flags | flags | Flag.Complex) & ~(Flag.Placed | Flag.InRuns);
  }

  touchInside(): void {
    const before = this.flags;
    this.flags = before | Flag.Inside;
    if (!(before & (Flag.Moved | Flag.Inside))) this.tellAncestors();
  }

  private tellAncestors(): void {
    const parent = this.parent;
    if (parent === null) {
      this.scene?.topChanged(this);
      return;
    }
    (parent.group as Group).noteChanged(this);
    parent.touchInside();
  }

  /** Has the node visited in each tick, until a visit finds nothing for it or its descendants to do. */
  wake(): void {
    const { flags, parent } = this;
    this.flags = flags | Flag.Awake | Flag.Woken;
    if (parent === null) {
      this.scene?.host.wake();
      return;
    }
    if (!(flags & Flag.Awake)) (parent.group as Group).addActor(this);
    parent.wake();
  }
}

export const DEFAULT_EXTRAS = Object.fromEntries(
  PROPS.slice(Column.FirstExtra).map((prop) => [prop.name, prop.initial]),
) as Extras;
