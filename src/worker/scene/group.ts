import type { Bounds } from './bounds.js';
import { Flag, type Node } from './node.js';

/** Past this many changed children, looking at all of them is cheaper than keeping a list. */
const MAX_LISTED_CHANGES = 256;

/** Something a renderer pass keeps for a node, and frees when the node leaves the stage. */
export interface Resource {
  release(): void;
}

/** The children of one node, in the three orders that the engine needs them in. */
export class Group {
  /** In the order added. A removal leaves a hole, so that it costs the same among any number of siblings. */
  private slots: (Node | null)[] = [];
  private holes = 0;

  /** Paint order, kept only once some child has had a zIndex. */
  private stack: Node[] | null = null;
  private stackStale = false;
  private stackUnsorted = false;

  private awake: Node[] = [];
  private awakeStale = false;
  private awakeUnsorted = false;

  /** The children that changed since the last draw. A count of -1 means that any may have. */
  readonly changed: (Node | null)[] = [];
  changedCount = -1;

  /** Around the visible children and their descendants, in the node's own space; see `boundsOfChildren`. */
  bounds: Bounds | null = null;

  /** The slots of the draw list that the children occupy. */
  first = 0;
  end = 0;
  clip: Resource | null = null;
  layer: Resource | null = null;

  /** Nodes that were asked to come here since a child last did. Some may have been sent elsewhere since. */
  readonly arriving: Node[] = [];

  /** What `children` last gave to users' code. */
  view: readonly unknown[] | null = null;

  get children(): readonly Node[] {
    if (this.holes > 0) {
      let count = 0;
      for (const child of this.slots) {
        if (child === null) continue;
        child.index = count;
        this.slots[count++] = child;
      }
      this.slots.length = count;
      this.holes = 0;
    }
    return this.slots as Node[];
  }

  get paintOrder(): readonly Node[] {
    const children = this.children;
    if (this.stackStale) this.stack = [...children];
    if (this.stackStale || this.stackUnsorted) this.stack?.sort(byDepth);
    this.stackStale = this.stackUnsorted = false;
    return this.stack ?? children;
  }

  /** The children that have something to do in a tick, in the order added. The caller drops those that do not. */
  get actors(): Node[] {
    if (this.awakeStale) this.awake = this.children.filter(isAwake);
    else if (this.awakeUnsorted) this.awake.sort(byIndex);
    this.awakeStale = this.awakeUnsorted = false;
    return this.awake;
  }

  insert(child: Node): void {
    if (this.arriving.length > 0) this.arriving.length = 0;
    child.index = this.slots.push(child) - 1;
    if (this.stack || child.extras.zIndex !== 0) this.stackStale = true;
    this.view = null;
    this.noteAllChanged();
  }

  remove(child: Node): void {
    this.slots[child.index] = null;
    // Compacting now and then bounds the holes of a group that is never drawn.
    if (++this.holes > 64 + this.slots.length / 2) void this.children;
    if (this.stack) {
      this.stack.length = 0;
      this.stackStale = true;
    }
    if (isAwake(child)) {
      this.awake.length = 0;
      this.awakeStale = true;
    }
    this.view = null;
    this.noteAllChanged();
  }

  /** A child's zIndex changed. */
  restack(): void {
    if (this.stack) this.stackUnsorted = true;
    else this.stackStale = true;
    this.noteAllChanged();
  }

  addActor(child: Node): void {
    if (this.awakeStale) return;
    const count = this.awake.push(child);
    if (count > 1 && this.awake[count - 2].index > child.index) this.awakeUnsorted = true;
  }

  noteChanged(child: Node): void {
    if (this.changedCount < 0) return;
    if (this.changedCount < MAX_LISTED_CHANGES) this.changed[this.changedCount++] = child;
    else this.noteAllChanged();
  }

  private noteAllChanged(): void {
    if (this.changedCount > 0) this.changed.fill(null);
    this.changedCount = -1;
  }

  release(): void {
    this.clip?.release();
    this.layer?.release();
    this.clip = this.layer = null;
  }
}

export function groupOf(node: Node): Group {
  node.makeComplex();
  node.group ??= new Group();
  return node.group;
}

const isAwake = (node: Node): boolean => (node.flags & Flag.Awake) !== 0;
const byIndex = (a: Node, b: Node): number => a.index - b.index;

function byDepth(a: Node, b: Node): number {
  return a.extras.zIndex === b.extras.zIndex ? a.index - b.index : a.extras.zIndex < b.extras.zIndex ? -1 : 1;
}
