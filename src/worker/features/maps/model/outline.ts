import type { MapObject } from './section.js';

export type Shape = Pick<
  MapObject,
  'shape' | 'x' | 'y' | 'width' | 'height' | 'anchorX' | 'anchorY' | 'rotation' | 'points'
>;

/** Of the polygon that stands for a quarter of an ellipse. */
const SIDES_IN_QUARTER = 4;

/** The corners of an object, as x and y in turn, from its anchor and before its rotation. A point has none. */
export function cornersOf({ shape, width, height, anchorX, anchorY, points }: Shape): readonly number[] {
  if (points || shape === 'point') return points ?? [];
  const left = 0 - anchorX * width;
  const top = 0 - anchorY * height;
  const right = left + width;
  const bottom = top + height;
  if (shape !== 'ellipse' && shape !== 'capsule') return [left, top, right, top, right, bottom, left, bottom];
  const radiusX = (shape === 'ellipse' ? width : Math.min(width, height)) / 2;
  const radiusY = shape === 'ellipse' ? height / 2 : radiusX;
  const corners: number[] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    const centerX = quarter === 0 || quarter === 3 ? right - radiusX : left + radiusX;
    const centerY = quarter < 2 ? bottom - radiusY : top + radiusY;
    // The next quarter starts where this ends, unless a straight side lies between them.
    const isJoined = quarter % 2 === 0 ? 2 * radiusX === width : 2 * radiusY === height;
    for (let side = 0; side < SIDES_IN_QUARTER + (isJoined ? 0 : 1); side++) {
      const angle = ((quarter + side / SIDES_IN_QUARTER) * Math.PI) / 2;
      corners.push(centerX + radiusX * Math.cos(angle), centerY + radiusY * Math.sin(angle));
    }
  }
  return corners;
}

/** Those corners where they lie in the map, or in the tile that the object belongs to. */
export function outlineOf(object: Shape): number[] {
  const corners = cornersOf(object);
  const cos = Math.cos(object.rotation);
  const sin = Math.sin(object.rotation);
  return corners.map((value, at) =>
    at % 2 === 0
      ? object.x + value * cos - corners[at + 1] * sin
      : object.y + corners[at - 1] * sin + value * cos,
  );
}
