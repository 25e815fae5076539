import { TIME_EPSILON } from '../scene/timers.js';

/** After a stall the scene goes on from where it was, and does not jump. */
const LONGEST_GAP = 100;
/** Bounds the catching up of a stage that keeps to real time, as after the machine slept. */
const MOST_STEPS = 1000;

/** Turns the times of refreshes into ticks: one of any length each, or as many of a fixed length as are due. */
export class Pace {
  /** 0 for one tick a refresh. */
  interval = 0;
  /** The length of the ticks that `advance` last gave. */
  dt = 0;
  /** When the last refresh was; NaN while time stands still. */
  #last = NaN;
  /** Time that has passed but is not yet a whole step. Carrying it over is what keeps steps from drifting. */
  #owed = 0;
  /** Steps that were due but found no time. Only a stage that keeps to real time makes them up. */
  deferred = 0;

  /** How far the present is from the last fixed step to the next, from 0 to 1. */
  get phase(): number {
    return Math.max(0, this.#owed / this.interval);
  }

  reset(interval: number): void {
    this.interval = interval;
    this.#owed = this.deferred = 0;
  }

  /** Time counts from `now`, unless it is counting already. */
  resume(now: number): void {
    if (Number.isNaN(this.#last)) this.#last = now;
  }

  suspend(): void {
    this.#last = NaN;
    this.deferred = 0;
  }

  /** Returns how many ticks of `dt` are due at `now`. The last refresh took `worked` of the time since. */
  advance(now: number, realTime: boolean, worked = 0): number {
    this.resume(now);
    const gap = Math.max(0, now - this.#last);
    this.#last += gap;
    // Were all the time spent on a slow tick to count, the next would be longer and slower still.
    const rested = realTime ? Math.max(0, gap - worked) : 0;
    this.dt = Math.min(gap, rested + LONGEST_GAP);
    if (this.interval === 0) return 1;
    this.#owed += this.dt;
    this.dt = this.interval;
    const steps = Math.floor((this.#owed + TIME_EPSILON) / this.interval);
    this.#owed -= steps * this.interval;
    const overdue = realTime ? this.deferred : 0;
    this.deferred = 0;
    return Math.min(steps + overdue, MOST_STEPS);
  }
}
