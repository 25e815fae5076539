import { durationOf } from '../../../shared/actions/timing.js';
import type { ActionOf } from '../../../shared/actions/types.js';
import { Motion } from '../actions/motion.js';
import { Timeline } from '../actions/timeline.js';
import { nodeNamed } from './reference.js';

/** Plays one action on each of several sprites, each a little later than the one before. */
export class Stagger extends Motion {
  readonly #inners: readonly (Timeline | undefined)[];
  readonly #delay: number;

  constructor(timeline: Timeline, action: ActionOf<'stagger'>) {
    super(timeline, durationOf(action));
    this.#delay = action.ms;
    this.#inners = action.sprites.map((sprite) => {
      const node = nodeNamed(sprite, timeline.node);
      return node && new Timeline(node, action.action, timeline);
    });
  }

  override update(): void {
    for (let i = 0; i < this.#inners.length; i++) {
      const inner = this.#inners[i];
      if (!inner) continue;
      inner.goal = this.elapsed - i * this.#delay;
      inner.reach();
    }
  }

  protected override begin(): void {
    for (const inner of this.#inners) inner?.restart();
  }
}
