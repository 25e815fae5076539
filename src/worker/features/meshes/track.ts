/** The numbers of one point of a track. */
export const enum Point {
  Time,
  X,
  Y,
  Size,
}

interface Place {
  readonly x: number;
  readonly y: number;
}

const MOST_POINTS = 1024;
/** Points are at least this many milliseconds apart, however short the ticks. */
const SHORTEST_SPAN = 2;
/** A sprite that is moved at least this often, in milliseconds, as by a pointer, has not stopped in between. */
const SHORTEST_REST = 50;

/** Where a sprite has lately been, and when. A rest is two points in one place: its start and its end. */
export class Track {
  /** Oldest first. */
  points = new Float64Array(8 * Point.Size);
  /** The numbers in use. */
  length = 0;
  now = 0;

  /** Whether anything of it would show. */
  get hasLength(): boolean {
    return this.length > Point.Size;
  }

  endsAt({ x, y }: Place): boolean {
    const last = this.length - Point.Size;
    return last >= 0 && this.points[last + Point.X] === x && this.points[last + Point.Y] === y;
  }

  /** Notes where the sprite is `now`, and forgets all that is more than `ms` old. */
  record(place: Place, ms: number): void {
    if (this.#replacesLast(place)) this.length -= Point.Size;
    if (this.length === MOST_POINTS * Point.Size) this.#thinOut();
    if (this.length === this.points.length) {
      const points = new Float64Array(this.length * 2);
      points.set(this.points);
      this.points = points;
    }
    const { points } = this;
    points[this.length++] = this.now;
    points[this.length++] = place.x;
    points[this.length++] = place.y;

    const last = this.length - Point.Size;
    let first = 0;
    while (first < last && (points[first + Point.Size] <= this.now - ms || this.restsFrom(first)))
      first += Point.Size;
    points.copyWithin(0, first, this.length);
    this.length -= first;
  }

  /** Whether the point at `at` and the next are in one place. */
  restsFrom(at: number): boolean {
    const { points } = this;
    const next = at + Point.Size;
    return points[at + Point.X] === points[next + Point.X] && points[at + Point.Y] === points[next + Point.Y];
  }

  /** Drops every other point of the older half, which is the thinner one. */
  #thinOut(): void {
    const { points, length } = this;
    for (let at = Point.Size; at < length / 4; at += Point.Size)
      points.copyWithin(at, 2 * at, 2 * at + Point.Size);
    points.copyWithin(length / 4, length / 2, length);
    this.length -= length / 4;
  }

  #replacesLast(place: Place): boolean {
    if (!this.hasLength) return false;
    const before = this.length - 2 * Point.Size;
    const span = this.points[before + Point.Size] - this.points[before];
    if (this.restsFrom(before)) return span < SHORTEST_REST || this.endsAt(place);
    return span < SHORTEST_SPAN && !this.endsAt(place);
  }
}
