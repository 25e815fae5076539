import type { Frame } from '../../assets/frame.js';
import { BaseLook } from '../../render/looks/base-look.js';
import type { Pen } from '../../render/pen.js';
import { Pattern } from './pattern.js';

/** The node's image, repeated over its rectangle. */
export class TilesLook extends BaseLook {
  readonly #pattern = new Pattern();

  draw(pen: Pen): void {
    const { tileX, tileY, tileScale } = this.node.extras;
    const frame = this.node.frame as Frame;
    const { tile } = this.#pattern;
    tile.left = pen.box.left + tileX;
    tile.top = pen.box.top + tileY;
    tile.width = frame.width * tileScale;
    tile.height = frame.height * tileScale;
    this.#pattern.draw(pen, frame);
  }

  release(): void {
    this.#pattern.release();
  }
}
