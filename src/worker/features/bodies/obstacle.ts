import type { Matrix } from '../../scene/matrix.js';
import type { TileLayer } from '../maps/model/layers.js';
import type { Collider } from './solids/collider.js';

/** The corners of a convex polygon, as x and y in turn, either way round. Two corners make a line. */
export type Polygon = readonly number[];

/** Which solid, and for a map which of its cells. */
export class Party {
  collider: Collider | null = null;
  layer: TileLayer | null = null;
  column = 0;
  row = 0;
  cell = 0;

  copy({ collider, layer, column, row, cell }: Party): void {
    this.collider = collider;
    this.layer = layer;
    this.column = column;
    this.row = row;
    this.cell = cell;
  }
}

/** One convex piece of a solid, in a body's space. A collider describes each in turn in the same object. */
export class Obstacle {
  readonly party = new Party();
  isOneWay = false;
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** How many numbers of `corners` it has; 0 if it fills its bounds. */
  length = 0;
  corners = new Float64Array(64);

  place(polygon: Polygon, { a, b, c, d, x, y }: Matrix): void {
    const { length } = polygon;
    if (length > this.corners.length) this.corners = new Float64Array(length);
    const { corners } = this;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < length; i += 2) {
      corners[i] = a * polygon[i] + c * polygon[i + 1] + x;
      corners[i + 1] = b * polygon[i] + d * polygon[i + 1] + y;
      left = Math.min(left, corners[i]);
      right = Math.max(right, corners[i]);
      top = Math.min(top, corners[i + 1]);
      bottom = Math.max(bottom, corners[i + 1]);
    }
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    this.length = length;
  }
}
