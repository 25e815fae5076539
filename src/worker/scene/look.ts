import { features } from '../registry/registry.js';
import type { Edges } from './bounds.js';
import { Flag, type Node } from './node.js';

/** The pointer may miss a thin look by this many units of the stage. */
export const HIT_SLACK = 4;
/** Until some look takes that slack, a pick need not search any wider for it. */
export const hitSlack = { isTaken: false };

/** What a node draws of itself, where that is more than one stretched frame: text, a shape, particles, a batch. */
export interface Look {
  /** What made it; null for a look that its node keeps for life. */
  readonly kind: LookKind | null;
  /** The node's size where `width` and `height` are not set. */
  readonly width: number;
  readonly height: number;
  /** The default anchor, where it is not the frame's. */
  readonly pivotX?: number;
  readonly pivotY?: number;
  /** How far it may paint or be hit beyond the node's rectangle, in multiples of that rectangle's sides. */
  readonly overhang?: number;
  /** Where it paints, exactly, with that rectangle as the unit square. With an endless `overhang`, where it does at rest. */
  readonly extent?: Edges;
  /** How much farther still, in the node's own units. */
  readonly margin?: number;
  /** Set if the node is a batch. */
  readonly items?: Items;
  /** Whether it must be updated because of something other than its props, such as a font that has arrived. */
  readonly outdated?: boolean;
  /** Props that shape it have changed. Called once before the first use too, and under Node. */
  update?(): void;
  /** Users' code has asked for it to be painted again. */
  invalidate?(): void;
  /** Called in each tick while the node is awake. Returns whether it needs further ticks. */
  advance?(dt: number): boolean;
  /**
   * Replaces the test against the node's rectangle, for a point in its own space. -1 is a miss. `slack` is `HIT_SLACK`
   * in that space.
   */
  hit?(x: number, y: number, slack?: number): number;
  /** Frees textures, as the node leaves the stage. It may come back and be drawn again. */
  release?(): void;
}

/** The many sprites that one node of a batch stands for. */
export interface Items {
  readonly count: number;
  /** Told of each new count. */
  onResize?: (count: number) => void;
  /** One of them as a node, which is valid until the next call. */
  item(index: number): Node;
  /** Takes checked props, for the items from `start` on. */
  set(props: Record<string, unknown>, start: number): void;
}

/** Of the looks that a sprite's props ask for, it gets the first. */
export const enum Precedence {
  Particles,
  Paint,
  Map,
  Mesh,
  Line,
  RichText,
  Text,
  Tiles,
  Panel,
  /** A shape of which only a part is drawn. */
  Outline,
  GradientShape,
  Shape,
}

export interface LookKind {
  readonly precedence: Precedence;
  suits(node: Node): boolean;
  readonly Look: new (node: Node, kind: LookKind) => Look;
}

/** The node's look, brought up to date. */
export function lookOf(node: Node): Look | null {
  // Only nodes on the stage are told of such things.
  if (!(node.flags & Flag.OnStage) && node.look?.outdated) repaint(node);
  if (node.flags & Flag.LookStale) {
    node.flags &= ~Flag.LookStale;
    if (node.look?.kind !== null) chooseLook(node);
    try {
      node.look?.update?.();
    } catch (error) {
      if (!node.home) throw error;
      node.home.raise(error, 'Drawing a sprite');
    }
  }
  return node.look;
}

function chooseLook(node: Node): void {
  const { looks } = features;
  let suited: LookKind | undefined;
  for (let i = 0; i < looks.length && !suited; i++) if (looks[i].suits(node)) suited = looks[i];
  if (suited === node.look?.kind) return;
  node.look?.release?.();
  node.look = suited ? new suited.Look(node, suited) : null;
}

/** Says that the node's look or frame must be made again. */
export function repaint(node: Node): void {
  node.touch(node.flags & Flag.Complex ? Flag.Repainted | Flag.LookStale : Flag.Repainted);
}
