import { Flag, type Node } from '../../scene/node.js';
import type { Scene, System } from '../../scene/scene.js';
import type { BodyState } from './body.js';
import { Contacts } from './contacts.js';
import { shove } from './shove.js';
import { Slide } from './slide.js';
import { Solids } from './solids/solids.js';
import { Space } from './space.js';
import { Travel } from './travel.js';

/** A stack of solid bodies takes its turns from the bottom, as far down as this. */
const TALLEST_STACK = 256;

/** Gives a scene's bodies their turns, once the sprites have acted and before anything follows them. */
export class Bodies implements System {
  readonly slide: Slide;
  readonly #all: BodyState[] = [];
  readonly #spaces = new WeakMap<Node, Space>();
  readonly #scene: Scene;
  readonly #solids: Solids;
  readonly #contacts = new Contacts();
  readonly #travel: Travel;
  #isAnyAwake = false;
  /** The scene's version when all were last looked at, if it has been drawn since. */
  #seenVersion = -1;
  #seenRevision = -1;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#solids = new Solids(scene);
    this.slide = new Slide(this.#solids, this.#contacts);
    this.#travel = new Travel(this.slide);
  }

  /** Any change to the scene may have moved a solid or a body, so it takes one more tick to find that none has. */
  get busy(): boolean {
    if (this.#all.length === 0) return false;
    const isSeen = this.#seenVersion === this.#scene.version && this.#seenRevision === this.#solids.revision;
    return this.#isAnyAwake || !isSeen;
  }

  add(body: BodyState): void {
    if (body.index < 0) body.index = this.#all.push(body) - 1;
    this.#stir();
  }

  remove(body: BodyState): void {
    if (body.index < 0) return;
    const last = this.#all.pop() as BodyState;
    if (last !== body) this.#all[body.index] = last;
    last.index = body.index;
    body.index = body.restsAt = -1;
    body.ground = body.space = null;
    body.sides = 0;
  }

  spaceOf(parent: Node): Space {
    let space = this.#spaces.get(parent);
    if (!space) {
      space = new Space(parent, this.#stir);
      this.#spaces.set(parent, space);
    }
    return space;
  }

  beforeActions(): void {
    this.#solids.beginTick();
  }

  afterSprites(): void {
    const all = this.#all;
    const scene = this.#scene;
    const solids = this.#solids;
    this.#isAnyAwake = false;
    if (all.length === 0) return;
    solids.beginTurns();
    this.#travel.beginTick(scene.dt);
    // Those that are solid go first, since they move the others.
    if (solids.hasSprites)
      for (let i = 0; i < all.length; i++) if (all[i].node.extras.solid) this.#turn(all[i], 0);
    for (let i = 0; i < all.length; i++) this.#turn(all[i], 0);
    solids.endTurns();
    this.#seenVersion = scene.changed ? -1 : scene.version;
    this.#seenRevision = solids.revision;
    this.#contacts.tell();
  }

  readonly #stir = (): void => {
    this.#isAnyAwake = true;
    this.#scene.host.wake();
  };

  #turn(body: BodyState, depth: number): void {
    const { tick } = this.#scene;
    const { node } = body;
    if (body.tick === tick || node.destroyed) return;
    const carrier = body.ground?.node.extras.body as BodyState | null | undefined;
    if (carrier && carrier.index >= 0 && depth < TALLEST_STACK) this.#turn(carrier, depth + 1);
    // Under opposite gravities, two may stand on one another.
    if (body.tick === tick) return;
    body.tick = tick;
    if (body.space?.node !== node.parent) {
      body.space = this.spaceOf(node.parent as Node);
      body.ground = null;
      body.restsAt = -1;
    }
    const { space } = body;
    if (space.tick !== tick) space.beginTick(tick);
    if (space.isPaused || (node.flags & Flag.Complex && node.extras.paused) || space.isFlat) {
      body.restsAt = -1;
      return;
    }
    const solids = this.#solids;
    const isChanged = body.readNode() || space.hasMoved;
    if (!isChanged && body.restsAt === solids.revision) return;
    const { vx, vy } = body;
    const isFree = this.#move(body, space);
    const hasMoved = body.writeNode();
    if (hasMoved && solids.hasSprites && node.extras.solid) solids.refreshOne(node);
    const isStill = !hasMoved && vx === 0 && vy === 0 && body.vx === 0 && body.vy === 0 && this.#scene.dt > 0;
    body.restsAt = isStill || !isFree ? solids.revision : -1;
    if (body.restsAt < 0) this.#isAnyAwake = true;
  }

  /** Returns false for a body that is buried. */
  #move(body: BodyState, space: Space): boolean {
    const { sides } = body;
    this.#contacts.beginTurn(body);
    // With no time passing it presses against nothing, but still touches what it did.
    if (this.#scene.dt === 0) body.sides = sides;
    if (body.ground?.isGone) body.ground = null;
    if (this.#solids.isAnyMoved || space.hasMoved) shove(body, this.slide);
    const isFree = this.#travel.move(body);
    this.#solids.ignoresLaterBodies = false;
    return isFree;
  }
}
