import type { BodyState } from './body.js';
import { escapeSolids } from './escape.js';
import { Flight } from './flight.js';
import type { Slide } from './slide.js';

/** A path is swept as a straight line, so a long tick is cut into slices of at most this many seconds. */
const LONGEST_SLICE = 0.02;
const MOST_SLICES = 256;
const MOST_BOUNCES = 8;

/** Moves bodies by their velocities, for the time of a tick. */
export class Travel {
  readonly #flight = new Flight();
  readonly #slide: Slide;
  #slices = 0;
  #seconds = 0;

  constructor(slide: Slide) {
    this.#slide = slide;
  }

  beginTick(ms: number): void {
    this.#slices = Math.min(Math.ceil(ms / 1000 / LONGEST_SLICE), MOST_SLICES);
    this.#seconds = ms / 1000 / this.#slices;
  }

  /** Returns false for a body that is buried in solids, which stays where it is. */
  move(body: BodyState): boolean {
    for (let slice = 0; slice < this.#slices; slice++) {
      const { gravity } = body;
      this.#flight.seconds = this.#seconds;
      body.isWedged = false;
      if (body.vy !== 0 || (gravity + body.ay) * gravity <= 0) body.ground = null;
      this.#plan(body);
      if (this.#slide.sweep.exit > 0) {
        if (!escapeSolids(body, this.#slide)) {
          body.vx = body.vy = 0;
          return false;
        }
        this.#plan(body);
      }
      this.#go(body);
    }
    return true;
  }

  #plan(body: BodyState): void {
    const flight = this.#flight;
    const slide = this.#slide;
    if (body.ground === null) flight.throughAir(body);
    else flight.alongGround(body);
    slide.sweep.dx = flight.dx;
    slide.sweep.dy = flight.dy;
    slide.cast(body);
  }

  #go(body: BodyState): void {
    const flight = this.#flight;
    const slide = this.#slide;
    const { sweep } = slide;
    const isWalking = body.ground !== null;
    for (let bounces = 0; !isWalking && sweep.isBlocked && this.#arrive(body); bounces++) {
      if (bounces === MOST_BOUNCES) return;
      this.#plan(body);
    }
    body.vx = flight.vx;
    body.vy = flight.vy;
    if (sweep.isBlocked || isWalking) slide.follow(body);
    else sweep.advance(body);
    if (isWalking && body.ground === null) this.#beginFalling(body);
  }

  /** It has gone across for this slice already. */
  #beginFalling(body: BodyState): void {
    const flight = this.#flight;
    const slide = this.#slide;
    flight.throughAir(body);
    body.vy = flight.vy;
    slide.sweep.dx = 0;
    slide.sweep.dy = flight.dy;
    slide.cast(body);
    slide.follow(body);
  }

  /** Finds how hard a flight has hit. Returns true if the body has bounced, with the rest of the slice still to fly. */
  #arrive(body: BodyState): boolean {
    const flight = this.#flight;
    const slide = this.#slide;
    const { sweep, contacts } = slide;
    const { normalX, normalY, time } = sweep;
    const side = slide.sideHit(body);
    // A speed's square grows evenly with the distance fallen. Taken so, it is the same for any length of tick.
    const first = contacts.speed;
    const last = flight.vx * normalX + flight.vy * normalY;
    contacts.speed = Math.sqrt(first * first + (last * last - first * first) * time);
    const bounces = slide.bounces(body);
    contacts.note(body, sweep.hit, side, bounces);
    if (!bounces) return false;
    sweep.advance(body);
    body.vx += (flight.vx - body.vx) * time;
    body.vy += (flight.vy - body.vy) * time;
    const push = contacts.speed * body.bounce - (body.vx * normalX + body.vy * normalY);
    body.vx += push * normalX;
    body.vy += push * normalY;
    flight.seconds *= 1 - time;
    return true;
  }
}
