import type { Bounds } from './bounds.js';
import type { ChildIndex } from './child-index.js';
import { Flag, type Node } from './node.js';

/** Past this many changed children, looking at all of them is cheaper than keeping a list. */
const MAX_LISTED_CHANGES = 256;

/** An index that is asked this many times has paid for itself. No group waits for more wasted walks than this, either. */
const LONG_USE = 64;

/** Something a renderer pass keeps for a node, and frees when the node leaves the stage. */
export interface Resource {
  release(): void;
}

/** The children of one node, in the three orders that the engine needs them in. */
export class Group {
  /** In the order added. A removal leaves a hole, so that it costs the same among any number of siblings. */
  private slots: (Node | null)[] = [];
  #holes = 0;

  /** Paint order, kept only once some child has had a zIndex. */
  #stack: Node[] | null = null;
  #stackStale = false;
  #stackUnsorted = false;

  #awake: Node[] = [];
  #awakeUnsorted = false;
  /** How many of `awake` have been removed. */
  #awakeGone = 0;

  /** The children that changed since the last draw. A count of -1 means that any may have. */
  readonly changed: (Node | null)[] = [];
  changedCount = -1;

  /** Around the visible children and their descendants, in the node's own space; see `boundsOfChildren`. */
  bounds: Bounds | null = null;

  /** Where the children are, if they are many and it pays to know; see indexing.ts. */
  spatial: ChildIndex | null = null;
  /** Whether most children were out of view when that was last looked into; null if it must be again. */
  mostlyFar: boolean | null = null;
  /** Children changed or removed since the last draw. */
  turnover = 0;
  /** Visits to children that an index would have spared, and how many walks' worth of them earn one. */
  wasted = 0;
  patience = 1;
  /** An index has been dropped, so the children's slots are not what they say. */
  slotsLost = false;

  /** The slots of the draw list that the children occupy. */
  first = 0;
  end = 0;
  clip: Resource | null = null;
  layer: Resource | null = null;
  /** What the node's look draws in among the children, if it does. */
  between: object | null = null;

  /** Nodes that were asked to come here since a child last did. Some may have been sent elsewhere since. */
  readonly arriving: Node[] = [];

  /** What `children` last gave to users' code. */
  view: readonly unknown[] | null = null;

  get size(): number {
    return this.slots.length - this.#holes;
  }

  get children(): readonly Node[] {
    if (this.#holes > 0) {
      let count = 0;
      for (const child of this.slots) {
        if (child === null) continue;
        if (child.index !== count) this.spatial?.renumber(child.index, count);
        child.index = count;
        this.slots[count++] = child;
      }
      this.slots.length = count;
      this.#holes = 0;
    }
    return this.slots as Node[];
  }

  get paintOrder(): readonly Node[] {
    const children = this.children;
    if (this.#stackStale) this.#stack = [...children];
    if (this.#stackStale || this.#stackUnsorted) this.#stack?.sort(byDepth);
    this.#stackStale = this.#stackUnsorted = false;
    return this.#stack ?? children;
  }

  /** The children that have something to do in a tick, in the order added. The caller drops those that do not. */
  get actors(): Node[] {
    if (this.#awakeGone > 0 || this.#awakeUnsorted) this.#tidyActors();
    return this.#awake;
  }

  has(node: Node): boolean {
    return node.parent !== null && node.parent.group === this;
  }

  /** The child that has this `index`. */
  at(index: number): Node {
    return this.slots[index] as Node;
  }

  /** Whether the child with the first index is painted after that with the second. */
  isAbove(index: number, other: number): boolean {
    return this.#stack || this.#stackStale ? byDepth(this.at(index), this.at(other)) > 0 : index > other;
  }

  insert(child: Node): void {
    if (this.arriving.length > 0) this.arriving.length = 0;
    child.index = this.slots.push(child) - 1;
    if (this.#stack || child.extras.zIndex !== 0) this.#stackStale = true;
    this.view = null;
    this.noteAllChanged();
    this.spatial?.noteStale(child);
    if (this.spatial?.overrun || this.spatial?.outgrown) this.#dropIndex();
  }

  remove(child: Node): void {
    this.spatial?.forget(child);
    this.slots[child.index] = null;
    child.parent = null;
    child.flags &= ~Flag.Near;
    this.turnover++;
    // Compacting now and then bounds the holes of a group that is never drawn.
    if (++this.#holes > 64 + this.slots.length / 2) void this.children;
    if (this.#stack) {
      this.#stack.length = 0;
      this.#stackStale = true;
    }
    if (child.flags & Flag.Awake && ++this.#awakeGone > this.#awake.length / 2) this.#tidyActors();
    this.view = null;
    this.noteAllChanged();
    if (this.spatial?.outgrown) this.#dropIndex();
  }

  /** A child's zIndex changed. */
  restack(child: Node): void {
    this.spatial?.forget(child);
    if (this.#stack) this.#stackUnsorted = true;
    else this.#stackStale = true;
    this.noteAllChanged();
    // One that is not counted has not been listed by its change.
    this.noteUnbounded(child);
  }

  addActor(child: Node): void {
    const count = this.#awake.push(child);
    if (count > 1 && this.#awake[count - 2].index > child.index) this.#awakeUnsorted = true;
  }

  /** A child's bounds changed. */
  noteUnbounded(child: Node): void {
    const { spatial } = this;
    if (spatial === null) return;
    spatial.noteStale(child);
    if (!spatial.overrun) return;
    this.patience = spatial.uses < LONG_USE ? Math.min(this.patience * 4, LONG_USE) : 2;
    this.#dropIndex();
  }

  noteChanged(child: Node): void {
    this.turnover++;
    if (this.changedCount < 0) return;
    if (this.changedCount < MAX_LISTED_CHANGES) this.changed[this.changedCount++] = child;
    else this.noteAllChanged();
  }

  noteAllChanged(): void {
    if (this.changedCount > 0) this.changed.fill(null);
    this.changedCount = -1;
  }

  release(): void {
    this.clip?.release();
    this.layer?.release();
    this.clip = this.layer = null;
  }

  #dropIndex(): void {
    this.spatial = null;
    this.wasted = 0;
    this.slotsLost = true;
  }

  /** Takes removed children out of `awake`, and sorts it. One that has come back is there twice until then. */
  #tidyActors(): void {
    const awake = this.#awake;
    let kept = 0;
    for (let i = 0; i < awake.length; i++) {
      const child = awake[i];
      if (!this.has(child) || !(child.flags & Flag.Awake)) continue;
      if (kept > 0 && awake[kept - 1].index >= child.index) this.#awakeUnsorted = true;
      awake[kept++] = child;
    }
    awake.length = kept;
    this.#awakeGone = 0;
    if (!this.#awakeUnsorted) return;
    this.#awake = awake.sort(byIndex).filter(isFirstOfItself);
    this.#awakeUnsorted = false;
  }
}

export function groupOf(node: Node): Group {
  node.makeComplex();
  node.group ??= new Group();
  return node.group;
}

const isFirstOfItself = (node: Node, at: number, sorted: Node[]): boolean =>
  at === 0 || sorted[at - 1] !== node;
const byIndex = (a: Node, b: Node): number => a.index - b.index;

export function byDepth(a: Node, b: Node): number {
  return a.extras.zIndex === b.extras.zIndex ? a.index - b.index : a.extras.zIndex < b.extras.zIndex ? -1 : 1;
}
