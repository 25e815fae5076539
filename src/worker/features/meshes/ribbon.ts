import { Point, type Track } from './track.js';

/** The numbers of one cut across a ribbon. */
export const enum Section {
  X,
  Y,
  /** Where the ribbon is going, in radians that do not wrap. */
  Heading,
  /** From 1 at the sprite to 0 where the ribbon has tapered away. */
  Life,
  /** From the centre towards each edge, of length 1. In a cap they fold forwards or back. */
  LeftX,
  LeftY,
  RightX,
  RightY,
  Size,
}

/** Device pixels by which a straight piece may miss a curve. */
const TOLERANCE = 0.12;
/** A sharper turn from one tick to the next is a corner, as where a ball bounces, and not part of a curve. */
const SHARPEST_CURVE = Math.PI / 3;
const MOST_STEPS = 16;
const SQUARE = Math.PI / 2;

const wrap = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/** A track as a smooth band that tapers with age, in sections from its tail to its head. */
export class Ribbon {
  sections = new Float64Array(16 * Section.Size);
  /** The numbers in use. */
  length = 0;
  /** These are for the caller to set before `trace`. */
  ms = 0;
  halfWidth = 0;
  /** Device pixels for one unit. */
  scale = 1;
  hasCaps = false;

  /** The section to add next, and the angle from its heading to each edge. */
  #x = 0;
  #y = 0;
  #heading = 0;
  #life = 0;
  #spread = SQUARE;
  /** The angles from the chord being traced to the curve, at its start and at its end. */
  #startBend = 0;
  #endBend = 0;
  /** The length and the heading of the chord from each point of the track. */
  #chords = new Float64Array(0);

  trace(track: Track): void {
    this.length = 0;
    this.#measure(track);
    for (let at = 0; at + Point.Size < track.length; at += Point.Size) {
      if (!(this.#chords[at] > 0)) continue;
      this.#findBends(at);
      this.#traceChord(track, at);
    }
    if (this.hasCaps && this.length > 0) this.#fold(SQUARE, 0);
  }

  #measure({ points, length }: Track): void {
    if (this.#chords.length < length) this.#chords = new Float64Array(points.length);
    const chords = this.#chords;
    for (let at = 0; at < length; at += Point.Size) {
      const next = Math.min(at + Point.Size, length - Point.Size);
      const across = points[next + Point.X] - points[at + Point.X];
      const down = points[next + Point.Y] - points[at + Point.Y];
      chords[at] = Math.sqrt(across * across + down * down);
      chords[at + 1] = Math.atan2(down, across);
    }
  }

  /** An end with no curve beyond it mirrors the other, as an arc's does. */
  #findBends(at: number): void {
    const start = this.#bendTowards(at, at - Point.Size);
    const end = this.#bendTowards(at, at + Point.Size);
    this.#startBend = Number.isNaN(start) ? -end || 0 : start;
    this.#endBend = Number.isNaN(end) ? -start || 0 : end;
  }

  /** The chord's share of the turn to its neighbour, as on the circle through both. NaN if they make no curve. */
  #bendTowards(at: number, neighbour: number): number {
    const chords = this.#chords;
    if (neighbour < 0 || !(chords[neighbour] > 0)) return NaN;
    const turn = wrap(chords[neighbour + 1] - chords[at + 1]);
    // A long chord must not swing out for the sake of a tiny one.
    const share = Math.min(chords[at], 3 * chords[neighbour]) / (chords[at] + chords[neighbour]);
    return Math.abs(turn) > SHARPEST_CURVE ? NaN : turn * share;
  }

  /** Adds the cubic from the point at `at` to the next, or as much of it as is still alive. */
  #traceChord({ points, now }: Track, at: number): void {
    const next = at + Point.Size;
    const startLife = 1 - (now - points[at + Point.Time]) / this.ms;
    const endLife = 1 - (now - points[next + Point.Time]) / this.ms;
    if (!(endLife > 0)) return;
    const across = points[next + Point.X] - points[at + Point.X];
    const down = points[next + Point.Y] - points[at + Point.Y];
    const start = this.#startBend;
    const end = this.#endBend;
    const bend = Math.abs(start) + Math.abs(end);
    const reach = (this.#chords[at] + this.halfWidth * bend) * this.scale;
    const steps = Math.min(MOST_STEPS, Math.ceil(Math.sqrt((reach * bend) / (8 * TOLERANCE))) || 1);
    const alive = startLife < 0 ? endLife / (endLife - startLife) : 1;
    for (let step = 0; step <= steps; step++) {
      const rest = alive * (1 - step / steps);
      const along = 1 - rest;
      const aside = along * rest * (start * rest - end * along);
      const heading = this.#chords[at + 1] + start * rest * (1 - 3 * along) + end * along * (3 * along - 2);
      const life = Math.max(0, endLife + (startLife - endLife) * rest);
      const isFirst = this.length === 0;
      const turn = wrap(heading - this.#heading);
      const hasRested = Math.abs(life - this.#life) > 1e-9;
      this.#x = points[at + Point.X] + across * along - down * aside;
      this.#y = points[at + Point.Y] + down * along + across * aside;
      this.#life = life;
      if (step === 0 && !isFirst) {
        // The last chord ended here, so this is a join.
        if (hasRested) this.#add();
        if (Math.abs(turn) * this.halfWidth * this.scale > TOLERANCE) this.#pivot(turn);
        continue;
      }
      this.#heading += turn;
      if (isFirst && this.hasCaps) this.#fold(Math.PI, SQUARE);
      else this.#add();
    }
  }

  #pivot(turn: number): void {
    const steps = this.#stepsAround(turn);
    for (let step = 0; step < steps; step++) {
      this.#heading += turn / steps;
      this.#add();
    }
  }

  /** Adds a round cap, by swinging both edges around the centre. */
  #fold(from: number, to: number): void {
    const steps = this.#stepsAround(SQUARE);
    for (let step = from === SQUARE ? 1 : 0; step <= steps; step++) {
      this.#spread = from + ((to - from) * step) / steps;
      this.#add();
    }
    this.#spread = SQUARE;
  }

  #stepsAround(angle: number): number {
    const radius = this.halfWidth * this.#life * this.scale;
    return Math.min(2 * MOST_STEPS, Math.ceil(Math.abs(angle) * Math.sqrt(radius / (8 * TOLERANCE))) || 1);
  }

  #add(): void {
    if (this.length === this.sections.length) {
      const sections = new Float64Array(this.length * 2);
      sections.set(this.sections);
      this.sections = sections;
    }
    const { sections, length: at } = this;
    sections[at + Section.X] = this.#x;
    sections[at + Section.Y] = this.#y;
    sections[at + Section.Heading] = this.#heading;
    sections[at + Section.Life] = this.#life;
    sections[at + Section.LeftX] = Math.cos(this.#heading - this.#spread);
    sections[at + Section.LeftY] = Math.sin(this.#heading - this.#spread);
    sections[at + Section.RightX] = Math.cos(this.#heading + this.#spread);
    sections[at + Section.RightY] = Math.sin(this.#heading + this.#spread);
    this.length += Section.Size;
  }
}
