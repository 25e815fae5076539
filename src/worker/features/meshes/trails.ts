import type { Frame } from '../../assets/frame.js';
import { State } from '../../render/draw-list.js';
import { type Pen, Space } from '../../render/pen.js';
import { isPaused } from '../../scene/ancestry.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix } from '../../scene/placement.js';
import type { Scene, System } from '../../scene/scene.js';
import { flatColor } from './flat-color.js';
import { RibbonWriter } from './ribbon-writer.js';
import { Point, Track } from './track.js';

export interface TrailStyle {
  readonly ms: number;
  readonly width: number;
  readonly image: Frame | null;
}

const place = new Matrix();
const space = new Space();
const isHidden = (node: Node | null): boolean => node !== null && (!node.visible || isHidden(node.parent));

/** The trail of one node that is on the stage. */
class NodeTrail {
  readonly track = new Track();
  readonly writer = new RibbonWriter();
  /** Whose space the track is in. */
  #parent: Node | null = null;

  constructor(readonly node: Node) {}

  get style(): TrailStyle {
    return this.node.extras.trail as TrailStyle;
  }

  /** Whether the node leaves none for now. */
  get isOff(): boolean {
    return isHidden(this.node) || (this.node.home as Scene).reducedMotion;
  }

  /** Lets so much time pass, and notes where the node is then. */
  follow(dt: number): void {
    const { node, track } = this;
    if (this.isOff || node.parent !== this.#parent) {
      if (track.hasLength) node.touch();
      track.length = 0;
      this.#parent = node.parent;
    }
    if (this.isOff || isPaused(node) || (track.endsAt(localMatrix(node, place)) && dt === 0)) return;
    if (track.hasLength) node.touch();
    track.now += dt;
    track.record(place, this.style.ms);
  }

  draw(pen: Pen): void {
    const { node, track, writer } = this;
    const { ms, width, image } = this.style;
    const outer = pen.space;
    const blend = (node.flags & Flag.Blend) >> Flag.BlendShift;
    space.matrix.copy(outer.matrix);
    space.clip = outer.clip;
    space.alpha = outer.alpha * Math.min(node.alpha, 1);
    space.state = outer.state | blend;
    if (node.extras.sampling === 'nearest') space.state |= State.Nearest;
    else if (node.extras.sampling === 'linear') space.state &= ~State.Nearest;
    pen.space = space;
    pen.list.blends |= 1 << blend;
    pen.tint = image ? node.tint : flatColor(node, node.tint);
    writer.ribbon.ms = ms;
    writer.ribbon.halfWidth = width / 2;

    // Between two fixed steps, the sprite is drawn short of the track's end.
    const { points } = track;
    const head = Math.max(0, track.length - Point.Size);
    const headX = points[head + Point.X];
    const headY = points[head + Point.Y];
    if (node.flags & Flag.Interpolated && track.hasLength && !track.restsFrom(head - Point.Size)) {
      localMatrix(node, place);
      points[head + Point.X] = place.x;
      points[head + Point.Y] = place.y;
    }
    writer.write(pen, track, image);
    points[head + Point.X] = headX;
    points[head + Point.Y] = headY;
    pen.space = outer;
  }
}

/** The trails of one scene. */
class Trails implements System {
  readonly #scene: Scene;
  readonly #byNode = new Map<Node, NodeTrail>();
  /** The same, to walk without an iterator. Null once one has come or gone. */
  #listed: NodeTrail[] | null = null;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get busy(): boolean {
    return this.#all.some(needsTicks);
  }

  /** Starts or ends the node's trail, if its props or its place call for that. */
  review(node: Node): void {
    const trail = this.#byNode.get(node);
    if ((trail !== undefined) === (node.extras.trail !== null && node.scene !== null)) return;
    this.#listed = null;
    trail?.writer.entry.release();
    if (trail) this.#byNode.delete(node);
    else this.#byNode.set(node, new NodeTrail(node));
  }

  /** A new trail starts where its node is before the tick moves it. */
  deliverInput(): void {
    const all = this.#all;
    for (let i = 0; i < all.length; i++) if (all[i].track.length === 0) all[i].follow(0);
  }

  afterActions(): void {
    const all = this.#all;
    const { dt } = this.#scene;
    for (let i = 0; i < all.length; i++) all[i].follow(dt);
  }

  /** Takes in moves that no tick has seen. */
  beforeDraw(): void {
    const all = this.#all;
    for (let i = 0; i < all.length; i++) if (!(all[i].node.flags & Flag.Interpolated)) all[i].follow(0);
  }

  draw(pen: Pen, node: Node): void {
    this.#byNode.get(node)?.draw(pen);
  }

  get #all(): NodeTrail[] {
    this.#listed ??= [...this.#byNode.values()];
    return this.#listed;
  }
}

const needsTicks = ({ track, node, isOff }: NodeTrail): boolean =>
  track.hasLength && (isOff || !isPaused(node));

export const trailsOf = (scene: Scene): Trails => scene.system(Trails);
