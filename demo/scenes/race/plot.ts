import { CORAL, CREAM, TEAL } from '../../art/index.js';
import { HEIGHT } from './course.js';

export const PLOT_HEIGHT = 104;
export const PLOT_TOP = HEIGHT - PLOT_HEIGHT;
const BARS = 82;

/** The time between frames, a bar each. */
export class Plot {
  readonly #gaps: number[] = [];
  #last = 0;

  record(): void {
    const now = performance.now();
    if (this.#last) this.#gaps.push(now - this.#last);
    if (this.#gaps.length > BARS) this.#gaps.shift();
    this.#last = now;
  }

  /** Leaves out the time from the last frame to the next. */
  skipGap(): void {
    this.#last = 0;
  }

  draw(
    context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  ): void {
    this.#gaps.forEach((ms, i) => {
      const height = Math.min(ms, 120) / 2;
      context.fillStyle = ms > 34 ? CORAL : TEAL;
      context.fillRect(16 + 4 * i, PLOT_HEIGHT - 10 - height, 3, height);
    });
    context.fillStyle = CREAM;
    context.font = '22px system-ui, sans-serif';
    context.fillText(
      `Longest frame: ${Math.round(Math.max(0, ...this.#gaps))} ms`,
      16,
      25,
    );
  }
}
