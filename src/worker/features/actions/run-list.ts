import type { Playback } from './playback.js';
import { SleepingRuns } from './sleeping-runs.js';
import { SoloTween } from './solo-tween.js';

/** Up to this many runs are simply walked. */
const FEW = 8;

const byAge = (a: Playback, b: Playback): number => a.serial - b.serial;

/** A node's runs. Starting, steering or ending one costs the same among any number of them. */
export class RunList extends SoloTween {
  /** Oldest first once tidied. During a walk it only grows, so a listener may start, steer and end runs. */
  protected readonly awake: Playback[] = [];
  protected asleep: SleepingRuns | null = null;
  protected walking = false;
  /** How many of `awake` have ended. */
  #ended = 0;
  #unsorted = false;
  /** By what the page calls them, once it has steered one of many. */
  #named: Map<number, Playback> | null = null;

  add(playback: Playback): void {
    this.#leaveSolo();
    this.awake.push(playback);
    this.#named?.set(playback.id, playback);
  }

  /** Takes a run that has been cancelled. */
  remove(playback: Playback): void {
    this.rouse(playback);
    this.#leaveSolo();
    this.#named?.delete(playback.id);
    if (++this.#ended > this.awake.length / 2 && !this.walking) this.tidy(false);
  }

  /** Call it before reading the run's time, or changing the run. */
  rouse(playback: Playback): void {
    this.syncTime();
    if (!this.asleep?.take(playback)) return;
    this.#unsorted = true;
    this.awake.push(playback);
  }

  find(id: number): Playback | undefined {
    if (!this.#named && !this.asleep && this.awake.length <= FEW)
      return this.awake.find((playback) => playback.id === id && !playback.cancelled);
    this.#named ??= new Map(this.all().map((playback) => [playback.id, playback]));
    return this.#named.get(id);
  }

  /** Oldest first. */
  all(): Playback[] {
    return [...this.awake, ...(this.asleep?.alarms.keys() ?? [])]
      .filter((each) => !each.cancelled)
      .sort(byAge);
  }

  /** Drops the runs that have ended. If many are left and they `maySleep`, those that move nothing do. */
  protected tidy(maySleep: boolean): void {
    const { awake } = this;
    const isCrowded = maySleep && awake.length > FEW;
    if (this.#unsorted) awake.sort(byAge);
    this.#unsorted = false;
    if (this.#ended > 0 || isCrowded) {
      let kept = 0;
      for (let i = 0; i < awake.length; i++) {
        const playback = awake[i];
        if (playback.cancelled) continue;
        if (isCrowded && !(playback.playing && (playback.moving || playback.reversed))) {
          this.asleep ??= new SleepingRuns();
          this.asleep.add(playback);
        } else awake[kept++] = playback;
      }
      awake.length = kept;
      this.#ended = 0;
    }
    if (this.asleep?.alarms.size === 0) this.asleep = null;
    this.solo = awake.length === 1 && !this.asleep ? awake[0] : null;
  }

  #leaveSolo(): void {
    this.syncTime();
    this.solo = null;
  }
}
