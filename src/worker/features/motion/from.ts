import type { ActionOf } from '../../../shared/actions/index.js';
import { Motion } from '../actions/motion.js';
import type { Timeline, TimelineObserver } from '../actions/timeline.js';
import type { Track } from '../actions/track.js';
import { Tween } from '../actions/tween.js';

/** A tween whose targets are where it starts, and which ends on the values that it found. */
export class From extends Tween {
  constructor(timeline: Timeline, { values, ms, easing }: ActionOf<'from'>) {
    super(timeline, ms, values, easing);
    timeline.observe(new Preview(this, values));
  }

  override get isPlain(): boolean {
    return true;
  }

  override handOver(track: Track, heir: Track): void {
    if (needsOwnValue(heir)) track.put(track.origin);
  }

  protected override begin(): void {
    for (let track = this.tracks; track !== null; track = track.next)
      [track.from, track.to] = [track.to, track.from];
  }

  protected override apply(): void {
    const { progress } = this;
    for (let track = this.tracks; track !== null; track = track.next) {
      if (!track.live) continue;
      const isNumeric = track.prop.min < Infinity;
      // Only the ends of numbers have been swapped.
      this.progress = isNumeric ? progress : 1 - progress;
      if (progress === 1) track.put(track.origin);
      else if (progress === 0 && !isNumeric) track.put(track.target);
      else this.blend(track);
    }
  }
}

/** Shows the values of a `from`, and holds their props, from the start of the run until a step wants them. */
class Preview extends Motion implements TimelineObserver {
  readonly #step: From;

  constructor(step: From, values: object) {
    super(step.timeline, Infinity, values);
    this.#step = step;
  }

  opened(): void {
    for (let track = this.tracks; track !== null; track = track.next) {
      const rival = track.slot.holder?.motion;
      if (rival && rival !== this && rival.timeline.run === this.timeline.run) continue;
      track.claim();
      if (track.live) track.put(track.end);
    }
  }

  /** The props stay as they are, but the next `from` can still learn the sprite's own values. */
  cancelled(): void {
    for (const { tracks } of [this, this.#step]) {
      for (let track = tracks; track !== null; track = track.next)
        if (track.live) track.slot.abandoned = { track, value: track.read() };
    }
  }

  override handOver(track: Track, heir: Track): void {
    if (needsOwnValue(heir) || heir.motion.timeline.run === this.timeline.run) track.put(track.origin);
  }
}

/** A `from` that interrupts another must end on the sprite's own value, not on one halfway there. */
const needsOwnValue = ({ motion }: Track): boolean => motion instanceof From || motion instanceof Preview;
