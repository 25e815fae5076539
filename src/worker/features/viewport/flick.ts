import type { Point } from '../../../shared/events.js';

/** Only the last so many milliseconds of a drag count, so one that rests before its release is no flick. */
const RECENT = 100;
/** In units of the stage for each millisecond. */
const SLOWEST = 0.1;
const FASTEST = 6;

/** Measures how fast a pointer is going, by the times of its events and not of their arrival. */
export class Flick {
  readonly #samples: (Point & { time: number })[] = [];

  note({ x, y }: Point, time: number): void {
    const samples = this.#samples;
    samples.push({ x, y, time });
    while (time - samples[0].time > RECENT) samples.shift();
  }

  /** At the latest sample; null if that is too slow to be meant. */
  get velocity(): Point | null {
    const [first] = this.#samples;
    const last = this.#samples.at(-1);
    if (!last || last.time <= first.time) return null;
    const x = (last.x - first.x) / (last.time - first.time);
    const y = (last.y - first.y) / (last.time - first.time);
    const speed = Math.hypot(x, y);
    const share = Math.min(1, FASTEST / speed);
    return speed < SLOWEST ? null : { x: x * share, y: y * share };
  }
}
