import { type Painting, painted } from '../../assets/scratch-canvas.js';
import { Box } from '../../scene/geometry.js';
import type { Pen } from '../pen.js';
import { BaseLook } from './base-look.js';
import { Raster } from './raster.js';
import { RasterWindow } from './raster-window.js';
import { Movement } from './settling.js';
import type { Context } from './shared-frames.js';
import { scaleAcross, scaleDown, visiblePart } from './view.js';

const differs = (a: number, b: number): boolean => Math.abs(a - b) > a * 1e-6;
/** Bilinear sampling is clean down to half the size. */
const serves = (painted: number, shown: number): boolean => painted >= shown && painted <= shown * 2;

/**
 * A look that paints an image of its own at the screen's scale. During a zoom it paints somewhat larger, which
 * lasts for many draws, and then exactly once the zoom has ended.
 */
export abstract class CanvasLook extends BaseLook {
  /** The rectangle that `paint` covers. */
  protected readonly ink = new Box();
  protected stale = true;
  /** The scale to paint at. */
  protected paintedX = 0;
  protected paintedY = 0;

  readonly #raster = new Raster();
  readonly #window = new RasterWindow();
  #shownX = 0;
  #shownY = 0;
  readonly #zoom = new Movement(this.node);

  protected abstract paint(context: Context, scale: number): void;

  draw(pen: Pen): void {
    const visible = visiblePart(pen, this.ink);
    if (!visible) return;
    this.#follow(scaleAcross(pen), scaleDown(pen));
    this.drawInk(pen, visible);
  }

  release(): void {
    this.dropRaster();
    this.#shownX = 0;
  }

  protected drawInk(pen: Pen, visible: Box): void {
    const raster = this.#raster;
    const window = this.#window;
    if (this.stale || !raster.live || !window.covers(visible)) {
      this.stale = false;
      window.place(pen, this.ink, visible, this.paintedX, this.paintedY);
      raster.repaint(this.rasterize(window));
    }
    pen.cover(raster.frames[0], window.box);
  }

  protected rasterize({ columns, rows }: RasterWindow): Painting {
    return painted(columns, rows, (context) => this.paintWindow(context));
  }

  protected paintWindow(context: Context): void {
    this.#window.enter(context);
    this.paint(context, Math.max(this.#window.scaleX, this.#window.scaleY));
  }

  protected dropRaster(): void {
    if (this.#raster.live) this.#raster.release();
  }

  #follow(x: number, y: number): void {
    if (this.#shownX > 0 && (differs(x, this.#shownX) || differs(y, this.#shownY))) this.#zoom.note();
    this.#shownX = x;
    this.#shownY = y;
    const good = this.#zoom.ongoing
      ? serves(this.paintedX, x) && serves(this.paintedY, y)
      : !differs(x, this.paintedX) && !differs(y, this.paintedY);
    if (good) return;
    const headroom = this.#zoom.ongoing ? Math.SQRT2 : 1;
    this.paintedX = x * headroom;
    this.paintedY = y * headroom;
    this.stale = true;
  }
}
