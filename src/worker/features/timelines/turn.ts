import type { ActionOf } from '../../../shared/actions/index.js';
import type { Timeline } from '../actions/timeline.js';
import type { Track } from '../actions/track.js';
import { Tween } from '../actions/tween.js';

const CIRCLE = 2 * Math.PI;

/** Heads for the nearest angle that looks like its target, and ends on the target itself. */
export class Turn extends Tween {
  constructor(timeline: Timeline, { rotation, ms, easing }: ActionOf<'turn'>) {
    super(timeline, ms, { rotation }, easing);
  }

  override get isPlain(): boolean {
    return true;
  }

  protected override begin(): void {
    const track = this.tracks as Track;
    track.to += CIRCLE * Math.round((track.from - track.to) / CIRCLE);
  }
}
