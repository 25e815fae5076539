import type { Easing } from '../../../shared/actions/index.js';
import { type Color, mixColors, packColor } from '../../../shared/color.js';
import { Effect } from '../../../shared/props.js';
import { type Ease, easeOf } from './easing.js';
import { Motion } from './motion.js';
import type { Timeline } from './timeline.js';
import type { Track } from './track.js';

/** With no duration it is a `set`, and takes props of any type. */
export class Tween extends Motion {
  progress = 0;
  readonly ease: Ease | null;
  readonly #legs: 1 | 2;

  /** `leg` is how long it takes to reach its targets. With two `legs` it then comes back. */
  constructor(
    timeline: Timeline,
    readonly leg: number,
    targets: object,
    easing?: Easing,
    legs: 1 | 2 = 1,
  ) {
    super(timeline, leg * legs, targets);
    this.#legs = legs;
    this.ease = easeOf(easing);
  }

  /** Whether each prop goes straight from its start to its target, as in a subclass it may not. */
  get isPlain(): boolean {
    return this.constructor === Tween;
  }

  override update(): void {
    const legs = this.elapsed < this.duration ? this.elapsed / this.leg : this.#legs;
    this.progress = Math.max(0, Math.min(legs, 2 - legs));
    if ((this.progress > 0 && this.progress < 1) || (this.ease?.movesEnds && this.leg > 0)) this.ease?.(this);
    this.apply();
  }

  protected apply(): void {
    const isOver = this.elapsed >= this.duration;
    for (let track = this.tracks; track !== null; track = track.next) {
      if (!track.live) continue;
      if (isOver && this.#legs > 1) track.put(track.origin);
      else if (isOver && this.progress === 1) track.put(track.end);
      else this.blend(track);
    }
  }

  /** Writes what lies `progress` of the way from the track's origin to its target. */
  protected blend(track: Track): void {
    const { progress } = this;
    if (!track.mix && !(track.prop.effect & Effect.Color)) {
      track.value = track.from + (track.to - track.from) * progress;
      track.write();
    } else if (this.elapsed <= 0 && progress === 0) track.put(track.origin);
    else track.put(track.mix ? track.mix(progress) : mixColor(track, progress));
  }
}

function mixColor({ origin, target }: Track, progress: number): number {
  return mixColors(
    origin === null ? 0xff000000 : packColor(origin as Color),
    packColor(target as Color),
    progress,
  );
}
