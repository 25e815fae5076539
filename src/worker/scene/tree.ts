import { fail } from '../../shared/errors.js';
import { checkLimit, Limit } from '../../shared/limits.js';
import { futureParent } from './ancestry.js';
import { dispatch } from './events.js';
import { type Group, groupOf } from './group.js';
import { repaint } from './look.js';
import { DEFAULT_EXTRAS, Flag, type Node } from './node.js';
import { simplify } from './plain.js';
import { hasNamedImage, tellHandlersOfCrossing } from './props.js';
import { recycleRow } from './rows.js';
import type { Scene } from './scene.js';
import { ADOPT, END_STAY } from './script.js';

/**
 * The structural buffer: nodes whose `nextParent` is to be applied, in the order of their latest request.
 * Only one scene runs at a time, so one buffer serves them all. It is null while changes apply at once.
 */
let buffer: Set<Node> | null = null;
const queued = new Set<Node>();
/** The sprites that the queue will add, which count towards the limit already. */
let promised = 0;

/** Runs `work` with structural changes queued, then applies them. */
export function withChangesQueued<Result>(work: () => Result): Result {
  if (!beginQueueing()) return work();
  try {
    return work();
  } finally {
    applyQueued();
  }
}

/** Returns false if changes are being queued already. */
export function beginQueueing(): boolean {
  if (buffer) return false;
  buffer = queued;
  return true;
}

/** Applies the queue, after `earlier`: changes that hooks asked for in a tick gone by. */
export function applyQueued(earlier?: Set<Node>): void {
  buffer = null;
  promised = 0;
  if (queued.size === 0 && !earlier?.size) return;
  const nodes = [...(earlier ?? [])].filter((node) => !queued.has(node)).concat([...queued]);
  queued.clear();
  earlier?.clear();
  relink(nodes);
}

/** Puts `child` under `parent`, or nowhere: now, or when the tree is no longer being walked. */
export function move(child: Node, parent: Node | null): void {
  if (child === parent || (parent === null && child.destroyed)) return;
  if (child === child.home?.camera || (parent && parent === parent.home?.camera)) {
    fail('invalid-value', 'The camera is not part of the tree. Move it with set or run.');
  }
  if (parent) checkMove(child, parent);
  request(child, parent);
}

export function destroy(node: Node): void {
  if (node.destroyed) return;
  if (node === node.home?.camera) move(node, null);
  const doomed = [node];
  for (const each of doomed) {
    each.flags |= Flag.Destroyed;
    recycleRow(each);
    if (!each.group) continue;
    // Descendants are those that the requests so far will leave it with.
    for (const child of new Set([...each.group.children, ...each.group.arriving])) {
      if (futureParent(child) === each && !child.destroyed) doomed.push(child);
    }
  }
  withChangesQueued(() => {
    request(node, null);
    for (const each of doomed) {
      each.runs?.cancelAll();
      dispatch(each, 'destroy', undefined, false);
      each.sprite?.[END_STAY]();
      each.timers = null;
      if (each.flags & Flag.Loading) each.home?.host.trackImage?.(each);
      each.home?.host.destroyed(each);
    }
  });
}

const NONE: readonly Node[] = [];

function checkMove(child: Node, parent: Node): void {
  if (child.destroyed || parent.destroyed) {
    fail(
      'destroyed',
      'A destroyed sprite cannot be added or added to. Use remove() to keep a sprite for later.',
    );
  }
  let depth = heightOf(child);
  let home = parent.home;
  for (let above: Node | null = parent; above; above = futureParent(above)) {
    if (above === child)
      fail('cycle', 'A sprite cannot be added under its own descendant. Move that one out first.');
    home ??= above.home;
    depth++;
  }
  if (home && child.home && home !== child.home) {
    fail('foreign-handle', 'This sprite belongs to another stage. Make a new one for this stage.');
  }
  checkLimit('The depth of the tree', depth, Limit.TreeDepth, 'Nest sprites less deeply.');
  if (!home || child.scene || child.nextParent) return;
  const count = spritesIn(child);
  home.checkRoom(promised + count);
  if (buffer === queued) promised += count;
}

function heightOf(node: Node): number {
  let height = 0;
  for (const child of node.group?.children ?? NONE) height = Math.max(height, 1 + heightOf(child));
  return height;
}

function spritesIn(node: Node): number {
  let count = node.look?.items?.count ?? 1;
  for (const child of node.group?.children ?? NONE) count += spritesIn(child);
  return count;
}

const isSettled = (node: Node | null): boolean => !node || (!node.scene && node.nextParent === undefined);

function request(child: Node, parent: Node | null): void {
  // Nothing walks a tree that is off the stage, so a constructor sees the children that it has just added.
  const atOnce = !buffer || (isSettled(child) && isSettled(parent) && !parent?.group?.arriving.length);
  child.nextParent = parent;
  if (atOnce) relink([child]);
  else {
    buffer?.delete(child);
    buffer?.add(child);
    if (parent) groupOf(parent).arriving.push(child);
  }
}

/**
 * Unlinks all, then links all, then settles who is on the stage. The requests' end state has no cycle, so no
 * step on the way has one, and a sprite that was removed and added again never leaves the stage.
 */
function relink(nodes: readonly Node[]): void {
  const emptied: Node[] = [];
  for (const node of nodes) {
    const { parent } = node;
    if (node.nextParent === undefined || !parent) continue;
    const group = parent.group as Group;
    group.remove(node);
    if (group.size === 0) emptied.push(parent);
    parent.touchInside();
    parent.unbound();
  }
  const orphans: Node[] = [];
  for (const node of nodes) {
    const parent = node.nextParent;
    if (parent === undefined) continue;
    node.nextParent = undefined;
    if (parent?.destroyed) orphans.push(node);
    else if (parent) link(node, parent);
    else if (!node.scene) cancelRuns(node);
  }
  emptied.forEach(simplify);
  const crossed: Node[] = [];
  for (const node of nodes) {
    let top = node;
    while (top.parent) top = top.parent;
    const scene = top === top.home?.root ? top.home : null;
    if (scene !== node.scene) cross(node, scene, crossed);
  }
  if (crossed.length > 0) callHooks(crossed);
  orphans.forEach(destroy);
}

function link(node: Node, parent: Node): void {
  // A hook's request that undoes this one's ancestry may still be waiting for its tick. It goes first.
  for (let above: Node | null = parent; above; above = above.parent) {
    if (above.nextParent !== undefined && isUnder(above, node)) relink([above]);
  }
  const wasAwake = node.flags & Flag.Awake;
  node.flags = (node.flags & ~Flag.Awake) | Flag.Moved | Flag.Restacked;
  node.start = -1;
  node.parent = parent;
  groupOf(parent).insert(node);
  parent.touchInside();
  parent.unbound();
  if (wasAwake) node.wake();
}

function isUnder(node: Node, ancestor: Node): boolean {
  return node.parent !== null && (node.parent === ancestor || isUnder(node.parent, ancestor));
}

function cancelRuns(node: Node): void {
  node.runs?.cancelAll();
  node.group?.children.forEach(cancelRuns);
}

/** Takes a subtree onto `scene`, or off its own. Nodes that have hooks or runs to see to join `crossed`. */
function cross(node: Node, scene: Scene | null, crossed: Node[]): void {
  if (scene !== node.scene) {
    const home = (scene ?? node.home) as Scene;
    node.home = home;
    node.flags ^= Flag.OnStage;
    home.spriteCount += (scene ? 1 : -1) * (node.look?.items?.count ?? 1);
    if (node.flags & Flag.Interactive) home.setInteractive(node, scene !== null);
    if (hasNamedImage(node)) home.host.trackImage?.(node);
    if (node.extras !== DEFAULT_EXTRAS) tellHandlersOfCrossing(node);
    if (scene) {
      if (node.look?.outdated) repaint(node);
      node.sprite?.[ADOPT]();
    } else {
      node.look?.release?.();
      node.group?.release();
    }
    if (node.sprite || (node.runs && !scene)) crossed.push(node);
  }
  for (const child of node.group?.children ?? NONE) cross(child, scene, crossed);
}

function callHooks(nodes: readonly Node[]): void {
  const outer = buffer;
  for (const node of nodes) {
    const home = node.home as Scene;
    const hook = node.scene ? 'onEnter' : 'onLeave';
    buffer = home.changesForNextTick;
    if (!node.scene) {
      node.runs?.cancelAll();
      node.sprite?.[END_STAY]();
    }
    try {
      if (node.scene) node.runs?.prepare();
      node.sprite?.[hook](home.stage);
    } catch (error) {
      home.raise(error, `${node.sprite?.constructor.name}.${hook}()`);
    }
  }
  buffer = outer;
}
