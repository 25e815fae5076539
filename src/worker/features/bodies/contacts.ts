import type { Contact } from '../../../shared/bodies.js';
import { dispatch } from '../../scene/events.js';
import type { Node } from '../../scene/node.js';
import { type BodyState, Side } from './body.js';
import type { Party } from './obstacle.js';
import type { Collider } from './solids/collider.js';

const CELLS_ACROSS = 2 ** 19;
const COLLIDER_SERIALS = 2 ** 13;

function isHeard(node: Node | null): boolean {
  return node !== null && (node.listeners?.has('contact') || isHeard(node.parent));
}

/** Notes what bodies touch. A contact is made into an object only if it is new, and someone will hear of it. */
export class Contacts {
  /** Of the contact that `note` is about to be told of. */
  normalX = 0;
  normalY = 0;
  speed = 0;
  depth = 0;
  /** While `stage.move` runs, it takes every contact, in place of events. */
  #gathered: Contact<Node>[] | null = null;
  #isGathering = false;
  /** The sides that the body had touched in the turn before this one. */
  #sidesBefore = 0;
  readonly #waiting: [Node, Contact<Node>][] = [];

  beginTurn(body: BodyState): void {
    this.#sidesBefore = body.sides;
    body.sides = 0;
  }

  beginGathering(body: BodyState): void {
    this.#sidesBefore = body.sides = 0;
    this.#isGathering = true;
  }

  endGathering(): Contact<Node>[] | null {
    const gathered = this.#gathered;
    this.#gathered = null;
    this.#isGathering = false;
    return gathered;
  }

  /** `isNew` is for one that counts although the body touched the same thing in its last turn. */
  note(body: BodyState, party: Party, side: Side, isNew: boolean): void {
    const collider = party.collider as Collider;
    const cell =
      ((collider.serial % COLLIDER_SERIALS) * CELLS_ACROSS + party.row) * CELLS_ACROSS + party.column;
    // To be inside something is news, although it was touching that already.
    const key = this.depth > 0 ? cell + 0.5 : cell;
    const isKnown = body.touched[side] === key && ((body.sides | this.#sidesBefore) & (1 << side)) !== 0;
    if (this.#isGathering) {
      if (isKnown) return;
      this.#gathered ??= [];
      this.#gathered.push(this.#describe(party));
    } else if ((isNew || !isKnown) && (isHeard(body.node) || collider.node.listeners?.has('contact')))
      this.#waiting.push([body.node, this.#describe(party)]);
    body.touched[side] = key;
    body.sides |= 1 << side;
  }

  /** Listeners are told once all bodies have moved, so that they see one state and may move things themselves. */
  tell(): void {
    if (this.#waiting.length === 0) return;
    for (const [node, contact] of this.#waiting.splice(0)) {
      const { other, normalX, normalY } = contact;
      if (node.destroyed || other.destroyed) continue;
      dispatch(node, 'contact', contact);
      if (!other.listeners?.has('contact')) continue;
      dispatch(
        other,
        'contact',
        { ...contact, other: node, normalX: 0 - normalX, normalY: 0 - normalY },
        false,
      );
    }
  }

  #describe(party: Party): Contact<Node> {
    const collider = party.collider as Collider;
    const { normalX, normalY, speed, depth } = this;
    // Adding 0 turns -0 into 0.
    return {
      other: collider.node,
      tile: collider.tileOf(party),
      normalX: normalX + 0,
      normalY: normalY + 0,
      speed: Math.max(0, speed),
      depth,
    };
  }

  /** The side of the body that a contact with this normal is on. */
  sideOf({ gravity, maxSlope }: BodyState): Side {
    const upward = gravity < 0 ? this.normalY : -this.normalY;
    if (this.normalX !== 0 && Math.abs(upward) < Math.cos(maxSlope) - 1e-9)
      return this.normalX > 0 ? Side.Left : Side.Right;
    return upward > 0 ? Side.Floor : Side.Ceiling;
  }
}
