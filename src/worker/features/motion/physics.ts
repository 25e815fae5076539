// Both are solved in closed form, so the length of a tick cannot change their course.
import type { ActionOf } from '../../../shared/actions/index.js';
import { oscillatorOf } from '../../../shared/actions/timing.js';
import { Motion } from '../actions/motion.js';
import type { Timeline } from '../actions/timeline.js';

/** Its targets are rates per second. */
export class Velocity extends Motion {
  override update(): void {
    for (let track = this.tracks; track !== null; track = track.next) {
      track.velocity = track.to / 1000;
      track.value = track.from + (track.to * this.elapsed) / 1000;
      track.write();
    }
  }
}

export class Spring extends Motion {
  readonly #decay: number;
  readonly #pull: number;

  constructor(timeline: Timeline, action: ActionOf<'spring'>) {
    const { decay, pull, duration } = oscillatorOf(action);
    super(timeline, duration, action.to);
    this.#decay = decay;
    this.#pull = pull;
  }

  override update(): void {
    const { elapsed } = this;
    const decay = this.#decay;
    const pull = this.#pull;
    // Critical damping is the limit of a very slow swing.
    const frequency = Math.sqrt(Math.abs(pull - decay * decay)) || 1e-12;
    let even = 0;
    let odd = 0;
    if (elapsed < this.duration) {
      if (pull >= decay * decay) {
        const envelope = Math.exp(-decay * elapsed);
        even = envelope * Math.cos(frequency * elapsed);
        odd = (envelope * Math.sin(frequency * elapsed)) / frequency;
      } else {
        // cosh and sinh, arranged so that they cannot overflow.
        const slow = Math.exp((frequency - decay) * elapsed);
        const gap = (slow * Math.expm1(-2 * frequency * elapsed)) / 2;
        even = slow + gap;
        odd = -gap / frequency;
      }
    }
    for (let track = this.tracks; track !== null; track = track.next) {
      const { launch } = track;
      const distance = track.from - track.to;
      track.velocity = launch * even - (decay * launch + pull * distance) * odd;
      track.value = track.to + distance * even + (launch + decay * distance) * odd;
      track.write();
    }
  }
}
