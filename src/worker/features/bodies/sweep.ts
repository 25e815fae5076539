import type { Edges } from '../../scene/bounds.js';
import type { BodyState } from './body.js';
import { Obstacle, Party } from './obstacle.js';

/**
 * Obstacles count as this much smaller than they are. A box that lies against one is then clear of it, whatever the
 * rounding, and never meets the side of the next tile in a floor.
 */
export const SKIN = 1e-6;
/** A gap or a difference below this is rounding. */
export const HAIR = SKIN / 64;
/** How far upwards a face of a one-way platform must point. */
const LEAST_UPWARD = 0.1;

/**
 * A box on a straight path, and the first obstacle in its way. The box is swept against each face of an obstacle, and
 * against the obstacle's bounds for its own faces: it is inside while it is behind them all.
 */
export class Sweep implements Edges {
  readonly obstacle = new Obstacle();
  /** The box at the start, and the path. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  dx = 0;
  dy = 0;
  passesOneWay = false;

  /** The share of the path before it would be inside an obstacle; Infinity if none is in the way. */
  entry = Infinity;
  /** The share before it touches that one. */
  time = 0;
  normalX = 0;
  normalY = 0;
  /** How far it starts from the face that it touches, and where the obstacle's bounds end on that side. */
  gap = 0;
  edge = 0;
  readonly hit = new Party();

  /** How many lengths of the path it takes to leave all that it starts inside; 0 if it is inside nothing. */
  exit = 0;
  readonly around = new Party();

  /** How far the box's centre is from that of what it hits, which chooses between two tiles of one surface. */
  #offCentre = 0;
  // The obstacle that is being tested, and the face.
  #enters = 0;
  #leaves = 0;
  #clears = 0;
  #enterX = 0;
  #enterY = 0;
  #enterGap = 0;
  #faceX = 0;
  #faceY = 0;
  #faceGap = 0;

  get isBlocked(): boolean {
    return this.entry <= 1;
  }

  /** For the path that `dx` and `dy` hold. */
  begin({ x, y, left, top, right, bottom, dropThrough }: BodyState): void {
    this.left = x + left;
    this.top = y + top;
    this.right = x + right;
    this.bottom = y + bottom;
    this.passesOneWay = dropThrough;
    this.entry = Infinity;
    this.exit = 0;
  }

  /** Tests what `obstacle` now describes. */
  test(): void {
    const { obstacle } = this;
    if (obstacle.isOneWay && this.passesOneWay) return;
    this.#enters = -Infinity;
    this.#leaves = this.#clears = Infinity;
    if (!this.#clipToBounds() || (obstacle.length > 0 && !this.#clipToSlants())) return;
    const enters = this.#enters;
    if (enters >= this.#leaves || enters > 1) return;
    if (enters > -Infinity) this.#offerHit();
    else if (!obstacle.isOneWay && this.#clears > this.exit) {
      this.exit = this.#clears;
      this.around.copy(obstacle.party);
    }
  }

  #clipToBounds(): boolean {
    const { obstacle } = this;
    this.#faceX = 0;
    this.#faceY = -1;
    this.#faceGap = obstacle.top - this.bottom;
    if (!this.#clip()) return false;
    this.#faceY = 1;
    this.#faceGap = this.top - obstacle.bottom;
    if (!this.#clip()) return false;
    this.#faceX = -1;
    this.#faceY = 0;
    this.#faceGap = obstacle.left - this.right;
    if (!this.#clip()) return false;
    this.#faceX = 1;
    this.#faceGap = this.left - obstacle.right;
    return this.#clip();
  }

  #clipToSlants(): boolean {
    const { corners, length } = this.obstacle;
    let area = 0;
    for (let i = 4; i < length; i += 2) {
      area +=
        (corners[i - 2] - corners[0]) * (corners[i + 1] - corners[1]) -
        (corners[i - 1] - corners[1]) * (corners[i] - corners[0]);
    }
    for (let i = 0, before = length - 2; i < length; before = i, i += 2) {
      const across = corners[i] - corners[before];
      const down = corners[i + 1] - corners[before + 1];
      // The bounds have seen to an edge that is level or upright.
      if (Math.abs(across) < HAIR || Math.abs(down) < HAIR) continue;
      const scale = (area < 0 ? -1 : 1) / Math.sqrt(across * across + down * down);
      const x = down * scale;
      const y = -across * scale;
      this.#faceX = x;
      this.#faceY = y;
      this.#faceGap =
        x * ((x > 0 ? this.left : this.right) - corners[i]) +
        y * ((y > 0 ? this.top : this.bottom) - corners[i + 1]);
      if (!this.#clip()) return false;
    }
    return true;
  }

  /** Keeps the part of the path that is behind the face. Returns false if there is none. */
  #clip(): boolean {
    const gap = this.#faceGap;
    const closing = -(this.dx * this.#faceX + this.dy * this.#faceY);
    if (closing <= 0) {
      if (!(gap < -SKIN)) return false;
      if (closing === 0) return true;
      this.#leaves = Math.min(this.#leaves, (gap + SKIN) / closing);
      this.#clears = Math.min(this.#clears, gap / closing);
      return true;
    }
    if (gap + SKIN > closing) return false;
    // Rounding may have left it just behind the face, which must still stop it.
    if (gap > -2 * SKIN && (gap + SKIN) / closing > this.#enters) {
      this.#enters = (gap + SKIN) / closing;
      this.#enterX = this.#faceX;
      this.#enterY = this.#faceY;
      this.#enterGap = gap;
    }
    return true;
  }

  #offerHit(): void {
    const { obstacle } = this;
    const x = this.#enterX;
    const y = this.#enterY;
    if (obstacle.isOneWay && y > -LEAST_UPWARD) return;
    const offCentre =
      Math.abs(obstacle.left + obstacle.right - this.left - this.right) +
      Math.abs(obstacle.top + obstacle.bottom - this.top - this.bottom);
    const isTied =
      this.isBlocked &&
      x === this.normalX &&
      y === this.normalY &&
      Math.abs(this.#enterGap - this.gap) < HAIR;
    if (isTied ? offCentre >= this.#offCentre : this.#enters >= this.entry) {
      if (isTied) this.entry = Math.min(this.entry, this.#enters);
      return;
    }
    this.entry = Math.min(this.entry, this.#enters);
    this.gap = this.#enterGap;
    this.time = this.gap < HAIR ? 0 : -this.gap / (this.dx * x + this.dy * y);
    this.normalX = x;
    this.normalY = y;
    this.edge = y === 0 ? (x < 0 ? obstacle.left : obstacle.right) : y < 0 ? obstacle.top : obstacle.bottom;
    this.#offCentre = offCentre;
    this.hit.copy(obstacle.party);
  }

  /** Takes the body along the path, as far as it goes. */
  advance(body: BodyState): void {
    if (!this.isBlocked) {
      body.x += this.dx;
      body.y += this.dy;
      return;
    }
    const { normalX, normalY, gap } = this;
    body.x += this.dx * this.time;
    body.y += this.dy * this.time;
    // Pushing it out of the skin of one obstacle could push it through that of another.
    if (gap < -HAIR) return;
    // Exactly, so that a sprite on a floor at 100 is not at 99.99999999999999.
    if (normalX === 0) body.y = this.edge - (normalY < 0 ? body.bottom : body.top);
    else if (normalY === 0) body.x = this.edge - (normalX < 0 ? body.right : body.left);
  }
}
