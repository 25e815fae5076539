import { CanvasLook } from '../../render/looks/canvas-look.js';
import type { Pen } from '../../render/pen.js';
import { Matrix } from '../../scene/matrix.js';
import { PixelSnap } from './pixel-snap.js';

const placement = new Matrix();

/** A look that is laid out at its own size, then stretched over the node's rectangle and put on whole pixels. */
export abstract class Lettering extends CanvasLook {
  overhang = 0;
  readonly #snap = new PixelSnap(this.node);

  override draw(pen: Pen): void {
    const { box } = pen;
    const { matrix } = pen.space;
    this.#snap.follow(matrix);
    placement.a = this.width ? box.width / this.width : 1;
    placement.d = this.height ? box.height / this.height : 1;
    placement.x = box.left;
    placement.y = box.top;
    this.#snap.apply(matrix.multiply(matrix, placement));
    super.draw(pen);
  }

  override release(): void {
    super.release();
    this.#snap.forget();
  }
}
