// A link is a line with sprites among its points.

import { lookOf } from '../../scene/look.js';
import { Flag, type Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import { destroy } from '../../scene/tree.js';
import { type BarLink, type BarStyle, BarTable } from './bar-table.js';
import { End, followsCamera, forgetPlaces, fromWorldTo, holdEnds, letGoOfEnds, ROUNDING } from './ends.js';
import { FARTHEST, type LineData } from './line-data.js';

/** The points of a line that has sprites among them. While it is on the stage, it is either listed or in the table. */
export class Link implements BarLink {
  /** As `LineData.coordinates`, with the places of the sprites. */
  readonly points: number[];
  readonly ends: readonly (End | null)[];
  /** One of its sprites is off the stage. */
  isLoose = false;
  /** Its index in the list of `Links`, and its row in their table; -1 for none. */
  place = -1;
  row = -1;
  #links: Links | null = null;

  constructor(
    readonly node: Node,
    private readonly line: LineData,
    private readonly look: { reshape(): void },
  ) {
    this.points = line.coordinates.map((coordinate, i) => (line.sprites[i >> 1] ? NaN : coordinate));
    this.ends = line.sprites.map((sprite) => sprite && End.of(sprite));
  }

  get isFollowing(): boolean {
    return this.#links !== null;
  }

  get table(): BarTable {
    return (this.#links as Links).table;
  }

  /** Follows its sprites from now on, if it is on the stage. Returns whether any has moved. */
  join(): boolean {
    const { node } = this;
    if (!this.#links && node.scene) {
      holdEnds(node, this.line);
      this.#links = node.scene.system(Links);
      this.#links.list(this);
    }
    if (this.row >= 0) this.leaveTable();
    forgetPlaces();
    const hasMoved = this.#locate();
    if (followsCamera) this.#links?.watchCamera();
    forgetPlaces();
    return hasMoved;
  }

  leave(): void {
    if (this.row >= 0) this.leaveTable();
    this.#links?.unlist(this);
    this.#links = null;
    // Off the stage, its sprites must not keep it from being collected.
    if (!this.node.scene) letGoOfEnds(this.node, this.line);
  }

  enterTable(style: BarStyle): void {
    if (this.place >= 0) this.#links?.unlist(this);
    this.#links?.table.put(this, style);
  }

  leaveTable(): void {
    this.table.delete(this);
    this.#links?.list(this);
  }

  follow(): void {
    const { node } = this;
    if (node.flags & Flag.LookStale) lookOf(node);
    else if (this.#locate()) {
      node.touch(Flag.Repainted);
      this.look.reshape();
    }
    if (this.isLoose && this.isFollowing) this.dieWithEnds();
  }

  /** For a sprite that was destroyed before the link held it. */
  dieWithEnds(): void {
    if (this.line.sprites.some(isDestroyed)) destroy(this.node);
  }

  #locate(): boolean {
    const { points } = this;
    const ends = this.ends;
    const { a, b, c, d, x: left, y: top } = fromWorldTo(this.node);
    let hasMoved = false;
    let isLoose = false;
    for (let i = 0; i < ends.length; i++) {
      const end = ends[i];
      if (end === null) continue;
      end.locate();
      const x = a * end.x + c * end.y + left;
      const y = b * end.x + d * end.y + top;
      const size = Math.abs(x) + Math.abs(y);
      if (!(size < FARTHEST)) isLoose = true;
      else if (!(Math.abs(x - points[2 * i]) + Math.abs(y - points[2 * i + 1]) <= ROUNDING * (1 + size))) {
        points[2 * i] = x;
        points[2 * i + 1] = y;
        hasMoved = true;
      }
    }
    hasMoved ||= isLoose !== this.isLoose;
    this.isLoose = isLoose;
    return hasMoved;
  }
}

const isDestroyed = (node: Node | null): boolean => node?.destroyed === true;

/** Brings the links of one scene to their sprites, after all else has moved and before the draw. */
class Links implements System {
  readonly table = new BarTable();
  readonly #scene: Scene;
  readonly #listed: Link[] = [];
  #followsCamera = false;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  list(link: Link): void {
    link.place = this.#listed.push(link) - 1;
  }

  /** Some link can move with the camera alone. */
  watchCamera(): void {
    this.#followsCamera = true;
  }

  unlist(link: Link): void {
    const last = this.#listed.pop() as Link;
    if (last !== link) this.#listed[link.place] = last;
    last.place = link.place;
    link.place = -1;
  }

  beforeQuery(): void {
    this.beforeDraw();
  }

  beforeDraw(): void {
    // A pan or a zoom alone moves no sprite in the world.
    if (!(this.#scene.root.flags & Flag.Inside) && !this.#followsCamera) return;
    const listed = this.#listed;
    this.#followsCamera = false;
    forgetPlaces();
    this.table.follow();
    this.#followsCamera ||= followsCamera;
    // From the last, since one that is destroyed meanwhile gives its place to the last.
    for (let i = listed.length - 1; i >= 0; i--) {
      listed[i]?.follow();
      this.#followsCamera ||= followsCamera;
    }
    forgetPlaces();
  }
}
