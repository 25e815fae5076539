import { Frame } from '../../assets/frame.js';
import { painted } from '../../assets/scratch-canvas.js';
import { Region, Texture } from '../../assets/texture.js';
import { Box } from '../../scene/geometry.js';
import { repaint } from '../../scene/look.js';
import type { Pen } from '../pen.js';
import { BaseLook } from './base-look.js';
import type { Context } from './shared-frames.js';
import { affordable, scaleAcross, scaleDown, visiblePart } from './view.js';

/** Changes of scale fewer than this many ticks apart are one zoom. */
const ZOOM_TICKS = 5;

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

  readonly #frame = new Frame('', 1, 1);
  /** Where the image lies: `ink`, grown to whole texels. */
  readonly #placed = new Box();
  #shownX = 0;
  #shownY = 0;
  #paintedX = 0;
  #paintedY = 0;
  #rescaledAt = -ZOOM_TICKS;
  #zooming = false;

  protected abstract paint(context: Context, scale: number): void;

  advance(): boolean {
    if (this.#zooming && this.#tick - this.#rescaledAt >= ZOOM_TICKS) {
      this.#zooming = false;
      repaint(this.node);
    }
    return this.#zooming;
  }

  draw(pen: Pen): void {
    if (!visiblePart(pen, this.ink)) return;
    this.#follow(scaleAcross(pen), scaleDown(pen));
    if (this.stale) this.#repaint();
    const { left, top, width, height } = this.#placed;
    pen.frame(this.#frame, left, top, width, height);
  }

  release(): void {
    this.#frame.unload();
    this.stale = true;
  }

  get #tick(): number {
    return this.node.home?.tick ?? 0;
  }

  #follow(x: number, y: number): void {
    if (this.#frame.region && (differs(x, this.#shownX) || differs(y, this.#shownY))) {
      const ticks = this.#tick - this.#rescaledAt;
      // Between two flushes of a stopped stage no tick passes, and none would come to end a zoom.
      if (ticks > 0) this.#zooming = ticks < ZOOM_TICKS;
      if (this.#zooming) this.node.wake();
      this.#rescaledAt = this.#tick;
    }
    this.#shownX = x;
    this.#shownY = y;
    const good = this.#zooming
      ? serves(this.#paintedX, x) && serves(this.#paintedY, y)
      : !differs(x, this.#paintedX) && !differs(y, this.#paintedY);
    if (good) return;
    const headroom = this.#zooming ? Math.SQRT2 : 1;
    this.#paintedX = x * headroom;
    this.#paintedY = y * headroom;
    this.stale = true;
  }

  #repaint(): void {
    const { ink } = this;
    const across = ink.width * this.#paintedX;
    const down = ink.height * this.#paintedY;
    const scaleX = this.#paintedX * (affordable(across, down) / across);
    const scaleY = this.#paintedY * (affordable(down, across) / down);
    const left = Math.floor(ink.left * scaleX);
    const top = Math.floor(ink.top * scaleY);
    const width = Math.ceil((ink.left + ink.width) * scaleX - left - 1e-3) || 1;
    const height = Math.ceil((ink.top + ink.height) * scaleY - top - 1e-3) || 1;
    const placed = this.#placed;
    placed.left = left / scaleX;
    placed.top = top / scaleY;
    placed.width = width / scaleX;
    placed.height = height / scaleY;

    this.stale = false;
    const pixels = painted(width, height, (context) => {
      context.setTransform(scaleX, 0, 0, scaleY, -left, -top);
      this.paint(context, Math.max(scaleX, scaleY));
    });
    const old = this.#frame.region;
    const texture = old?.texture ?? new Texture(pixels, true);
    texture.source = pixels;
    texture.version++;
    if (old?.width !== width || old.height !== height) {
      this.#frame.region = new Region(texture);
      old?.release();
    }
  }
}
