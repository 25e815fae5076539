import type { ActionOf } from '../../../shared/actions/index.js';
import { animationOf, scheduleOf } from '../../../shared/actions/timing.js';
import type { Frame } from '../../assets/frame.js';
import { frameOf } from '../../assets/frame.js';
import { dispatch } from '../../scene/events.js';
import { writeProp } from '../../scene/props.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import { Motion } from '../actions/motion.js';
import type { Timeline } from '../actions/timeline.js';
import type { Track } from '../actions/track.js';

/** Plays frames. Each new frame is a turn, so no event is lost in a long tick. */
export class FrameAnimation extends Motion {
  readonly #schedule: ReturnType<typeof scheduleOf>;
  readonly #frames: readonly Frame[];
  readonly #events: ActionOf<'play'>['events'];
  #shown = 0;
  /** The `elapsed` at which the frame on show has had its time. */
  #until = 0;

  constructor(timeline: Timeline, action: ActionOf<'play'>) {
    const schedule = scheduleOf(action);
    super(timeline, schedule.duration, { image: null });
    this.#schedule = schedule;
    this.#frames = animationOf(action).frames.map(frameOf);
    this.#events = action.events;
  }

  protected override begin(): void {
    this.#shown = this.#until = 0;
  }

  protected override nextTurn(): number {
    const { order, lengths, showings } = this.#schedule;
    const track = this.tracks as Track;
    while (this.#shown < showings && track.live) {
      if (this.start + this.#until > this.timeline.time + TIME_EPSILON) return this.#until;
      const at = this.#shown++ % order.length;
      this.timeline.countStep();
      this.#until += lengths[at];
      this.#show(track, order[at]);
    }
    return this.duration;
  }

  #show({ node, prop }: Track, index: number): void {
    const name = this.#events?.[index];
    writeProp(node, prop, this.#frames[index]);
    if (this.timeline.run.quiet) return;
    if (node.listeners?.has('frame')) dispatch(node, 'frame', { data: index }, false);
    if (name && this.timeline.alive) dispatch(node, name, { data: index });
  }
}
