import { features } from '../registry/registry.js';
import type { KeptBillboard } from '../scene/billboard.js';
import { Bounds } from '../scene/bounds.js';
import { boxOf } from '../scene/geometry.js';
import { type Group, groupOf } from '../scene/group.js';
import { childrenToDraw } from '../scene/indexing.js';
import { lookOf } from '../scene/look.js';
import type { KeptMask } from '../scene/mask.js';
import { Matrix } from '../scene/matrix.js';
import { Flag, type Node } from '../scene/node.js';
import { boundsOfSubtree, localMatrix, placeQuad } from '../scene/placement.js';
import { prefetch } from '../scene/prefetch.js';
import { restack } from '../scene/props.js';
import type { Scene } from '../scene/scene.js';
import type { KeptTrail } from '../scene/trail.js';
import { ClipSlot } from './clip-slot.js';
import { State } from './draw-list.js';
import type { LayerWriter } from './layers/layer-kind.js';
import type { DrawnLook } from './pen.js';
import { Dependence, type Pen, Space } from './pen.js';

/**
 * Brings a retained draw list up to date with a tree, visiting only what changed.
 *
 * Each node owns a run of slots: its own look, then its children's runs in paint order. Slots are written
 * strictly in ascending order, so an unchanged node that starts at or after the cursor is still intact and can
 * be stepped over. Blank gaps between runs absorb most adds and removes without moving the siblings.
 */
export function compose(pen: Pen, scene: Scene, top = scene.root): void {
  pen.cursor = 0;
  scene.camera.flags &= ~Flag.Changes;
  scene.restackedInDraw = restacked;
  drawNode(pen, top, 0);
  scene.restackedInDraw = null;
  while (restacked.length > 0) restack(restacked.pop() as Node);
}

/** A mask that draws the node's children itself, through `draw`. */
export interface ChildrenMask extends KeptMask {
  drawChildren(pen: Pen, node: Node, inherited: number, draw: typeof drawChildren): void;
}

/** A look whose items lie at depths among its node's children. The pen is in the space of those. */
export interface Interleaved {
  begin(pen: Pen): void;
  /** Draws those that it has left, up to this `zIndex`. */
  drawUpTo(pen: Pen, zIndex: number): void;
}

/** So many nodes are still in the processor's cache when the pen comes to them. */
const LONGEST_RUN = 64;

/** One space for each level of the walk. */
const spaces: Space[] = [];
const restacked: Node[] = [];
let depth = 0;
let lastStamp = 0;
const onScreen = new Bounds();
const mirror = new Matrix();

export function newStamp(): number {
  // Far apart, since the items of a batch count up from theirs.
  lastStamp = (lastStamp + 0x1000193) & 0x3fffffff;
  return lastStamp;
}

function pushSpace(pen: Pen): Space {
  const outer = pen.space;
  spaces[depth] ??= new Space();
  const space = spaces[depth++];
  space.alpha = outer.alpha;
  space.state = outer.state;
  space.clip = outer.clip;
  pen.space = space;
  return space;
}

function popSpace(pen: Pen, outer: Space): void {
  depth--;
  pen.space = outer;
}

/** Draws a complex node. `inherited` has Moved and Restacked if an ancestor passes them down. */
function drawNode(pen: Pen, node: Node, inherited: number): void {
  const flags = node.flags | inherited;
  const start = pen.cursor;
  node.flags &= ~Flag.Changes;
  node.start = start;
  if (flags & Flag.Restacked) node.stamp = newStamp();
  pen.stamp = node.stamp;
  pen.reserve(1);
  if (flags & Flag.IsMask) pen.skip();
  else drawComplex(pen, node, flags);
  node.span = pen.cursor - start;
}

/**
 * Draws `nodes[from]`, and if it is plain, those after it that are plain too and can follow it directly, up to `limit`.
 * Returns the index of the first that it left.
 */
function drawRun(pen: Pen, nodes: readonly Node[], from: number, limit: number, inherited: number): number {
  if (nodes[from].flags & Flag.Complex) {
    if (nodes[from].flags & Flag.InRuns) {
      const end = (nodes[from].look as Required<DrawnLook>).drawRun(pen, nodes, from, limit, inherited);
      if (end > from) return end;
    }
    drawNode(pen, nodes[from], inherited);
    return from + 1;
  }
  const last = Math.min(limit, from + LONGEST_RUN);
  let end = from;
  for (let slot = pen.cursor; end < last; end++, slot++) {
    const node = nodes[end];
    const flags = node.flags | inherited;
    const staysPut = !inherited && (flags & Flag.Changes ? node.start > slot : node.start >= slot);
    if (end > from && (flags & Flag.Complex || staysPut)) break;
    node.flags &= ~Flag.Changes;
    node.start = slot;
    node.span = 1;
    if (flags & Flag.Restacked) node.stamp = newStamp();
    if (!(flags & Flag.Placed)) placeQuad(node);
  }
  pen.reserve(end - from);
  pen.quads(nodes, from, end);
  return end;
}

function drawComplex(pen: Pen, node: Node, flags: number): void {
  const { extras } = node;
  if (!node.shows || node.alpha <= 0) {
    // What changes while it is hidden is not tracked, so nothing kept for it can be trusted afterwards.
    node.group?.release();
    node.stamp = -1;
    pen.skip();
    return;
  }
  (extras.trail as KeptTrail | null)?.draw(pen, node);
  const { space: outer, cursor: start } = pen;
  const space = pushSpace(pen);
  space.matrix.multiply(outer.matrix, localMatrix(node, space.matrix));
  if (isOutOfView(node, flags, space)) {
    node.flags |= Flag.Culled;
    popSpace(pen, outer);
    pen.skip();
    return;
  }
  node.flags &= ~Flag.Culled;
  if (node.stamp < 0 || flags & Flag.Culled) flags |= Flag.Moved | Flag.Restacked;
  // Clips and repainted textures change pixels without changing an item's other words.
  const restamps =
    flags & (Flag.Repainted | Flag.Restacked) || (flags & Flag.Moved && (extras.clip || extras.tiled));
  if (restamps && (node.look?.kind !== null || node.stamp < 0)) node.stamp = newStamp();

  (extras.billboard as KeptBillboard | null)?.prepare(pen);
  if (extras.fixedSize) pen.dependence |= Dependence.Zoom;
  if (node.alpha < 1) space.alpha *= node.alpha;
  if (extras.sampling === 'nearest') space.state |= State.Nearest;
  else if (extras.sampling === 'linear') space.state &= ~State.Nearest;

  const layer = layerOf(node);
  if (layer) {
    applyPaint(pen, node);
    layer.draw(pen, node, flags, drawLayerContents);
  } else drawContents(pen, node, flags, true);
  popSpace(pen, outer);
  if (pen.cursor === start) pen.skip();
}

/** Only a group that has been drawn, and has since moved as a whole, is asked: other changes must be taken in. */
function isOutOfView(node: Node, flags: number, { matrix, clip }: Space): boolean {
  if (!node.group || !node.parent || node.stamp < 0 || flags & (Flag.Inside | Flag.Repainted)) return false;
  const bounds = boundsOfSubtree(node);
  return onScreen.clear().includeUnder(matrix, bounds).isFarFrom(clip);
}

/** The node's outermost layer, if its props ask for any. */
export function layerOf(node: Node): LayerWriter | null {
  const { layers } = features;
  const outermost = (node.group?.layer ?? null) as LayerWriter | null;
  let next = outermost;
  let same = true;
  for (let i = 0; i < layers.length && same; i++) {
    if (!layers[i].suits(node)) continue;
    same = next?.kind === layers[i];
    next = next?.inner ?? null;
  }
  if (same && !next) return outermost;
  if (outermost) node.group?.release();
  let layer: LayerWriter | null = null;
  for (let i = layers.length - 1; i >= 0; i--) {
    if (layers[i].suits(node)) layer = Object.assign(new layers[i].Writer(layers[i]), { inner: layer });
  }
  if (layer) groupOf(node).layer = layer;
  return layer;
}

/** Tint and blend apply to a node's own look, or to the whole of its layer. */
function applyPaint(pen: Pen, node: Node): void {
  const blend = (node.flags & Flag.Blend) >> Flag.BlendShift;
  pen.space.state |= blend;
  pen.list.blends |= 1 << blend;
  pen.tint = node.tint;
  pen.stamp = node.stamp;
}

export function drawLayerContents(pen: Pen, node: Node, everything: boolean): void {
  pen.tint = 0xffffff;
  pen.stamp = node.stamp;
  drawContents(pen, node, everything ? Flag.Moved | Flag.Restacked : 0, false);
}

function drawContents(pen: Pen, node: Node, flags: number, withPaint: boolean): void {
  const { group, extras } = node;
  const hasLook = node.frame !== null || lookOf(node) !== null;
  if (group === null) {
    if (hasLook) drawOwnLook(pen, node, withPaint);
    return;
  }
  if (hasLook) {
    const outer = pen.space;
    pushSpace(pen).matrix.copy(outer.matrix);
    drawOwnLook(pen, node, withPaint);
    popSpace(pen, outer);
  }

  let inherited = flags & (Flag.Moved | Flag.Restacked);
  const mask = extras.mask as ChildrenMask | null;
  if (mask?.childrenOnly) mask.drawChildren(pen, node, inherited, drawChildren);
  else {
    if (applyClip(pen, node, group) && inherited) inherited |= Flag.Restacked;
    drawChildren(pen, group, inherited);
  }
  // If a hook changed a child meanwhile, the next walk has to look at them all.
  group.changedCount = node.flags & Flag.Inside ? -1 : 0;
}

/** Returns whether the node has one. */
function applyClip(pen: Pen, node: Node, group: Group): boolean {
  if (node.extras.clip) {
    boxOf(node, pen.box);
    group.clip ??= new ClipSlot();
    (group.clip as ClipSlot).apply(pen);
  } else if (group.clip) {
    group.clip.release();
    group.clip = null;
  }
  return node.extras.clip;
}

/** It changes the pen's space, and so may the look. */
function drawOwnLook(pen: Pen, node: Node, withPaint: boolean): void {
  const box = boxOf(node, pen.box);
  if (node.flags & (Flag.FlipX | Flag.FlipY)) {
    const { flipX, flipY } = node.extras;
    mirror.a = flipX ? -1 : 1;
    mirror.d = flipY ? -1 : 1;
    mirror.x = flipX ? 2 * box.left + box.width : 0;
    mirror.y = flipY ? 2 * box.top + box.height : 0;
    pen.space.matrix.multiply(pen.space.matrix, mirror);
  }
  if (withPaint) applyPaint(pen, node);
  try {
    if (node.look) (node.look as DrawnLook).draw(pen);
    else if (node.frame) pen.cover(node.frame, box);
  } catch (error) {
    node.home?.raise(error, 'Drawing a sprite');
  }
}

function drawChildren(pen: Pen, group: Group, inherited: number): void {
  if (group.between) inherited |= Flag.Moved;
  const children = childrenToDraw(group, pen.space.matrix, pen.space.clip, inherited !== 0);
  if (group.slotsLost) inherited |= Flag.Moved | Flag.Restacked;
  group.slotsLost = false;
  const listed = group.changedCount;
  const allowance = 16 + ((group.end - group.first) >> 2);
  const inPlace = pen.cursor === group.first;
  group.first = pen.cursor;
  group.changedCount = -1;
  // In one step, which leaves none of the spare room that growing by a share each time would.
  pen.reserve(children.length);

  if (group.between) drawInterleaved(pen, children, inherited, group.between as Interleaved);
  else if (inherited) {
    for (let i = 0; i < children.length; ) {
      const end = Math.min(i + LONGEST_RUN, children.length);
      if (group.spatial) prefetch(children, i, end);
      while (i < end) i = drawRun(pen, children, i, end, inherited);
    }
  } else if (listed < 0 || !inPlace) {
    drawInOrder(pen, children, 0, allowance);
  } else {
    const resized = drawListed(pen, group.changed as Node[], sortListed(group, listed), allowance);
    if (resized) drawInOrder(pen, children, children.indexOf(resized) + 1, allowance);
    else pen.cursor = group.end;
  }
  group.end = pen.cursor;
  if (listed > 0) group.changed.fill(null, 0, listed);
}

function drawInterleaved(pen: Pen, children: readonly Node[], inherited: number, look: Interleaved): void {
  look.begin(pen);
  for (let i = 0; i < children.length; i++) {
    look.drawUpTo(pen, children[i].extras.zIndex);
    drawRun(pen, children, i, i + 1, inherited);
  }
  look.drawUpTo(pen, Infinity);
}

/** Sorts the first `count` changed children by their slots, leaving out any that have none. Returns how many are left. */
function sortListed({ changed: listed, spatial }: Group, count: number): number {
  const changed = listed as Node[];
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const child = changed[i];
    if (spatial !== null && !(child.flags & Flag.Near)) continue;
    let at = kept++;
    for (; at > 0 && changed[at - 1].start > child.start; at--) changed[at] = changed[at - 1];
    changed[at] = child;
  }
  return kept;
}

/**
 * Redraws a few changed children where they are. Stops at one that has outgrown its slots, or has left more than
 * `allowance` of them blank, and returns it.
 */
function drawListed(pen: Pen, changed: Node[], count: number, allowance: number): Node | null {
  for (let i = 0; i < count; i++) {
    const child = changed[i];
    const end = child.start + child.span;
    pen.cursor = child.start;
    drawRun(pen, changed, i, i + 1, 0);
    if (pen.cursor > end || end - pen.cursor > allowance) return child;
    pen.skipTo(end);
  }
  return null;
}

/** Walks children from `from` on, leaving each where it is as long as gaps stay within `allowance` slots. */
function drawInOrder(pen: Pen, children: readonly Node[], from: number, allowance: number): void {
  for (let i = from; i < children.length; ) {
    const child = children[i];
    const gap = child.start - pen.cursor;
    if (gap !== 0) {
      // A large subtree that must give way leaves room, so that a growing neighbour does not push it each time.
      const room = gap > 0 ? gap : child.start < 0 ? 0 : child.span >> 3;
      if (room <= allowance) {
        allowance -= room;
        pen.skipTo(pen.cursor + room);
      }
    }
    if (child.start !== pen.cursor || child.flags & Flag.Changes)
      i = drawRun(pen, children, i, children.length, 0);
    else {
      pen.cursor += child.span;
      i++;
    }
  }
}
