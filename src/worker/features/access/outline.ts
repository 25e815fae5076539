import type { Access } from '../../../shared/access.js';
import { Bounds, type Edges, EVERYWHERE } from '../../scene/bounds.js';
import { collectionGroups, leavingRows } from '../../scene/collection-groups.js';
import type { KeptMask } from '../../scene/mask.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { stageMatrix } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { Entry } from './entry.js';
import { extentOf } from './extent.js';
import { COMPOSITES } from './roles.js';

/** What a node inherits. */
interface Surroundings {
  readonly parent: Entry | null;
  readonly set: Node | null;
  /** The part of the stage that it can show in. */
  readonly clip: Edges;
  /** It is, or is inside, a billboard that does not show from where the camera is. */
  readonly concealed: boolean;
}

const accessOf = (node: Node): Access | null => node.extras.access;

const byOrder = (a: Node, b: Node): number =>
  (accessOf(a)?.order ?? 0) - (accessOf(b)?.order ?? 0) || a.index - b.index;

const touches = (a: Edges, b: Edges): boolean =>
  a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;

/** The sprites with `access` that show, nested as on the stage. Making it visits only them and their ancestors. */
export class Outline {
  /** In reading order. */
  entries: Entry[] = [];
  top: Entry[] = [];
  /** The part of the stage that the page shows. */
  crop: Edges = EVERYWHERE;
  readonly view = new Bounds();
  readonly #members = new Map<Node, Entry>();
  /** A sprite that leaves and comes straight back keeps its element, and so the focus. */
  readonly #known = new WeakMap<Node, Entry>();
  /** For each ancestor of a member, its children that lead to one. */
  readonly #branches = new Map<Node, Node[]>();
  #focused: Entry | null = null;
  #edition = 0;
  #lastId = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    for (const node of scene.interactive) this.update(node);
  }

  /** How many sprites on the stage have `access`, whether or not they show. */
  get size(): number {
    return this.#members.size;
  }

  /** The node may have joined or left the stage, or gained or lost its `access`. */
  update(node: Node): void {
    if (!node.scene || !accessOf(node)) {
      this.#members.delete(node);
      return;
    }
    const entry = this.#known.get(node) ?? new Entry(++this.#lastId, node);
    this.#known.set(node, entry);
    this.#members.set(node, entry);
  }

  has(entry: Entry | null | undefined): entry is Entry {
    return entry?.edition === this.#edition && !entry.node.destroyed && entry.node.scene !== null;
  }

  entryOf(node: Node): Entry | undefined {
    return this.#members.get(node);
  }

  /** Whether the user could pan the camera to this node, were it out of view. */
  canPanTo(node: Node): boolean {
    const { root, camera } = this.#scene;
    if (node.parent && node.parent !== root) return this.canPanTo(node.parent);
    return node.extras.parallax === 1 && Boolean(camera.extras.controls);
  }

  /** `focused` stays although it has moved out of view. Gives the entries that were not there before. */
  make(focused: Entry | null): Entry[] {
    const { root, width, height } = this.#scene;
    const before = this.#edition++;
    this.#focused = focused;
    this.view.copy({ left: 0, top: 0, right: width, bottom: height }).cutTo(this.crop);
    this.entries = [];
    this.top = [];
    for (const node of this.#members.keys()) this.#trace(node);
    this.#visitChildren(root, { parent: null, set: null, clip: EVERYWHERE, concealed: false });
    this.#branches.clear();
    const arrivals = this.entries.filter((entry) => entry.edition !== before);
    for (const entry of this.entries) {
      entry.edition = this.#edition;
      if (entry.children.length > 0) rank(entry.children);
    }
    rank(this.top);
    return arrivals;
  }

  #trace(node: Node): void {
    const { parent } = node;
    if (!parent) return;
    const siblings = this.#branches.get(parent);
    if (siblings) siblings.push(node);
    else this.#branches.set(parent, [node]);
    // A parent that is a member has a turn of its own.
    if (!siblings && !this.#members.has(parent)) this.#trace(parent);
  }

  #visitChildren(node: Node, around: Surroundings): void {
    const toStage = stageMatrix(node, new Matrix());
    for (const child of this.#branches.get(node)?.sort(byOrder) ?? []) this.#visit(child, toStage, around);
  }

  #visit(node: Node, parentToStage: Matrix, around: Surroundings): void {
    if (!node.visible || node.flags & (Flag.IsMask | Flag.Destroyed) || leavingRows.has(node)) return;
    const entry = this.#members.get(node);
    if (entry) {
      entry.access = accessOf(node) as Access;
      entry.parent = around.parent;
      entry.set = around.set;
      entry.disabled = Boolean(entry.access.disabled || around.parent?.disabled);
      entry.children.length = 0;
      extentOf(node, entry.bounds, parentToStage);
      this.entries.push(entry);
    }
    if (this.#branches.has(node)) this.#visitChildren(node, within(node, entry, around));
    if (!entry) return;
    if (entry.children.length === 0 && !this.#belongs(entry, around)) this.entries.pop();
    else entry.position = (around.parent?.children ?? this.top).push(entry) - 1;
  }

  #belongs(entry: Entry, { clip, concealed }: Surroundings): boolean {
    if (entry.isLive || entry === this.#focused) return true;
    if (!touches(entry.bounds, clip)) return false;
    const shows = !concealed && entry.node.shows && touches(entry.bounds, this.view);
    return shows || (entry.focusable && this.canPanTo(entry.node));
  }
}

function within(node: Node, entry: Entry | undefined, around: Surroundings): Surroundings {
  const { parent, set, clip, concealed } = around;
  const clips = node.extras.clip || (node.extras.mask as KeptMask | null)?.childrenOnly;
  // A collection or a composite inside another, such as a group of options, is part of it.
  const isSet = !set && (collectionGroups.has(node) || COMPOSITES.has(entry?.access.role));
  return {
    parent: entry ?? parent,
    set: isSet ? node : set,
    clip: clips ? extentOf(node, new Bounds()).cutTo(clip) : clip,
    concealed: concealed || !node.shows,
  };
}

function rank(siblings: readonly Entry[]): void {
  const counts = new Map<string | undefined, number>();
  for (const entry of siblings) {
    entry.rank = (counts.get(entry.access.role) ?? 0) + 1;
    counts.set(entry.access.role, entry.rank);
  }
  for (const entry of siblings) entry.peers = counts.get(entry.access.role) as number;
}
