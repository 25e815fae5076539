import { Bounds, type Edges } from '../../scene/bounds.js';

/** How a route comes to a knot from the one before. */
export const enum Step {
  Move,
  Line,
  Curve,
}

/** The numbers that a route keeps for each knot. */
export const enum Knot {
  X,
  Y,
  /** From the start, not counting moves. */
  Distance,
  Step,
  /** For a curve, the two control points of the cubic Bézier that ends here. */
  FirstX,
  FirstY,
  SecondX,
  SecondY,
  Stride,
}

/** A hit test follows a curve by this many chords. */
const CHORDS = 16;

/**
 * The middle of a stroke, measured along its length. Its curves must be short and gentle enough for their parameter to
 * keep pace with their length. A knot is named by its offset in `knots`.
 */
export class Route {
  knots = new Float64Array(64 * Knot.Stride);
  /** The offset past the last knot. */
  end = 0;
  length = 0;
  /** A closed route goes on past its `length`, by its first step again, so that its seam can have a join. */
  closed = false;
  curved = false;
  /** Where `locate` or `evaluate` last was. */
  x = 0;
  y = 0;

  clear(): void {
    this.end = this.length = 0;
    this.closed = this.curved = false;
  }

  moveTo(x: number, y: number): void {
    this.#add(Step.Move, x, y);
  }

  lineTo(x: number, y: number): void {
    const last = this.end - Knot.Stride;
    const length = lengthOf(x - this.knots[last + Knot.X], y - this.knots[last + Knot.Y]);
    if (length === 0) return;
    this.length += length;
    this.#add(Step.Line, x, y);
  }

  curveTo(firstX: number, firstY: number, secondX: number, secondY: number, x: number, y: number): void {
    const at = this.end;
    const startX = this.knots[at - Knot.Stride + Knot.X];
    const startY = this.knots[at - Knot.Stride + Knot.Y];
    const hull =
      lengthOf(firstX - startX, firstY - startY) +
      lengthOf(secondX - firstX, secondY - firstY) +
      lengthOf(x - secondX, y - secondY);
    if (hull === 0) return;
    // Gravesen's estimate.
    this.length += (hull + lengthOf(x - startX, y - startY)) / 2;
    this.curved = true;
    this.#add(Step.Curve, x, y);
    const { knots } = this;
    knots[at + Knot.FirstX] = firstX;
    knots[at + Knot.FirstY] = firstY;
    knots[at + Knot.SecondX] = secondX;
    knots[at + Knot.SecondY] = secondY;
  }

  /** Goes on by the part between two shares of another route's step. */
  follow(other: Route, at: number, start: number, end: number): void {
    const step: Step = other.knots[at + Knot.Step];
    const { x, y } = other.evaluate(at, end);
    if (step === Step.Move) this.moveTo(x, y);
    else if (step === Step.Line) this.lineTo(x, y);
    else {
      const { x: firstX, y: firstY } = other.evaluate(at, start, start, end);
      other.evaluate(at, start, end, end);
      this.curveTo(firstX, firstY, other.x, other.y, x, y);
    }
  }

  close(): void {
    this.lineTo(this.knots[Knot.X], this.knots[Knot.Y]);
    if (this.length === 0) return;
    const at = this.end;
    this.#add(Step.Move, 0, 0);
    this.knots.copyWithin(at, Knot.Stride, 2 * Knot.Stride);
    this.knots[at + Knot.Distance] += this.length;
    this.closed = true;
  }

  /** The knot that ends the step in which this distance lies. A distance that is on a knot starts the next step. */
  knotAfter(distance: number): number {
    let low = 1;
    let high = this.end / Knot.Stride - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.knots[middle * Knot.Stride + Knot.Distance] > distance) high = middle;
      else low = middle + 1;
    }
    return low * Knot.Stride;
  }

  /** How far along the step that ends at a knot this distance is, from 0 to 1. */
  shareOf(at: number, distance: number): number {
    const start = this.knots[at - Knot.Stride + Knot.Distance];
    const end = this.knots[at + Knot.Distance];
    return distance >= end ? 1 : Math.max(0, (distance - start) / (end - start));
  }

  /** Sets `x` and `y`. */
  locate(distance: number): this {
    const at = this.knotAfter(distance);
    return this.evaluate(at, this.shareOf(at, distance));
  }

  /**
   * Sets `x` and `y` to a point of the step that ends at a knot. With three different shares it is the curve's polar
   * form, which gives the control points of any part of it.
   */
  evaluate(at: number, t: number, u = t, v = t): this {
    const { knots } = this;
    const from = at - Knot.Stride;
    if (knots[at + Knot.Step] !== Step.Curve) {
      this.x = knots[from + Knot.X] + (knots[at + Knot.X] - knots[from + Knot.X]) * t;
      this.y = knots[from + Knot.Y] + (knots[at + Knot.Y] - knots[from + Knot.Y]) * t;
      return this;
    }
    const start = (1 - t) * (1 - u) * (1 - v);
    const first = t * (1 - u) * (1 - v) + (1 - t) * (u * (1 - v) + (1 - u) * v);
    const end = t * u * v;
    const second = 1 - start - first - end;
    this.x =
      start * knots[from + Knot.X] +
      first * knots[at + Knot.FirstX] +
      second * knots[at + Knot.SecondX] +
      end * knots[at + Knot.X];
    this.y =
      start * knots[from + Knot.Y] +
      first * knots[at + Knot.FirstY] +
      second * knots[at + Knot.SecondY] +
      end * knots[at + Knot.Y];
    return this;
  }

  /** Around the knots and the control points. */
  measure(out: Bounds): Bounds {
    const { knots } = this;
    out.clear();
    for (let at = 0; at < this.end; at += Knot.Stride) {
      include(out, knots, at + Knot.X);
      if (knots[at + Knot.Step] !== Step.Curve) continue;
      include(out, knots, at + Knot.FirstX);
      include(out, knots, at + Knot.SecondX);
    }
    return out;
  }

  /** Lists where the part between two distances enters and leaves an area, in turn. A curve that is near counts whole. */
  cut(from: number, to: number, area: Edges, spans: number[]): number {
    const { knots } = this;
    let count = 0;
    for (let at = this.knotAfter(from); at < this.end; at += Knot.Stride) {
      const before = knots[at - Knot.Stride + Knot.Distance];
      const after = knots[at + Knot.Distance];
      if (before >= to) break;
      if (!(knots[at + Knot.Step] === Step.Curve ? cutCurve(knots, at, area) : cutLine(knots, at, area)))
        continue;
      const start = Math.max(from, before + (after - before) * inside.from);
      const end = Math.min(to, after - (after - before) * (1 - inside.to));
      if (end <= start) continue;
      if (count > 0 && spans[count - 1] === start) count--;
      else spans[count++] = start;
      spans[count++] = end;
    }
    return count;
  }

  /** Whether the part between two distances comes within `reach` of a point. */
  passes(x: number, y: number, reach: number, from: number, to: number): boolean {
    const { knots } = this;
    around.left = around.right = x;
    around.top = around.bottom = y;
    around.pad(reach, reach);
    for (let at = this.knotAfter(from); at < this.end; at += Knot.Stride) {
      const step: Step = knots[at + Knot.Step];
      if (knots[at - Knot.Stride + Knot.Distance] >= to) break;
      if (step === Step.Move || !(step === Step.Curve ? cutCurve : cutLine)(knots, at, around)) continue;
      const chords = step === Step.Curve ? CHORDS : 1;
      const first = this.shareOf(at, from);
      const last = this.shareOf(at, to);
      this.evaluate(at, first);
      for (let chord = 1; chord <= chords; chord++) {
        const { x: startX, y: startY } = this;
        this.evaluate(at, first + ((last - first) * chord) / chords);
        if (distanceToChord(x - startX, y - startY, this.x - startX, this.y - startY) <= reach) return true;
      }
    }
    return false;
  }

  /** By the nonzero rule, for a closed route. */
  encloses(x: number, y: number): boolean {
    const { knots } = this;
    let winding = 0;
    for (let at = Knot.Stride as number; at < this.end - Knot.Stride; at += Knot.Stride) {
      const startX = knots[at - Knot.Stride + Knot.X] - x;
      const startY = knots[at - Knot.Stride + Knot.Y] - y;
      const endY = knots[at + Knot.Y] - y;
      if (startY > 0 === endY > 0) continue;
      const side = Math.sign(startX * endY - startY * (knots[at + Knot.X] - x));
      if (side > 0 === endY > 0) winding += side;
    }
    return winding !== 0;
  }

  #add(step: Step, x: number, y: number): void {
    const at = this.end;
    if (at === this.knots.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.knots);
      this.knots = grown;
    }
    const { knots } = this;
    knots[at + Knot.X] = x;
    knots[at + Knot.Y] = y;
    knots[at + Knot.Distance] = this.length;
    knots[at + Knot.Step] = step;
    this.end += Knot.Stride;
  }
}

export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

const around = new Bounds();
const hull = new Bounds();
/** The shares of a step between which it was last found to be in an area. */
const inside = { from: 0.5, to: 0.5 };

function include(bounds: Bounds, knots: Float64Array, at: number): void {
  bounds.left = Math.min(bounds.left, knots[at]);
  bounds.right = Math.max(bounds.right, knots[at]);
  bounds.top = Math.min(bounds.top, knots[at + 1]);
  bounds.bottom = Math.max(bounds.bottom, knots[at + 1]);
}

function cutCurve(knots: Float64Array, at: number, { left, top, right, bottom }: Edges): boolean {
  hull.clear();
  include(hull, knots, at - Knot.Stride + Knot.X);
  include(hull, knots, at + Knot.FirstX);
  include(hull, knots, at + Knot.SecondX);
  include(hull, knots, at + Knot.X);
  inside.from = 0;
  inside.to = 1;
  return hull.left <= right && hull.right >= left && hull.top <= bottom && hull.bottom >= top;
}

/** Liang and Barsky's clipping. A line along an axis divides by 0, and the infinities come out right. */
function cutLine(knots: Float64Array, at: number, { left, top, right, bottom }: Edges): boolean {
  const x = knots[at - Knot.Stride + Knot.X];
  const y = knots[at - Knot.Stride + Knot.Y];
  const perX = 1 / (knots[at + Knot.X] - x);
  const perY = 1 / (knots[at + Knot.Y] - y);
  const atLeft = (left - x) * perX;
  const atRight = (right - x) * perX;
  const atTop = (top - y) * perY;
  const atBottom = (bottom - y) * perY;
  inside.from = Math.max(0, Math.min(atLeft, atRight), Math.min(atTop, atBottom));
  inside.to = Math.min(1, Math.max(atLeft, atRight), Math.max(atTop, atBottom));
  return inside.from <= inside.to;
}

/** For a point and a chord's end, both measured from the chord's start. */
function distanceToChord(x: number, y: number, endX: number, endY: number): number {
  const share = Math.min(1, Math.max(0, (x * endX + y * endY) / (endX * endX + endY * endY) || 0));
  return lengthOf(x - share * endX, y - share * endY);
}
