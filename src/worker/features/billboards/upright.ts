import { ownTransform, viewMatrix } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { Flag, type Node } from '../../scene/node.js';
import { localMatrix } from '../../scene/placement.js';
import type { Settings } from './spot.js';

const GRAIN = 2 ** 30;
const step = new Matrix();

/** Makes `own`, the node's transform, come out on the stage as it is given, wherever its origin lands. */
export function standUpright(node: Node, own: Matrix, { offsetX, offsetY }: Settings): void {
  // Read first, since a `transform` hook on the way up may ask for coordinates and so reuse `own`.
  const { a: ownA, b: ownB, c: ownC, d: ownD, x, y } = own;
  // The axes of the parent's space, on the stage.
  let a = 1;
  let b = 0;
  let c = 0;
  let d = 1;
  for (let below = node, above = node.parent; above; below = above, above = above.parent) {
    const out = above.flags & Flag.HasTransform ? new Matrix() : step;
    const isBillboard = above.extras.billboard !== null;
    if (above === above.home?.root) viewMatrix(above.home, below === node ? node.extras.parallax : 1, out);
    else if (isBillboard) ownTransform(above, out);
    else localMatrix(above, out);
    const nextA = out.a * a + out.c * b;
    const nextC = out.a * c + out.c * d;
    b = out.b * a + out.d * b;
    d = out.b * c + out.d * d;
    a = nextA;
    c = nextC;
    // That one has undone all that is above it.
    if (isBillboard) break;
  }
  const scale = 1 / (a * d - b * c);
  own.a = (d * ownA - c * ownB) * scale;
  own.b = (a * ownB - b * ownA) * scale;
  own.c = (d * ownC - c * ownD) * scale;
  own.d = (a * ownD - b * ownC) * scale;
  own.x = x + (d * offsetX - c * offsetY) * scale;
  own.y = y + (a * offsetY - b * offsetX) * scale;
}

/** A turn and its undoing leave a trace, for which a text would count as turned or rescaled, and be painted again. */
export function dropRounding(matrix: Matrix): void {
  matrix.a = Math.round(matrix.a * GRAIN) / GRAIN;
  matrix.b = Math.round(matrix.b * GRAIN) / GRAIN;
  matrix.c = Math.round(matrix.c * GRAIN) / GRAIN;
  matrix.d = Math.round(matrix.d * GRAIN) / GRAIN;
}
