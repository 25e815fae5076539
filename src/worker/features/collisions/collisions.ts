import { IDENTITY, Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import { localQuad, toWorld } from '../../scene/placement.js';
import type { Scene } from '../../scene/scene.js';
import { Grid } from './grid.js';
import { At, intersect, outline } from './overlap.js';

/** A node that has either tag. */
interface Body {
  readonly node: Node;
  isA: boolean;
  isB: boolean;
  /** The first `contactCount` are the bodies that it overlapped when last tested. */
  readonly contacts: Body[];
  contactCount: number;
  /** The last turn that found this among the earlier contacts; negated once that turn has found it again. */
  mark: number;
}

const above = new Matrix();
const matrix = new Matrix();

/** A sprite that an earlier listener has destroyed or removed collides no more. */
const isGone = (node: Node): boolean => node.destroyed || node.nextParent === null;

/** One listener for when sprites of two tags meet. */
export class Collisions {
  readonly #byNode = new Map<Node, Body>();
  /** Those of `byNode`, as they were when `stale` was last cleared. */
  #bodies: Body[] = [];
  #stale = false;
  #shapes = new Float64Array(0);
  readonly #grid = new Grid();
  #testedVersion = -1;
  #turn = 0;
  readonly #scene: Scene;
  readonly #tagA: string;
  readonly #tagB: string;
  #listener: ((a: Node, b: Node) => void) | null;

  constructor(scene: Scene, tagA: string, tagB: string, listener: ((a: Node, b: Node) => void) | null) {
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

  /** The node has or had one of the tags. */
  update(node: Node): void {
    if (!this.#byNode.has(node))
      this.#byNode.set(node, { node, isA: false, isB: false, contacts: [], contactCount: 0, mark: 0 });
    this.#stale = true;
  }

  testAll(): void {
    const scene = this.#scene;
    const grid = this.#grid;
    if (!this.busy) return;
    // The version stands still from a scene's first change until its draw.
    this.#testedVersion = scene.changed ? -1 : scene.version;
    if (this.#stale) this.#list();
    const bodies = this.#bodies;
    const shapes = this.#shapes;
    let parent: Node | null = null;
    for (let i = 0; i < bodies.length; i++) {
      const { node } = bodies[i];
      if (node.parent !== parent) {
        parent = node.parent;
        toWorld(node, above.copy(IDENTITY));
      }
      outline(node, matrix.multiply(above, localQuad(node, matrix)), shapes, i * At.Size);
    }
    grid.reset(shapes, bodies.length);
    for (let i = 0; i < bodies.length; i++) if (bodies[i].isA) grid.expect(shapes, i);
    for (let i = 0; i < bodies.length; i++) if (bodies[i].isB) grid.add(shapes, i);
    for (let i = 0; i < bodies.length; i++) if (bodies[i].isA) this.#test(i);
  }

  #list(): void {
    this.#stale = false;
    this.#bodies = [];
    for (const body of this.#byNode.values()) {
      const { node } = body;
      body.isA = node.extras.tags.includes(this.#tagA);
      body.isB = node.extras.tags.includes(this.#tagB);
      // Only now, so that one which has left and come back since the last test keeps its contacts.
      if ((body.isA || body.isB) && node.parent && node.scene) this.#bodies.push(body);
      else this.#byNode.delete(node);
      // Stale contacts would keep sprites that are gone alive.
      body.contacts.length = body.contactCount = body.isA ? body.contactCount : 0;
    }
    const size = this.#bodies.length * At.Size;
    if (size > this.#shapes.length) this.#shapes = new Float64Array(size * 2);
  }

  #test(index: number): void {
    const bodies = this.#bodies;
    const shapes = this.#shapes;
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
      if (isGone(body.node) || isGone(other.node)) continue;
      other.mark = -turn;
      contacts[body.contactCount++] = other;
      try {
        if (mark !== turn) this.#listener?.(body.node, other.node);
      } catch (error) {
        this.#scene.raise(error, 'A collision listener');
      }
    }
  }
}
