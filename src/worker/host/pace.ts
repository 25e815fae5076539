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
  private last = NaN;
  /** Time that has passed but is not yet a whole step. Carrying it over is what keeps steps from drifting. */
  private owed = 0;

  /** How far the present is from the last fixed step to the next, from 0 to 1. */
  get phase(): number {
    return Math.max(0, this.owed / this.interval);
  }

  reset(interval: number): void {
    this.interval = interval;
    this.owed = 0;
  }

  /** Time counts from `now`, unless it is counting already. */
  resume(now: number): void {
    if (Number.isNaN(this.last)) this.last = now;
  }

  suspend(): void {
    this.last = NaN;
  }

  /** Returns how many ticks of `dt` are due at `now`. */
  advance(now: number, realTime: boolean): number {
    this.resume(now);
    const gap = Math.max(0, now - this.last);
    this.last += gap;
    this.dt = realTime ? gap : Math.min(gap, LONGEST_GAP);
    if (this.interval === 0) return 1;
    this.owed += this.dt;
    this.dt = this.interval;
    const steps = Math.floor((this.owed + TIME_EPSILON) / this.interval);
    this.owed -= steps * this.interval;
    return Math.min(steps, MOST_STEPS);
  }
}
