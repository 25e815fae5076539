import type { Easing } from '../../../shared/actions/index.js';
import { type Color, mixColors, packColor } from '../../../shared/color.js';
import { Effect } from '../../../shared/props.js';
import { writeProp } from '../../scene/props.js';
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
    if (this.progress > 0 && this.progress < 1) this.ease?.(this);
    this.apply();
  }

  protected apply(): void {
    for (let track = this.tracks; track !== null; track = track.next) {
      if (!track.live) continue;
      if (this.elapsed >= this.duration)
        writeProp(track.node, track.prop, this.#legs > 1 ? track.origin : track.end);
      else if (track.mix)
        writeProp(track.node, track.prop, this.elapsed > 0 ? track.mix(this.progress) : track.origin);
      else if (track.prop.effect & Effect.Color) this.#mixColor(track);
      else {
        track.value = track.from + (track.to - track.from) * this.progress;
        track.write();
      }
    }
  }

  #mixColor({ node, prop, origin, target }: Track): void {
    const from = origin === null ? 0xff000000 : packColor(origin as Color);
    const mixed = mixColors(from, packColor(target as Color), this.progress);
    writeProp(node, prop, this.elapsed > 0 ? mixed : origin);
  }
}
