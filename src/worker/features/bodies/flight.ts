import type { BodyState } from './body.js';

/** Drag never quite stops a body, so one that is slower than this is stopped. */
const CRAWL = 0.01;

/** Where a body would get to in some time if nothing stopped it. It is exact, so the length of a tick does not matter. */
export class Flight {
  seconds = 0;
  dx = 0;
  dy = 0;
  /** At the end. */
  vx = 0;
  vy = 0;
  /** What is left of a speed at the end, how far each unit of it goes, and how far each unit of acceleration. */
  #kept = 1;
  #coasted = 0;
  #pushed = 0;

  throughAir(body: BodyState): void {
    const { vx, vy, ax, gravity, maxFall } = body;
    const ay = body.ay + gravity;
    this.#applyDrag(body);
    this.dx = vx * this.#coasted + ax * this.#pushed;
    this.dy = vy * this.#coasted + ay * this.#pushed;
    this.vx = vx * this.#kept + ax * this.#coasted;
    this.vy = vy * this.#kept + ay * this.#coasted;
    if (body.drag > 0 && ax === 0 && Math.abs(this.vx) < CRAWL) this.vx = 0;
    if (body.drag > 0 && ay === 0 && Math.abs(this.vy) < CRAWL) this.vy = 0;
    const down = gravity < 0 ? -1 : 1;
    if (this.vy * down <= maxFall) return;
    const fastest = maxFall * down;
    const speedingUp = vy * down >= maxFall ? 0 : (fastest - vy) / (this.vy - vy);
    this.dy = (fastest - ((fastest - vy) * speedingUp) / 2) * this.seconds;
    this.vy = fastest;
  }

  alongGround(body: BodyState): void {
    const { vx, friction } = body;
    const heading = Math.sign(vx || body.ax);
    const ax = body.ax - heading * friction;
    this.#applyDrag(body);
    this.dx = vx * this.#coasted + ax * this.#pushed;
    this.vx = vx * this.#kept + ax * this.#coasted;
    this.dy = this.vy = 0;
    // Friction stops it, and does not send it back.
    if (friction > 0 && this.vx * heading < 0) {
      this.dx = ((vx * this.seconds) / 2) * (vx / (vx - this.vx));
      this.vx = 0;
    }
    if (body.drag > 0 && body.ax === 0 && Math.abs(this.vx) < CRAWL) this.vx = 0;
  }

  #applyDrag({ drag }: BodyState): void {
    const { seconds } = this;
    if (drag * seconds < 1e-7) {
      this.#kept = 1;
      this.#coasted = seconds;
      this.#pushed = (seconds * seconds) / 2;
      return;
    }
    const lost = -Math.expm1(-drag * seconds);
    this.#kept = 1 - lost;
    this.#coasted = lost / drag;
    this.#pushed = (seconds - this.#coasted) / drag;
  }
}
