import type { ActionOf } from '../../../shared/actions/index.js';
import { Motion } from '../actions/motion.js';
import type { Timeline, TimelineObserver } from '../actions/timeline.js';
import { type Tremor, tremorOf } from './tremor.js';

/** It holds no prop. Its offset depends on its time alone, so seeking retraces it. */
export class Shake extends Motion implements TimelineObserver {
  x = 0;
  y = 0;
  readonly #pixels: number;
  readonly #tremor: Tremor;

  constructor(timeline: Timeline, { pixels, ms }: ActionOf<'shake'>) {
    super(timeline, ms);
    this.#pixels = pixels;
    this.#tremor = tremorOf(timeline.sprite);
    timeline.observe(this);
  }

  override update(): void {
    const { elapsed, duration, timeline } = this;
    if (elapsed <= 0 || elapsed >= duration || !timeline.alive) {
      this.#tremor.remove(this);
      return;
    }
    const { node } = timeline;
    const zoom = node === node.home?.camera ? node.extras.zoom : 1;
    // Rates with no common period, in radians a millisecond, which neither repeat nor keep step with the display.
    const angle = 0.137 * elapsed + 2 * Math.sin(0.031 * elapsed);
    const radius = (this.#pixels / zoom) * (1 - elapsed / duration) * (0.8 + 0.2 * Math.cos(0.053 * elapsed));
    this.x = radius * Math.cos(angle);
    this.y = radius * Math.sin(angle);
    this.#tremor.put(this);
  }

  opened(): void {
    this.#tremor.remove(this);
  }

  cancelled(): void {
    this.#tremor.remove(this);
  }
}
