import type { Frame } from '../../assets/frame.js';
import { RenderTarget, Texture } from '../../assets/texture.js';
import { Bounds, type Edges } from '../../scene/bounds.js';
import type { Box } from '../../scene/geometry.js';
import type { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { Flag } from '../../scene/node.js';
import { boundsOfSubtree } from '../../scene/placement.js';
import type { Entry, Layer } from '../draw-list.js';
import { DrawList, EntryKind, State } from '../draw-list.js';
import { affordable, Raster } from '../looks/raster.js';
import { PLANE, visiblePart } from '../looks/view.js';
import { Dependence, Pen, Space } from '../pen.js';
import type { DrawContents, LayerKind, LayerWriter } from './layer-kind.js';

const MAX_SIDE = 8192;
const FAR = 2 ** 29;
const NO_REACH: Edges = { left: 0, top: 0, right: 0, bottom: 0 };

const itemBounds = new Bounds();
const listBounds = new Bounds();

/**
 * A node and its descendants in a draw list of their own, in the node's axes at the screen's scale. By itself it is a
 * cache. A subclass shows something that is made from it instead.
 */
export class LayerBuffer implements LayerWriter {
  inner: LayerWriter | null = null;
  private readonly list = new DrawList();
  private readonly pen = new Pen(this.list);
  private readonly space = new Space();
  private readonly edges = { left: -FAR, top: -FAR, right: FAR, bottom: FAR, turned: null };
  private readonly target = new RenderTarget();
  protected readonly entry: Layer = {
    kind: EntryKind.Layer,
    region: 0,
    bounds: new Bounds(),
    list: this.list,
    texture: new Texture(this.target, true),
  };
  protected readonly raster = new Raster();
  /** Of a group that is not kept whole, so much more than shows is kept on each side. */
  protected readonly margin: number = 1 / 2;
  /** Around all that a subclass makes of a point at the origin, in the node's units. */
  protected reach = NO_REACH;
  /** The part of the node's space that may show in this draw. */
  protected readonly view = new Bounds();
  /** The part whose contents can reach that. */
  private readonly needed = new Bounds();
  /** The reach that the resolution was chosen for. */
  private fittedReach = NO_REACH;
  /** The part of the group's space that is kept, while it cannot all be. */
  private window: Bounds | null = null;
  /** The scale that the screen showed the group at when it was composited, and how much of that was affordable. */
  private scaleX = 0;
  private scaleY = 0;
  private resolution = 1;
  private nearest = 0;
  private zoom = 1;
  /** The buffer's top-left corner, in buffer pixels from the group's origin. */
  private left = 0;
  private top = 0;

  constructor(readonly kind: LayerKind) {}

  draw(outer: Pen, node: Node, flags: number, drawContents: DrawContents): void {
    const { a, b, c, d } = outer.space.matrix;
    const scaleX = Math.sqrt(a * a + b * b);
    const scaleY = Math.sqrt(c * c + d * d);
    const visible = visiblePart(outer, PLANE);
    if (!visible || !(scaleX * scaleY > 0 && scaleX * scaleY < Infinity)) {
      this.scaleX = 0;
      outer.skipTo(outer.cursor + 1);
      return;
    }
    const nearest = outer.space.state & State.Nearest;
    const rescaled = Math.abs(this.scaleX / scaleX - 1) + Math.abs(this.scaleY / scaleY - 1) > 1e-6;
    let everything = (flags & Flag.Repainted) !== 0 || rescaled || nearest !== this.nearest;
    const zoom = node.home?.camera.extras.zoom ?? 1;
    const { dependence } = this.pen;
    everything ||= (dependence & Dependence.Zoom) !== 0 && zoom !== this.zoom;
    everything ||= (dependence & Dependence.Place) !== 0 && (flags & Flag.Moved) !== 0;
    this.setView(visible);
    everything ||= !this.raster.live || (this.window !== null && !this.window.contains(this.needed));
    everything ||=
      this.reach !== this.fittedReach &&
      (this.resolution < 1 || this.shareFor(this.list.width, this.list.height) < 1);
    this.fittedReach = this.reach;
    const isNew = everything || (flags & Flag.Inside) !== 0 || isAnyStale(this.inner, node);
    if (isNew) {
      const contents = boundsOfSubtree(node);
      const isWhole = fitsWhole(contents, scaleX, scaleY) && this.isWorthKeepingWhole(contents);
      everything ||= isWhole !== (this.window === null);
      if (everything) {
        this.resolution = 1;
        this.pen.dependence = 0;
        const { view, margin } = this;
        this.window = isWhole ? null : (this.window ?? new Bounds()).copy(this.needed);
        this.window?.pad((view.right - view.left) * margin, (view.bottom - view.top) * margin);
      }
      if (rescaled) {
        this.scaleX = scaleX;
        this.scaleY = scaleY;
      }
      this.nearest = nearest;
      this.zoom = zoom;
      // Only drawing tells where the contents lie. If that is not where the buffer is, move it and draw again.
      for (let attempt = 0; attempt < 5; attempt++) {
        this.begin();
        if (this.inner) this.inner.draw(this.pen, node, attempt > 0 ? 0 : flags, drawContents);
        else drawContents(this.pen, node, everything);
        this.pen.finish();
        if (this.fit()) break;
        everything = true;
      }
      this.publish();
    }
    outer.dependence |= this.pen.dependence;
    this.present(outer, node, isNew);
  }

  /** Writes what the node shows, given the buffer. `_isNew` tells whether that has been composited again. */
  protected present(outer: Pen, _node: Node, _isNew: boolean): void {
    this.place(outer, this.raster.frames[0], this.entry);
  }

  /** Asked of contents that the budget has room for. If not, only what is near the view is kept. */
  protected isWorthKeepingWhole(_contents: Bounds): boolean {
    return true;
  }

  /** From the node's space to the buffer's pixels. */
  protected get matrix(): Matrix {
    const { scaleX, scaleY, resolution } = this;
    return this.space.matrix.set(scaleX * resolution, 0, 0, scaleY * resolution, -this.left, -this.top);
  }

  /** Draws a frame where the buffer lies, as an entry. Takes one slot. */
  protected place(outer: Pen, frame: Frame, entry: Entry): void {
    const unitX = 1 / (this.scaleX * this.resolution);
    const unitY = 1 / (this.scaleY * this.resolution);
    outer.frame(
      frame,
      this.left * unitX,
      this.top * unitY,
      this.list.width * unitX,
      this.list.height * unitY,
    );
    const slot = outer.cursor - 1;
    outer.list.measure(slot, entry.bounds);
    outer.list.attach(slot, entry);
  }

  release(): void {
    this.raster.release();
    this.inner?.release();
  }

  private setView({ left, top, width, height }: Box): void {
    const { view, needed, reach } = this;
    view.left = left;
    view.top = top;
    view.right = left + width;
    view.bottom = top + height;
    needed.left = view.left - reach.right;
    needed.top = view.top - reach.bottom;
    needed.right = view.right - reach.left;
    needed.bottom = view.bottom - reach.top;
  }

  /** How much of its resolution a buffer of this size can afford, with room for the reach. */
  private shareFor(width: number, height: number): number {
    const { left, top, right, bottom } = this.reach;
    const { scaleX, scaleY, resolution } = this;
    return affordableShare(
      width + (right - left) * scaleX * resolution,
      height + (bottom - top) * scaleY * resolution,
    );
  }

  private begin(): void {
    const { pen, space } = this;
    space.state = this.nearest;
    const { edges, window } = this;
    const { a, d, x, y } = this.matrix;
    edges.left = window ? Math.floor(window.left * a + x) : -FAR;
    edges.top = window ? Math.floor(window.top * d + y) : -FAR;
    edges.right = window ? Math.ceil(window.right * a + x) : FAR;
    edges.bottom = window ? Math.ceil(window.bottom * d + y) : FAR;
    space.clip = edges;
    pen.space = space;
    pen.cursor = 0;
  }

  /** Sizes the list to its items. Returns false if they must be drawn again to lie within it. */
  private fit(): boolean {
    const { list } = this;
    listBounds.clear();
    for (let slot = 0; slot < list.count; slot++) listBounds.include(list.measure(slot, itemBounds));
    // With a clear border, an item's edge is filtered alike whatever else the window happens to hold.
    if (this.window) listBounds.pad(1, 1);
    const { left, top, right, bottom, empty } = listBounds.cutTo(this.edges);
    if (empty) {
      list.width = list.height = 1;
      // The reach of even one texel can be too much.
      this.resolution *= Math.min(1, this.shareFor(1, 1));
      return true;
    }
    const width = right - left;
    const height = bottom - top;
    const share = this.shareFor(width, height);
    const shrink = share < 1 ? share * 0.99 : 1;
    this.resolution *= shrink;
    this.left = Math.floor((this.left + left) * shrink);
    this.top = Math.floor((this.top + top) * shrink);
    list.width = Math.ceil(width * shrink);
    list.height = Math.ceil(height * shrink);
    return left === 0 && top === 0 && shrink === 1;
  }

  private publish(): void {
    const { raster, list, target } = this;
    const { texture } = this.entry;
    if (!raster.live || target.width !== list.width || target.height !== list.height)
      this.entry.region = raster.retarget(texture, list.width, list.height).id;
    texture.version++;
  }
}

const isAnyStale = (layer: LayerWriter | null, node: Node): boolean =>
  layer !== null && (layer.isStale?.(node) || isAnyStale(layer.inner, node));

const affordableShare = (width: number, height: number): number =>
  Math.min(MAX_SIDE / Math.max(width, height), affordable(width, height) / width);

function fitsWhole(
  { left, top, right, bottom, empty, endless }: Bounds,
  scaleX: number,
  scaleY: number,
): boolean {
  if (endless) return false;
  return empty || affordableShare((right - left) * scaleX + 2, (bottom - top) * scaleY + 2) >= 1;
}
