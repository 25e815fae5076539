import { bordered } from '../../assets/pixels.js';
import { drawable } from '../../assets/scratch-canvas.js';
import type { Region } from '../../assets/texture.js';
import { webFonts } from '../../assets/web-fonts.js';
import { CanvasLook } from '../../render/looks/canvas-look.js';
import { regionAt, unpack } from '../../render/looks/levels.js';
import type { Context } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';

/** What a subclass paints in its `paint` hook, over a copy of its image. */
export class PaintLook extends CanvasLook {
  #image: Region | null = null;
  #scale = 1;
  #fonts = 0;
  #failing = false;

  invalidate(): void {
    this.stale = true;
  }

  override draw(pen: Pen): void {
    const { box } = pen;
    const { matrix } = pen.space;
    const { ink } = this;
    const resized = box.width !== ink.width || box.height !== ink.height;
    if (resized || this.#fonts !== webFonts.version || this.#image !== this.#currentImage())
      this.stale = true;
    ink.width = box.width;
    ink.height = box.height;
    matrix.x += matrix.a * box.left + matrix.c * box.top;
    matrix.y += matrix.b * box.left + matrix.d * box.top;
    super.draw(pen);
  }

  protected paint(context: Context, scale: number): void {
    const { frame, sprite, home, extras } = this.node;
    this.#fonts = webFonts.version;
    this.#scale = scale;
    this.#image = this.#currentImage();
    context.imageSmoothingEnabled = extras.sampling !== 'nearest';
    if (frame && this.#image) {
      const image = unpack(frame, this.#image);
      const { width, height } = this.ink;
      context.drawImage(drawable(bordered(image)), 1, 1, image.width, image.height, 0, 0, width, height);
    }
    try {
      sprite?.paint(context);
      this.#failing = false;
    } catch (error) {
      // A sprite that invalidates itself in every tick would otherwise raise in every tick.
      if (!this.#failing) home?.raise(error, `${sprite?.constructor.name}.paint()`);
      this.#failing = true;
    }
  }

  #currentImage(): Region | null {
    const { frame } = this.node;
    return frame && regionAt(frame, (this.#scale * this.ink.width) / frame.width);
  }
}
