import { warnOnce } from '../../../../shared/warnings.js';
import { Bounds, UNIT_SQUARE } from '../../../scene/bounds.js';
import { Matrix } from '../../../scene/matrix.js';
import type { Node } from '../../../scene/node.js';
import type { Scene } from '../../../scene/scene.js';
import { SpatialHash } from '../../../scene/spatial-hash.js';
import type { MapWatcher } from '../../maps/model/map-model.js';
import type { BodyState } from '../body.js';
import type { Space } from '../space.js';
import type { Sweep } from '../sweep.js';
import { Collider } from './collider.js';

const SMALLEST_CELL = 16;
const FEW = 32;

const quad = new Matrix();
const local = new Bounds();
const area = new Bounds();
const inNoOrder = (): boolean => false;

function isWithin(node: Node | null, ancestor: Node): boolean {
  return node !== null && (node === ancestor || isWithin(node.parent, ancestor));
}

/** All that is solid in a scene. Sprites are filed by where they are in the world, and a map is its own index. */
export class Solids implements MapWatcher {
  /** Goes up whenever any of them changes, which wakes the bodies that rest. */
  revision = 0;
  /** What searches pass over, while it is a solid that moves a body. */
  ignored: Collider | null = null;
  ignoresMoved = false;
  /** While a solid body is being moved by another solid, those that have yet to take their turns will make way. */
  ignoresLaterBodies = false;
  readonly #scene: Scene;
  readonly #byNode = new Map<Node, Collider>();
  readonly #sprites: Collider[] = [];
  readonly #maps: Collider[] = [];
  readonly #moved: Collider[] = [];
  /** Those that have come since the last tick began. */
  readonly #newcomers = new Set<Collider>();
  #room = FEW;
  #hash = new SpatialHash(FEW, SMALLEST_CELL, inNoOrder);
  /** The ticks in which all were last looked at, and in which bodies last had turns. */
  #refreshedIn = -1;
  #turnsIn = -1;
  /** The sprites that a search of the hash has found. */
  readonly #found: number[] = [];
  #foundCount = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get hasSprites(): boolean {
    return this.#sprites.length > 0;
  }

  get isAnyMoved(): boolean {
    return this.#moved.length > 0;
  }

  /** The node may have become solid, stopped being so, or become so in another way. */
  review(node: Node): void {
    const known = this.#byNode.get(node);
    if (known) this.#remove(known);
    if (node.extras.solid && node.look?.items) warnOnce('A batch cannot be solid. Use sprites, or a map.');
    else if (node.scene && node.extras.solid) this.#add(new Collider(node));
    this.cellChanged();
  }

  cellChanged(): void {
    this.revision++;
    this.#scene.host.wake();
  }

  mapChanged(): void {
    for (const collider of this.#maps) collider.readMap();
    this.cellChanged();
  }

  /** Putting a new solid in its place pushes nothing aside. */
  beginTick(): void {
    if (this.#newcomers.size === 0) return;
    for (const collider of this.#newcomers) {
      this.#refresh(collider);
      collider.settle();
    }
    this.#newcomers.clear();
  }

  beginTurns(): void {
    const { tick } = this.#scene;
    this.#refreshAll();
    // What moved while there were no bodies has nothing to push.
    if (this.#turnsIn !== tick - 1) this.endTurns();
    this.#turnsIn = tick;
  }

  endTurns(): void {
    for (let collider = this.#moved.pop(); collider; collider = this.#moved.pop()) {
      collider.settle();
      this.#file(collider);
    }
  }

  /** Looking at many solids for each of many moves would cost too much, so then it is once in a tick. */
  refreshForMove(): void {
    const { acting, tick } = this.#scene;
    if (!acting || this.#refreshedIn !== tick || this.#byNode.size <= FEW) this.#refreshAll();
    if (this.#turnsIn < tick - 1) this.endTurns();
  }

  refreshOne(node: Node): void {
    const collider = this.#byNode.get(node);
    if (collider) this.#refresh(collider);
  }

  /** Tests all that may be on the path of a body's sweep. */
  search(sweep: Sweep, body: BodyState): void {
    const maps = this.#maps;
    for (let i = 0; i < maps.length; i++) this.searchOne(sweep, body, maps[i]);
    if (this.#sprites.length === 0) return;
    local.left = sweep.left + Math.min(0, sweep.dx);
    local.top = sweep.top + Math.min(0, sweep.dy);
    local.right = sweep.right + Math.max(0, sweep.dx);
    local.bottom = sweep.bottom + Math.max(0, sweep.dy);
    this.#foundCount = 0;
    this.#hash.search(area.clear().includeUnder((body.space as Space).toWorld, local), this.#collect);
    for (let i = 0; i < this.#foundCount; i++) this.searchOne(sweep, body, this.#sprites[this.#found[i]]);
  }

  searchOne(sweep: Sweep, { node, space }: BodyState, collider: Collider): void {
    const other = collider.node;
    if (other === node || collider === this.ignored || other.destroyed) return;
    if (this.ignoresMoved && collider.hasMoved) return;
    if (node.group !== null && isWithin(other, node)) return;
    if (this.ignoresLaterBodies && (other.extras.body as BodyState | null)?.tick === this.#scene.tick - 1)
      return;
    collider.search(sweep, space as Space);
  }

  /** Lists each solid that may have run into a body, once, and returns how many. */
  findMoved(body: BodyState, out: (Collider | null)[]): number {
    const space = body.space as Space;
    let count = 0;
    for (let i = 0; i < this.#maps.length; i++) out[count++] = this.#maps[i];
    local.left = body.x + body.left;
    local.top = body.y + body.top;
    local.right = body.x + body.right;
    local.bottom = body.y + body.bottom;
    this.#foundCount = 0;
    area.clear().includeUnder(space.toWorld, local).includeUnder(space.toWorldBefore, local);
    this.#hash.search(area, this.#collect);
    for (let i = 0; i < this.#foundCount; i++) {
      const id = this.#found[i];
      if (this.#found.indexOf(id) === i) out[count++] = this.#sprites[id];
    }
    return count;
  }

  readonly #collect = (id: number): boolean => {
    this.#found[this.#foundCount++] = id;
    return true;
  };

  #refreshAll(): void {
    // A tick's count stays the same until the next begins, so only a look during it says that it has had one.
    this.#refreshedIn = this.#scene.acting ? this.#scene.tick : -1;
    // Backwards, since one whose map has changed is taken out and added again.
    for (let i = this.#sprites.length - 1; i >= 0; i--) this.#refresh(this.#sprites[i]);
    for (let i = this.#maps.length - 1; i >= 0; i--) this.#refresh(this.#maps[i]);
  }

  #refresh(collider: Collider): void {
    if (collider.section !== collider.node.extras.tilemap) this.review(collider.node);
    else if (collider.refresh()) {
      if (!collider.hasMoved) this.#moved.push(collider);
      collider.hasMoved = true;
      this.revision++;
      this.#file(collider);
    }
  }

  /** One that has moved is filed over the whole of its way. */
  #file({ section, isGone, index, world, worldBefore, fit, hasMoved }: Collider): void {
    if (section || isGone) return;
    area.clear().includeUnder(quad.multiply(world, fit), UNIT_SQUARE);
    if (hasMoved) area.includeUnder(quad.multiply(worldBefore, fit), UNIT_SQUARE);
    this.#hash.set(index, area);
  }

  #add(collider: Collider): void {
    this.#byNode.set(collider.node, collider);
    this.#newcomers.add(collider);
    collider.index = (collider.section ? this.#maps : this.#sprites).push(collider) - 1;
    collider.section?.map.watchers.add(this);
    if (this.#sprites.length <= this.#room) {
      this.#file(collider);
      return;
    }
    this.#room *= 2;
    this.#hash = new SpatialHash(this.#room, SMALLEST_CELL, inNoOrder);
    for (const each of this.#sprites) this.#file(each);
  }

  #remove(collider: Collider): void {
    const { node, section, index } = collider;
    const list = section ? this.#maps : this.#sprites;
    const last = list.pop() as Collider;
    this.#byNode.delete(node);
    this.#newcomers.delete(collider);
    collider.isGone = true;
    if (!section) this.#hash.delete(index);
    if (last !== collider) {
      if (!section) this.#hash.renumber(last.index, index);
      list[index] = last;
      last.index = index;
    }
    if (section && !list.some((each) => each.section?.map === section.map)) section.map.watchers.delete(this);
  }
}
