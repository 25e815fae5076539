import { type BodyState, Side } from './body.js';
import type { Contacts } from './contacts.js';
import type { Solids } from './solids/solids.js';
import { HAIR, SKIN, Sweep } from './sweep.js';

/** A path that turns more often than this ends where it has got to. */
const MOST_TURNS = 16;
/** A bounce that would be over in about twice this many seconds is left out, which is how a ball comes to rest. */
const SHORTEST_RISE = 0.03;

/** Takes a body along a path, which turns at each solid in its way, and makes its velocity agree. */
export class Slide {
  readonly sweep = new Sweep();
  /** How far it has been lifted by the ground along this path. */
  #rise = 0;

  constructor(
    readonly solids: Solids,
    readonly contacts: Contacts,
  ) {}

  /** Finds what is first on the sweep's path. */
  cast(body: BodyState): void {
    const { sweep } = this;
    sweep.begin(body);
    this.solids.search(sweep, body);
  }

  /** Follows a path that has been cast. A body that is on the ground, or lands, keeps to it. */
  follow(body: BodyState): void {
    const { sweep } = this;
    const { dx, dy } = sweep;
    const { x } = body;
    let beforeX = 0;
    let beforeY = 0;
    this.#rise = 0;
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const { y } = body;
      sweep.advance(body);
      if (body.ground !== null) this.#rise += Math.max(0, body.gravity < 0 ? body.y - y : y - body.y);
      if (!sweep.isBlocked) break;
      const { normalX, normalY, time } = sweep;
      sweep.dx *= 1 - time;
      sweep.dy *= 1 - time;
      const side = this.sideHit(body);
      if (side === Side.Floor && body.gravity !== 0) this.#takeToFloor(body);
      else if (body.ground !== null) this.#stopWalking(body, side);
      else {
        // Between two faces that come together below it.
        const narrowing = beforeY * Math.abs(normalX) + normalY * Math.abs(beforeX);
        const isFalling = sweep.dy * body.gravity > 0;
        body.isWedged = isFalling && time === 0 && beforeX * normalX < 0 && narrowing * body.gravity < 0;
        const hasBounced = this.#deflect(body, side);
        const turnsBack =
          sweep.dx * beforeX + sweep.dy * beforeY < -HAIR || sweep.dx * dx + sweep.dy * dy < 0;
        if (body.isWedged || turnsBack) {
          if (body.isWedged || !hasBounced) body.vx = body.vy = 0;
          break;
        }
      }
      if (Math.abs(sweep.dx) + Math.abs(sweep.dy) < HAIR) break;
      beforeX = normalX;
      beforeY = normalY;
      this.cast(body);
    }
    if (body.ground === null) return;
    const across = Math.abs(body.x - x);
    const drop = this.#rise + (across > 0 ? across * Math.tan(body.maxSlope) + body.stepHeight : 0);
    sweep.dy = Math.sign(body.gravity) * (drop + 2 * body.hover + 128 * SKIN);
    body.hover = 0;
    this.#settle(body);
  }

  /** Readies the contact for what the sweep has hit, and gives the side of the body that it is on. */
  sideHit(body: BodyState): Side {
    const { contacts, sweep } = this;
    contacts.normalX = sweep.normalX;
    contacts.normalY = sweep.normalY;
    contacts.speed = -(body.vx * sweep.normalX + body.vy * sweep.normalY);
    contacts.depth = 0;
    return contacts.sideOf(body);
  }

  /** Whether the contact that is ready is hard enough to send the body back. */
  bounces({ bounce, ax, ay, gravity }: BodyState): boolean {
    const { normalX, normalY, speed } = this.contacts;
    const pressing = -(ax * normalX + (ay + gravity) * normalY);
    return speed * bounce > Math.max(0, pressing * SHORTEST_RISE);
  }

  /** It keeps its speed across, so that it neither slows on a slope nor slips down one. */
  #takeToFloor(body: BodyState): void {
    const { sweep } = this;
    sweep.dy = (-sweep.dx * sweep.normalX) / sweep.normalY;
    if (body.ground !== null) return;
    this.contacts.note(body, sweep.hit, Side.Floor, false);
    // A jump at a slope goes on.
    if (body.vy * body.gravity < 0) return;
    body.vy = 0;
    body.ground = sweep.hit.collider;
  }

  #stopWalking(body: BodyState, side: Side): void {
    const { sweep, contacts } = this;
    if (body.stepHeight > 0 && sweep.normalY === 0 && this.#stepUp(body)) return;
    const bounces = this.bounces(body);
    contacts.note(body, sweep.hit, side, bounces);
    body.vx = bounces ? -body.vx * body.bounce : 0;
    sweep.dx = sweep.dy = 0;
  }

  /** Lifts the body onto a ledge, if there is a floor within its step. If not, the sweep has hit the wall again. */
  #stepUp(body: BodyState): boolean {
    const { sweep } = this;
    const { x, y } = body;
    const { dx } = sweep;
    const toLedge = Math.sign(dx) * 128 * SKIN;
    sweep.dx = 0;
    sweep.dy = -Math.sign(body.gravity) * body.stepHeight;
    this.cast(body);
    sweep.advance(body);
    sweep.dx = toLedge;
    sweep.dy = 0;
    this.cast(body);
    if (!sweep.isBlocked) {
      sweep.advance(body);
      sweep.dx = 0;
      sweep.dy = y - body.y;
      this.cast(body);
      if (sweep.isBlocked && this.sideHit(body) === Side.Floor) {
        sweep.advance(body);
        this.#rise += Math.abs(body.y - y);
        sweep.dx = dx - toLedge;
        sweep.dy = 0;
        return true;
      }
    }
    body.x = x;
    body.y = y;
    sweep.dx = toLedge;
    sweep.dy = 0;
    this.cast(body);
    return false;
  }

  /** Takes from the path, and from the velocity, what goes into the solid. Returns whether it bounced. */
  #deflect(body: BodyState, side: Side): boolean {
    const { sweep, contacts } = this;
    const { normalX, normalY } = sweep;
    const bounces = this.bounces(body);
    contacts.note(body, sweep.hit, side, bounces);
    const into = sweep.dx * normalX + sweep.dy * normalY;
    const dy = sweep.dy - into * normalY;
    const { gravity } = body;
    // Pressing against a steep slope must not climb it.
    if (!bounces && normalY * gravity < 0 && dy * gravity < Math.min(0, sweep.dy * gravity)) {
      sweep.dx = body.vx = 0;
      return false;
    }
    sweep.dx -= into * normalX;
    sweep.dy = dy;
    const push = Math.max(0, contacts.speed) * (bounces ? 1 + body.bounce : 1);
    body.vx += push * normalX;
    body.vy += push * normalY;
    return bounces;
  }

  /** Puts a walker down on a floor within the sweep's `dy`, or else leaves it in the air. */
  #settle(body: BodyState): void {
    const { sweep, contacts } = this;
    sweep.dx = 0;
    this.cast(body);
    if (!sweep.isBlocked || this.sideHit(body) !== Side.Floor) {
      body.ground = null;
      return;
    }
    sweep.advance(body);
    body.ground = sweep.hit.collider;
    contacts.speed = 0;
    contacts.note(body, sweep.hit, Side.Floor, false);
  }
}
