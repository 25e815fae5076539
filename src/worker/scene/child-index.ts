import { Bounds, type Edges, EVERYWHERE } from './bounds.js';
import { byDepth, type Group } from './group.js';
import { Flag, type Node } from './node.js';
import { boundsInParent } from './placement.js';
import { GOLDEN_RATIO, SpatialHash } from './spatial-hash.js';

/** The near region reaches past the view by this share of it on each side, so that most draws of a pan need no search. */
const MARGIN = 0.04;
/** A changing subtree of more nodes than this is not measured again after each change. */
const LARGEST_FOLLOWED = 32;
const SAMPLES = 64;
/** A vote among samples ends early once one side is this far ahead. */
const DECISIVE_LEAD = 8;

const measured = new Bounds();
const former = new Bounds();

/**
 * Where the children of one large group are, in the group's own space, and which of them are near the view. Only those
 * are drawn and have slots. indexing.ts decides which groups have one.
 *
 * A child that is filed is `Counted`, which is how its next change comes to be known here, whether it is drawn or not.
 */
export class ChildIndex {
  /** How many times it has been asked. */
  uses = 0;
  readonly #hash: SpatialHash;
  readonly #builtSize: number;
  /** Around every place that a child has been filed in. */
  readonly #extent = new Bounds();

  /** Children to file again. Any may have left the group since. */
  readonly #stale: (Node | null)[] = [];
  #staleCount = 0;

  readonly #region = new Bounds();
  /** The children that touch `region`, in paint order. Until `settle`, it has some that are no longer `Near`. */
  #near: Node[] = [];
  /** Children that may have come into `region`, in any order and perhaps twice. */
  readonly #arrivals: Node[] = [];
  #departures = false;
  /** Whether any child has been filed as being everywhere, for `isRestless`. */
  #hasRestless = false;
  readonly #group: Group;

  constructor(group: Group) {
    this.#group = group;
    const children = group.paintOrder;
    this.#builtSize = children.length;
    this.#hash = new SpatialHash(children.length, 2 * spacingOf(children), (id, other) =>
      group.isAbove(id, other),
    );
    for (let i = 0; i < children.length; i++) {
      children[i].flags &= ~Flag.Near;
      this.#file(children[i]);
    }
  }

  /** Whether so many children have changed since it was last asked that visiting them all would be faster. */
  get overrun(): boolean {
    return this.#staleCount > this.#builtSize / 4;
  }

  /** Whether its cells and buckets were chosen for a group of quite another size. */
  get outgrown(): boolean {
    return this.#group.size > this.#builtSize * 2 || this.#group.size < this.#builtSize / 4;
  }

  /** A child is new, or its bounds have changed. */
  noteStale(child: Node): void {
    this.#stale[this.#staleCount++] = child;
  }

  /** A child is leaving the group, or its place in the paint order. */
  forget(child: Node): void {
    this.#hash.delete(child.index);
    this.#unlist(child);
  }

  renumber(from: number, to: number): void {
    this.#hash.renumber(from, to);
  }

  /** Around all the children, and perhaps around where they were. */
  bounds(): Bounds {
    this.#refresh();
    return this.#extent;
  }

  /** As `SpatialHash.search`. Its ids are the children's indices. */
  search(area: Edges, visit: (index: number) => boolean): void {
    this.#refresh();
    this.#hash.search(area, visit);
  }

  /** The children that may show in `view`, in paint order. One that was not among them last time must be drawn anew. */
  childrenToDraw(view: Bounds): readonly Node[] {
    const region = this.#region;
    this.#refresh();
    // Under a flat matrix nothing shows, so any children will do.
    if (view.empty) return this.#settle();
    if (!region.contains(view) || region.area > view.area * (1 + 4 * MARGIN) ** 2) this.#moveRegion(view);
    return this.#settle();
  }

  /** Likewise, for one who is not drawing them. Null unless the area is in the view that was last drawn. */
  childrenNear(area: Edges): readonly Node[] | null {
    this.#refresh();
    return this.#region.contains(area) ? this.#settle() : null;
  }

  #refresh(): void {
    const stale = this.#stale;
    const group = this.#group;
    this.uses++;
    while (this.#staleCount > 0) {
      const child = stale[--this.#staleCount] as Node;
      stale[this.#staleCount] = null;
      if (group.has(child)) this.#file(child);
    }
    // A group that is searched but not drawn must not collect arrivals for ever.
    if (this.#arrivals.length > group.size) this.#settle();
  }

  #file(child: Node): void {
    if (!child.shows) {
      this.forget(child);
      child.group?.release();
      child.flags |= Flag.Counted;
      return;
    }
    const restless = isRestless(child);
    this.#hasRestless ||= restless;
    const bounds = restless ? EVERYWHERE : boundsInParent(child, measured);
    child.flags = restless ? child.flags & ~Flag.Counted : child.flags | Flag.Counted;
    this.#hash.set(child.index, bounds);
    this.#extent.include(bounds);
    if (this.#region.empty || !this.#hash.touches(child.index, this.#region)) this.#passOver(child);
    else if (!(child.flags & Flag.Near)) this.#arrivals.push(child);
  }

  #unlist(child: Node): void {
    if (child.flags & Flag.Near) this.#departures = true;
    child.flags &= ~Flag.Near;
  }

  /** No draw will take in that a far child moved or is new, but interpolation must hear of its next move. */
  #passOver(child: Node): void {
    this.#unlist(child);
    child.flags &= ~Flag.Moved;
    if (child.start < 0) child.start = 0;
  }

  /** Only the strips that the region leaves and enters are searched. */
  #moveRegion(view: Bounds): void {
    const hash = this.#hash;
    const region = this.#region;
    former.copy(region);
    region.copy(view).pad((view.right - view.left) * MARGIN, (view.bottom - view.top) * MARGIN);
    hash.searchOutside(former, region, this.#noteDeparture);
    hash.searchOutside(region, former, this.#noteArrival);
    if (this.#hasRestless) this.#fileRestless();
  }

  /** They may have come to rest. */
  #fileRestless(): void {
    const near = this.#near;
    for (let i = 0; i < near.length; i++) {
      if (!(near[i].flags & Flag.Counted) && this.#isNear(near[i])) this.#file(near[i]);
    }
  }

  readonly #noteDeparture = (index: number): boolean => {
    if (!this.#hash.touches(index, this.#region)) this.#passOver(this.#group.at(index));
    return true;
  };

  readonly #noteArrival = (index: number): boolean => {
    const child = this.#group.at(index);
    if (!(child.flags & Flag.Near)) this.#arrivals.push(child);
    return true;
  };

  readonly #isNear = (child: Node): boolean => (child.flags & Flag.Near) !== 0 && this.#group.has(child);

  /** Brings `near` up to date. Only the arrivals are sorted, and then merged in. */
  #settle(): readonly Node[] {
    const group = this.#group;
    const hash = this.#hash;
    const near = this.#near;
    const arrivals = this.#arrivals;
    const region = this.#region;
    if (!this.#departures && arrivals.length === 0) return near;
    this.#departures = false;
    group.noteAllChanged();

    let stayed = 0;
    for (let i = 0; i < near.length; i++) if (this.#isNear(near[i])) near[stayed++] = near[i];
    let came = 0;
    for (let i = 0; i < arrivals.length; i++) {
      const child = arrivals[i];
      if (child.flags & Flag.Near || !group.has(child) || !hash.touches(child.index, region)) continue;
      child.flags |= Flag.Near | Flag.Moved | Flag.Restacked;
      child.start = -1;
      arrivals[came++] = child;
    }
    if (came > group.size / 8) this.#near = group.paintOrder.filter(this.#isNear);
    else {
      arrivals.length = came;
      mergeInto(near, stayed, arrivals.sort(byDepth));
    }
    arrivals.length = 0;
    return this.#near;
  }
}

/** Whether most of a group's children seem to be out of view. */
export function isMostlyOutside(group: Group, view: Edges): boolean {
  const children = group.paintOrder;
  let lead = 0;
  for (let i = 0; i < SAMPLES && Math.abs(lead) < DECISIVE_LEAD; i++)
    lead += isOutside(sampleOf(children, i), view) ? 1 : -1;
  return lead > 0;
}

function isOutside(child: Node, view: Edges): boolean {
  if (!child.shows) return true;
  if (isRestless(child)) return false;
  const { left, top, right, bottom } = boundsInParent(child, measured).cutTo(view);
  return left > right || top > bottom;
}

/** Samples are spread over the list with no period, which could be that of a grid of tiles. */
function sampleOf(children: readonly Node[], sample: number): Node {
  return children[Math.floor(((sample * GOLDEN_RATIO) % 1) * children.length)];
}

/** The usual distance between neighbours, from that between samples. Outliers and clusters do not sway it. */
function spacingOf(children: readonly Node[]): number {
  const samples = Array.from({ length: SAMPLES }, (_, i) => sampleOf(children, i));
  const toNearest = Float64Array.from(samples, ({ x, y }) =>
    Math.min(...samples.map((other) => Math.hypot(other.x - x, other.y - y) || Infinity)),
  );
  const spacing = toNearest.sort()[SAMPLES / 2] * Math.sqrt(SAMPLES / children.length);
  return spacing > 1e-9 && spacing < Infinity ? spacing : 1;
}

/** Whether it is a large subtree that is changing. Measuring it would cost more than drawing what changed in it. */
function isRestless(node: Node): boolean {
  if ((node.flags & (Flag.Inside | Flag.Bounded)) !== Flag.Inside) return false;
  return countDown(node, LARGEST_FOLLOWED) < 0;
}

/** What is left of `allowance` after one for each descendant. It stops counting below 0. */
function countDown({ group }: Node, allowance: number): number {
  if (group === null) return allowance;
  allowance -= group.size;
  for (let i = 0; i < group.size && allowance >= 0; i++) allowance = countDown(group.children[i], allowance);
  return allowance;
}

/** Merges `others` with the first `count` of `list`, in place. Both are in paint order. */
function mergeInto(list: Node[], count: number, others: readonly Node[]): void {
  const total = count + others.length;
  while (list.length < total) list.push(others[0]);
  list.length = total;
  for (let mine = count - 1, theirs = others.length - 1; theirs >= 0; ) {
    const at = mine + theirs + 1;
    list[at] = mine >= 0 && byDepth(list[mine], others[theirs]) > 0 ? list[mine--] : others[theirs--];
  }
}
