import type { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';

/** The numbers of an outline: its bounds, then two half-axes from their centre, which span a box or an ellipse. */
export const enum At {
  Left,
  Top,
  Right,
  Bottom,
  Ux,
  Uy,
  Vx,
  Vy,
  Round,
  Size,
}

/** Sprites that only touch do not overlap, although rounding may say so. */
const HAIR = 1e-7;

/** Writes the node's outline, given its quad. One with no area gets a NaN in its bounds, so overlaps nothing. */
export function outline(node: Node, { a, b, c, d, x, y }: Matrix, out: Float64Array, at: number): void {
  const ux = a / 2;
  const uy = b / 2;
  const vx = c / 2;
  const vy = d / 2;
  const centreX = x + ux + vx;
  const centreY = y + uy + vy;
  const reachX = Math.abs(ux) + Math.abs(vx) - HAIR;
  const reachY = Math.abs(uy) + Math.abs(vy) - HAIR;
  out[at + At.Left] = centreX - reachX;
  out[at + At.Top] = centreY - reachY;
  out[at + At.Right] = centreX + reachX;
  out[at + At.Bottom] = centreY + reachY;
  if (ux * vy === uy * vx) out[at + At.Left] = NaN;
  out[at + At.Ux] = ux;
  out[at + At.Uy] = uy;
  out[at + At.Vx] = vx;
  out[at + At.Vy] = vy;
  out[at + At.Round] = +(node.extras.shape === 'ellipse' && node.extras.hitArea !== 'bounds');
}

/**
 * Two outlines overlap if the step between their centres lies within the one swept around the other. Portal
 * refinement finds out: the chord from p to q crosses that step's ray, and is pushed outwards until it passes
 * the step's end or can go no further.
 */
export function intersect(shapes: Float64Array, a: number, b: number): boolean {
  for (let axis = 0; axis < 2; axis++) {
    if (!(shapes[a + axis] < shapes[b + axis + 2] && shapes[b + axis] < shapes[a + axis + 2])) return false;
  }
  const half = 0.5 + 1e-9;
  const dx = (shapes[b + At.Left] + shapes[b + At.Right] - shapes[a + At.Left] - shapes[a + At.Right]) * half;
  const dy = (shapes[b + At.Top] + shapes[b + At.Bottom] - shapes[a + At.Top] - shapes[a + At.Bottom]) * half;
  let nx = -dy;
  let ny = dx;
  let px = 0;
  let py = 0;
  let qx = 0;
  let qy = 0;
  for (let step = 0; step < 32 && (dx || dy); step++) {
    // The point of the swept shape that lies furthest along the normal.
    let x = 0;
    let y = 0;
    for (let side = 0; side < 2; side++) {
      const at = side ? b : a;
      const u = shapes[at + At.Ux] * nx + shapes[at + At.Uy] * ny;
      const v = shapes[at + At.Vx] * nx + shapes[at + At.Vy] * ny;
      const length = shapes[at + At.Round] * Math.sqrt(u * u + v * v);
      const alongU = length ? u / length : Math.sign(u);
      const alongV = length ? v / length : Math.sign(v);
      x += shapes[at + At.Ux] * alongU + shapes[at + At.Vx] * alongV;
      y += shapes[at + At.Uy] * alongU + shapes[at + At.Vy] * alongV;
    }
    if (nx * x + ny * y < nx * dx + ny * dy) return false;
    if (dx * y > dy * x) {
      qx = x;
      qy = y;
    } else {
      px = x;
      py = y;
    }
    if (step === 0) {
      px = -x;
      py = -y;
    }
    nx = qy - py;
    ny = px - qx;
    if (nx * dx + ny * dy <= nx * px + ny * py) break;
  }
  return true;
}
