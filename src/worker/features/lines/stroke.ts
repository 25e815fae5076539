import { Bounds } from '../../scene/bounds.js';
import type { Box } from '../../scene/geometry.js';
import type { Cap, Join } from './line-data.js';
import { lengthOf, Route } from './route.js';

/** As in SVG: a sharper corner is bevelled. */
export const MITER_LIMIT = 4;
/** An arrowhead's half width, as a share of its length. */
export const HEAD_SPREAD = 0.4;
/** Dashes that are finer in device pixels, or more in number, become a solid line of the same weight. */
const FINEST_PATTERN = 1;
const MOST_DASHES = 20_000;
/** In device pixels, the length of a dash that is only its caps. It needs one to have a direction. */
const DOT = 0.01;

export const headLengthFor = (width: number): number => 6 + 3 * width;

/** An arrowhead: its tip, and the way from the middle of its base to there. */
export class Head {
  x = 0;
  y = 0;
  alongX = 0;
  alongY = 0;
  /** 0 if there is none. */
  length = 0;
}

const area = new Bounds();
const spans: number[] = [];

/** A route, how it is stroked, and which pieces of it that leaves to draw. */
export class Stroke {
  readonly route = new Route();
  width = 0;
  cap: Cap = 'butt';
  join: Join = 'round';
  dash: readonly number[] = [];
  dashOffset = 0;
  /** The distances between which it is drawn, arrowheads apart. */
  from = 0;
  to = 0;
  readonly heads = [new Head(), new Head()] as const;

  /** What `cut` leaves: the distances at which pieces start and end, and the opacity to draw them with. */
  readonly pieces: number[] = [];
  pieceEnd = 0;
  density = 1;

  /** Draws the share `drawn` of what lies between two distances. Its route, width, cap and dashes must be set. */
  trim(from: number, to: number, drawn: number, headAtStart = false, headAtEnd = false): void {
    const { route, width, heads } = this;
    const length = width > 0 ? Math.max(0, to - from) * Math.min(1, Math.max(0, drawn)) : 0;
    if (drawn < 1 || length === 0) to = from + length;
    const head = Math.min(headLengthFor(width), headAtStart && headAtEnd ? length / 2 : length);
    this.from = from + (headAtStart ? head : 0);
    this.to = to - (headAtEnd ? head : 0);
    this.#aim(heads[0], this.from, from);
    this.#aim(heads[1], this.to, to);
    if (route.closed && this.from === 0 && this.to === route.length && this.dash.length === 0) {
      // A loop has no ends. It overlaps itself a little, which gives its seam a join.
      this.cap = 'butt';
      this.to += Math.min(width, route.length) / 4;
    }
  }

  /** Finds the pieces that may show in `view`, at `scale` device pixels to a unit. */
  cut(view: Box, scale: number): void {
    const { dash, pieces } = this;
    const reach = this.width * (this.join === 'miter' ? MITER_LIMIT / 2 : 1) + 2 / scale;
    area.left = view.left - reach;
    area.top = view.top - reach;
    area.right = view.left + view.width + reach;
    area.bottom = view.top + view.height + reach;
    const spanEnd = this.to > this.from ? this.route.cut(this.from, this.to, area, spans) : 0;

    let period = 0;
    let inked = 0;
    let shown = 0;
    for (let i = 0; i < dash.length; i += 2) {
      period += dash[i] + dash[i + 1];
      inked += dash[i] + (this.cap === 'butt' ? 0 : Math.min(this.width, dash[i + 1]));
    }
    for (let i = 0; i < spanEnd; i += 2) shown += spans[i + 1] - spans[i];
    const isDashed = period * scale >= FINEST_PATTERN && (shown / period) * (dash.length / 2) <= MOST_DASHES;
    this.density = isDashed || period === 0 ? 1 : inked / period;
    this.pieceEnd = 0;
    for (let i = 0; i < spanEnd; i += 2) {
      if (isDashed) this.#addDashes(spans[i], spans[i + 1], period, DOT / scale);
      else {
        pieces[this.pieceEnd++] = spans[i];
        pieces[this.pieceEnd++] = spans[i + 1];
      }
    }
  }

  /** Whether a point is within `slack` of what is drawn, or of a gap between its dashes. */
  touches(x: number, y: number, slack: number): boolean {
    for (const { x: tipX, y: tipY, alongX, alongY, length } of this.heads) {
      const behind = ((tipX - x) * alongX + (tipY - y) * alongY) / length;
      const aside = Math.abs((tipX - x) * alongY - (tipY - y) * alongX) / length;
      if (behind <= length + slack && aside <= behind * HEAD_SPREAD + slack && behind >= -slack) return true;
    }
    return this.to > this.from && this.route.passes(x, y, this.width / 2 + slack, this.from, this.to);
  }

  #aim(head: Head, base: number, tip: number): void {
    head.length = 0;
    head.alongX = head.alongY = 0;
    if (base === tip) return;
    const { x, y } = this.route.locate(base);
    head.x = this.route.locate(tip).x;
    head.y = this.route.y;
    head.alongX = head.x - x;
    head.alongY = head.y - y;
    head.length = lengthOf(head.alongX, head.alongY);
  }

  #addDashes(from: number, to: number, period: number, dot: number): void {
    const { dash, pieces } = this;
    let start = from - ((((from + this.dashOffset) % period) + period) % period);
    // Counted, since far along a very long line adding a dash may change nothing.
    for (let cycles = Math.floor((to - start) / period); cycles >= 0; cycles--) {
      for (let i = 0; i < dash.length; start += dash[i] + dash[i + 1], i += 2) {
        const first = Math.max(from, Math.min(start, dash[i] === 0 && start <= to ? to - dot : Infinity));
        const last = Math.min(to, start + Math.max(dash[i], dot));
        if (last <= first) continue;
        pieces[this.pieceEnd++] = first;
        pieces[this.pieceEnd++] = last;
      }
    }
  }
}

/** One stroke serves every look in turn, so that a line keeps no more than its points. */
class Tracing {
  readonly stroke = new Stroke();
  #owner: object | null = null;

  holds(owner: object): boolean {
    return owner === this.#owner;
  }

  /** Gives the stroke, for the caller to fill. */
  begin(owner: object | null): Stroke {
    this.#owner = owner;
    return this.stroke;
  }

  forget(owner: object): void {
    if (owner === this.#owner) this.#owner = null;
  }
}

export const tracing = new Tracing();
