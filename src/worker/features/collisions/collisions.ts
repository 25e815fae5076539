import type { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { Grid } from './grid.js';
import { Outlines } from './outlines.js';
import { At, intersect } from './overlap.js';

/** It gets the indices only if either of the two is an item. */
export type CollisionListener = (a: Node, b: Node, ...indices: (number | undefined)[]) => void;

/** A node that has either tag, or one of its items. */
class Body {
  isA = false;
  isB = false;
  /** The first `contactCount` are the bodies that it overlapped when last tested. */
  readonly contacts: Body[] = [];
  contactCount = 0;
  /** The last turn that found this among the earlier contacts; negated once that turn has found it again. */
  mark = 0;
  /** A batch's, by index. */
  items: Body[] | null = null;
  /** Its batch has shrunk past it. An item that has its index later is another. */
  dropped = false;

  constructor(
    readonly node: Node,
    readonly index?: number,
  ) {}

  /** What an earlier listener has destroyed or removed collides no more. */
  get isGone(): boolean {
    return this.node.destroyed || this.node.nextParent === null || this.isSpent;
  }

  /** An item is done away with by hiding it, or by a resize. */
  get isSpent(): boolean {
    return this.index !== undefined && (this.dropped || !this.node.look?.items?.item(this.index).visible);
  }
}

/** One listener for when sprites of two tags meet. */
export class Collisions {
  readonly #byNode = new Map<Node, Body>();
  /** Those of `byNode`, as they were when `stale` was last cleared. */
  #sprites: Body[] = [];
  #stale = false;
  /** One for each outline: those sprites, with its items in place of a batch. */
  readonly #bodies: Body[] = [];
  readonly #outlines = new Outlines();
  readonly #grid = new Grid();
  #testedVersion = -1;
  #turn = 0;
  readonly #scene: Scene;
  readonly #tagA: string;
  readonly #tagB: string;
  #listener: CollisionListener | null;

  constructor(scene: Scene, tagA: string, tagB: string, listener: CollisionListener | null) {
    this.#scene = scene;
    this.#tagA = tagA;
    this.#tagB = tagB;
    this.#listener = listener;
  }

  /** A sprite that the page has moved needs a tick, although nothing else may. */
  get busy(): boolean {
    return this.#testedVersion !== this.#scene.version;
  }

  stop(): void {
    this.#listener = null;
  }

  /** The node has or had one of the tags, and may have been resized. */
  update(node: Node): void {
    const body = this.#byNode.get(node) ?? new Body(node);
    this.#byNode.set(node, body);
    for (const item of body.items?.splice(node.look?.items?.count ?? 0) ?? []) item.dropped = true;
    this.#stale = true;
  }

  testAll(): void {
    const scene = this.#scene;
    const grid = this.#grid;
    if (!this.busy) return;
    // The version stands still from a scene's first change until its draw.
    this.#testedVersion = scene.changed ? -1 : scene.version;
    if (this.#stale) this.#list();
    this.#outline();
    const bodies = this.#bodies;
    const { shapes } = this.#outlines;
    grid.reset(shapes, bodies.length);
    for (let i = 0; i < bodies.length; i++) if (bodies[i].isA) grid.expect(shapes, i);
    for (let i = 0; i < bodies.length; i++) if (bodies[i].isB) grid.add(shapes, i);
    for (let i = 0; i < bodies.length; i++) if (bodies[i].isA) this.#test(i);
  }

  #list(): void {
    this.#stale = false;
    this.#sprites = [];
    for (const body of this.#byNode.values()) {
      const { node } = body;
      body.isA = node.extras.tags.includes(this.#tagA);
      body.isB = node.extras.tags.includes(this.#tagB);
      // Only now, so that one which has left and come back since the last test keeps its contacts.
      if ((body.isA || body.isB) && node.parent && node.scene) this.#sprites.push(body);
      else this.#byNode.delete(node);
      trimContacts(body, body);
      if (body.items) for (const item of body.items) trimContacts(item, body);
    }
  }

  #outline(): void {
    const sprites = this.#sprites;
    const bodies = this.#bodies;
    const outlines = this.#outlines;
    for (let i = 0; i < sprites.length; i++) {
      const sprite = sprites[i];
      const first = outlines.count;
      if (!outlines.add(sprite.node)) {
        bodies[first] = sprite;
        continue;
      }
      sprite.items ??= [];
      for (let index = 0; first + index < outlines.count; index++) {
        sprite.items[index] ??= new Body(sprite.node, index);
        const item = sprite.items[index];
        item.isA = sprite.isA;
        item.isB = sprite.isB;
        bodies[first + index] = item;
      }
    }
    if (bodies.length > outlines.count) bodies.length = outlines.count;
    outlines.clear();
  }

  #test(index: number): void {
    const bodies = this.#bodies;
    const { shapes } = this.#outlines;
    const grid = this.#grid;
    const body = bodies[index];
    const { contacts } = body;
    this.#turn = (this.#turn % 0x3fffffff) + 1;
    const turn = this.#turn;
    for (let i = 0; i < body.contactCount; i++) contacts[i].mark = turn;
    body.contactCount = 0;

    const count = grid.search(shapes, index);
    for (let i = 0; i < count; i++) {
      const at = grid.found[i];
      if (!intersect(shapes, index * At.Size, at * At.Size)) continue;
      const other = bodies[at];
      const { mark } = other;
      // Two that have both tags are one pair, which the earlier of them tells of.
      if (mark === -turn || (at <= index && body.isB && other.isA)) continue;
      if (body.isGone || other.isGone) continue;
      other.mark = -turn;
      if (mark !== turn) this.#tell(body, other);
      // An item that the listener hid may be shown again before the next test, and is then a new one.
      if (mark === turn || !(body.isSpent || other.isSpent)) contacts[body.contactCount++] = other;
    }
  }

  #tell(a: Body, b: Body): void {
    try {
      if ((a.index ?? b.index) === undefined) this.#listener?.(a.node, b.node);
      else this.#listener?.(a.node, b.node, a.index, b.index);
    } catch (error) {
      this.#scene.raise(error, 'A collision listener');
    }
  }
}

/** Stale contacts would keep sprites that are gone alive. */
function trimContacts(body: Body, { isA }: Body): void {
  body.contacts.length = body.contactCount = isA ? body.contactCount : 0;
}
