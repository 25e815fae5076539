import { propOf } from '../../../shared/props.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import { runnerOf } from './runner.js';
import type { Step } from './steps.js';
import type { Timeline } from './timeline.js';
import { Track } from './track.js';

/** A step that takes time, and holds some props meanwhile. By itself it is a wait. */
export class Motion implements Step {
  start = 0;
  elapsed = 0;
  /** The next of the timeline's moving steps. */
  next: Motion | null = null;
  /** The first of a list, in the order of `targets`. */
  tracks: Track | null = null;

  constructor(
    readonly timeline: Timeline,
    readonly duration: number,
    targets: object = {},
  ) {
    for (const [name, target] of Object.entries(targets).reverse()) {
      if (target === undefined) continue;
      this.tracks = new Track(this, runnerOf(timeline.sprite).slotOf(propOf(name)), target, this.tracks);
    }
  }

  get over(): boolean {
    return this.start + this.duration <= this.timeline.time + TIME_EPSILON;
  }

  turn(fresh: boolean): boolean {
    const { timeline } = this;
    if (fresh) this.start = timeline.time;
    const { over } = this;
    this.elapsed = over ? this.duration : timeline.time - this.start;
    if (fresh) {
      for (let track = this.tracks; track; track = track.next) track.claim();
      this.begin();
    }
    if (fresh || over) this.update();
    const due = this.start + this.nextTurn();
    if (over) {
      for (let track = this.tracks; track; track = track.next) track.release();
    } else {
      timeline.due = Math.min(timeline.due, due);
      // A wait has nothing to do until it is over.
      if (this.constructor === Motion) return false;
      this.next = timeline.moving;
      timeline.moving = this;
    }
    return over;
  }

  /** Writes the props for `elapsed`, which may have gone back, though never past a turn. */
  update(): void {}

  /** `heir` is taking the prop of one of its tracks, and is about to read its value. */
  handOver(_track: Track, _heir: Track): void {}

  protected begin(): void {}

  /** Called in every turn. Returns the `elapsed` at which it needs the next. */
  protected nextTurn(): number {
    return this.duration;
  }
}
