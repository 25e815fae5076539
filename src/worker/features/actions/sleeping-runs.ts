import { type Due, DueQueue } from '../../scene/due-queue.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Playback } from './playback.js';

interface Alarm extends Due {
  readonly playback: Playback;
  /** When it fell asleep, and how fast its time has passed since. */
  readonly since: number;
  readonly rate: number;
}

/** Of a node's many runs, those that wait or are paused. They cost nothing until they are due or steered. */
export class SleepingRuns {
  /** The node's time. Meanwhile the runs' own is behind. */
  clock = 0;
  readonly alarms = new Map<Playback, Alarm>();
  readonly #queue = new DueQueue<Alarm>();

  /** Infinity if all are paused. */
  get untilNext(): number {
    return (this.#queue.first?.due ?? Infinity) - this.clock;
  }

  /** The run whose wait is over, if any. */
  get due(): Playback | undefined {
    return this.untilNext <= TIME_EPSILON ? this.#queue.first?.playback : undefined;
  }

  add(playback: Playback): void {
    const { playing, speed, serial, time } = playback;
    const due = playing ? this.clock + (playback.due - time) / speed : Infinity;
    const alarm = { playback, serial, due, place: -1, since: this.clock, rate: playing ? speed : 0 };
    this.alarms.set(playback, alarm);
    this.#queue.put(alarm);
  }

  /** Gives the run its time back. Returns whether it was here. */
  take(playback: Playback): boolean {
    const alarm = this.alarms.get(playback);
    if (!alarm) return false;
    this.alarms.delete(playback);
    this.#queue.delete(alarm);
    if (alarm.due - this.clock <= TIME_EPSILON) playback.time = playback.due;
    else playback.time += (this.clock - alarm.since) * alarm.rate;
    return true;
  }
}
