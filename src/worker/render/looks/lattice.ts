import type { Frame } from '../../assets/frame.js';
import { Bounds } from '../../scene/bounds.js';
import { Box } from '../../scene/geometry.js';
import { Matrix } from '../../scene/matrix.js';
import { State } from '../draw-list.js';
import type { Pen } from '../pen.js';

/** Every rasterizer keeps sixteenths of a pixel. The edges of upright quads are settled before one sees them. */
const TURNED_STEPS = 16;
const UPRIGHT_STEPS = 256;

const UNIT_BOX = Object.assign(new Box(), { width: 1, height: 1 });

const isTurned = ({ a, b, c, d }: Matrix): boolean =>
  Math.min(Math.abs(a) + Math.abs(d), Math.abs(b) + Math.abs(c)) > 1e-9;

/**
 * Draws rectangles that share edges, so that each pixel goes to exactly one of them. An item holds a corner and two
 * sides in single precision, and their sums miss the next item's corner unless all are on a grid that it can hold.
 */
export class Lattice {
  /** The rectangle to draw next. Neighbours must be given the very same number for the edge between them. */
  readonly edges = new Bounds();
  readonly #outer = new Matrix();
  #steps = UPRIGHT_STEPS;

  /** Takes over the pen's space, until `end`. */
  begin({ space }: Pen): void {
    this.#outer.copy(space.matrix);
    this.#steps = isTurned(space.matrix) ? TURNED_STEPS : UPRIGHT_STEPS;
    space.state |= State.Abuts;
  }

  /** Draws a frame over `edges`. `pose` moves it within the unit square first. Takes one slot. */
  draw(pen: Pen, frame: Frame, pose?: Matrix): void {
    const { a, b, c, d, x, y } = this.#outer;
    const { left, top, right, bottom } = this.edges;
    const { matrix } = pen.space;
    const steps = this.#steps;
    const leftX = Math.round((a * left + x) * steps);
    const leftY = Math.round((b * left + y) * steps);
    const topX = Math.round(c * top * steps);
    const topY = Math.round(d * top * steps);
    matrix.a = (Math.round((a * right + x) * steps) - leftX) / steps;
    matrix.b = (Math.round((b * right + y) * steps) - leftY) / steps;
    matrix.c = (Math.round(c * bottom * steps) - topX) / steps;
    matrix.d = (Math.round(d * bottom * steps) - topY) / steps;
    matrix.x = (leftX + topX) / steps;
    matrix.y = (leftY + topY) / steps;
    if (pose) matrix.multiply(matrix, pose);
    pen.cover(frame, UNIT_BOX);
  }

  end({ space }: Pen): void {
    space.matrix.copy(this.#outer);
    space.state &= ~State.Abuts;
  }
}

/** For whoever draws all its rectangles in one go. */
export const lattice = new Lattice();
