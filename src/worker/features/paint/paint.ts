import { pageThread } from '../../assets/page-thread.js';
import { bordered } from '../../assets/pixels.js';
import {
  blankContext,
  drawPart,
  keepsBitmaps,
  type Painting,
  paintedOn,
  SCRATCH_SIDE,
} from '../../assets/scratch-canvas.js';
import type { Region } from '../../assets/texture.js';
import { webFonts } from '../../assets/web-fonts.js';
import { CanvasLook } from '../../render/looks/canvas-look.js';
import { regionAt, unpack } from '../../render/looks/levels.js';
import type { RasterWindow } from '../../render/looks/raster-window.js';
import type { Context } from '../../render/looks/shared-frames.js';
import type { Pen } from '../../render/pen.js';
import { repaint } from '../../scene/look.js';

/** For what no scratch canvas holds. Looks share it, and it goes with the last of them. */
let largeCanvas: WeakRef<Context> | undefined;

const holds = (context: Context | undefined, columns: number, rows: number): boolean =>
  context !== undefined && context.canvas.width >= columns && context.canvas.height >= rows;

/** What a subclass paints in its `paint` hook, over a copy of its image. */
export class PaintLook extends CanvasLook {
  #image: Region | null = null;
  #scale = 1;
  #fonts = 0;
  #failing = false;
  #large: Context | undefined;
  #waiting = false;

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

  override release(): void {
    super.release();
    this.#large = undefined;
  }

  /** The hook is called once, so it cannot paint in tiles. Until a canvas can be made for it, it paints smaller. */
  protected override rasterize(window: RasterWindow): Painting {
    const { columns, rows } = window;
    if (keepsBitmaps() || Math.max(columns, rows) <= SCRATCH_SIDE) return super.rasterize(window);
    this.#large = [this.#large, largeCanvas?.deref()].find((context) => holds(context, columns, rows));
    if (!this.#large && !pageThread.holdsNewCanvases) this.#makeCanvas(columns, rows);
    if (this.#large)
      return paintedOn(this.#large, columns, rows, () => this.paintWindow(this.#large as Context));
    if (!this.#waiting) {
      pageThread.whenFree(() => {
        this.#waiting = false;
        this.#makeCanvas(columns, rows);
        this.invalidate();
        repaint(this.node);
      });
    }
    this.#waiting = true;
    window.coarsen(SCRATCH_SIDE);
    return super.rasterize(window);
  }

  #makeCanvas(columns: number, rows: number): void {
    const shared = largeCanvas?.deref();
    // Room to grow in, where that keeps it within the limits.
    const step = columns * rows < 2 ** 23 ? 256 : 1;
    const roundUp = (side: number): number => Math.ceil(side / step) * step;
    this.#large = holds(shared, columns, rows)
      ? (shared as Context)
      : blankContext(roundUp(columns), roundUp(rows));
    largeCanvas = new WeakRef(this.#large);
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
      drawPart(context, bordered(image), 1, 1, image.width, image.height, 0, 0, width, height);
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
