import type { ActionOf } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';
import { Motion } from './motion.js';
import { Timeline } from './timeline.js';

/** Plays a timeline of its own forwards, then backwards. */
export class Yoyo extends Motion {
  readonly #inner: Timeline;
  /** On the way out, the inner turns are turns of the outer timeline, so they keep step with their neighbours. */
  #outward = true;

  constructor(timeline: Timeline, action: ActionOf<'yoyo'>) {
    super(timeline, durationOf(action));
    this.#inner = new Timeline(timeline.node, action.action, timeline);
  }

  override update(): void {
    const { elapsed, duration } = this;
    const inner = this.#inner;
    if (this.timeline.cancelled) return;
    inner.goal = elapsed < duration ? Math.min(elapsed, duration - elapsed) : -1;
    if (this.#outward) {
      inner.time = inner.goal;
      inner.move();
    } else inner.reach();
  }

  protected override begin(): void {
    this.#inner.restart();
    this.#outward = true;
  }

  protected override nextTurn(): number {
    const inner = this.#inner;
    if (this.#outward) inner.reach();
    this.#outward &&= !inner.over;
    return this.#outward ? inner.due : this.duration;
  }
}
