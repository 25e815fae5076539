// Steps that play timelines of their own, on a clock that they bend.

import type { ActionOf } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';
import { nodeNamed } from '../motion/reference.js';
import { Motion } from './motion.js';
import { Timeline } from './timeline.js';

export class Yoyo extends Motion {
  private readonly inner: Timeline;
  /** On the way out, the inner turns are turns of the outer timeline, so they keep step with their neighbours. */
  private outward = true;

  constructor(timeline: Timeline, action: ActionOf<'yoyo'>) {
    super(timeline, durationOf(action));
    this.inner = new Timeline(timeline.node, action.action, timeline);
  }

  override update(): void {
    const { inner, elapsed, duration } = this;
    if (this.timeline.cancelled) return;
    inner.goal = elapsed < duration ? Math.min(elapsed, duration - elapsed) : -1;
    if (this.outward) {
      inner.time = inner.goal;
      inner.move();
    } else inner.reach();
  }

  protected override begin(): void {
    this.inner.restart();
    this.outward = true;
  }

  protected override nextTurn(): number {
    const { inner } = this;
    if (this.outward) inner.reach();
    this.outward &&= !inner.over;
    return this.outward ? inner.due : this.duration;
  }
}

export class Stagger extends Motion {
  private readonly inners: readonly (Timeline | undefined)[];
  private readonly delay: number;

  constructor(timeline: Timeline, action: ActionOf<'stagger'>) {
    super(timeline, durationOf(action));
    this.delay = action.ms;
    this.inners = action.sprites.map((sprite) => {
      const node = nodeNamed(sprite, timeline.node);
      return node && new Timeline(node, action.action, timeline);
    });
  }

  override update(): void {
    for (let i = 0; i < this.inners.length; i++) {
      const inner = this.inners[i];
      if (!inner) continue;
      inner.goal = this.elapsed - i * this.delay;
      inner.reach();
    }
  }

  protected override begin(): void {
    for (const inner of this.inners) inner?.restart();
  }
}
