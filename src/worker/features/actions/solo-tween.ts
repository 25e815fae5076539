import { Column } from '../../../shared/props.js';
import type { Node } from '../../scene/node.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Ease } from './easing.js';
import type { Playback } from './playback.js';
import type { Tween } from './tween.js';

const enum At {
  Time,
  Speed,
  Due,
  Start,
  Leg,
  /** Then, for each track: its prop's `Column`, its start and its change. */
  Tracks,
}

const state = { progress: 0 };

/**
 * A short cut through the middle of a lone tween. Thousands of runs are slow for their cache misses, not their
 * sums, so the numbers that a tick needs are copied side by side. Meanwhile the run's own `time` is behind.
 */
export class SoloTween {
  /** How much of `numbers` is in use: 0 if the run cannot take the short cut, -1 if that is not yet known. */
  #size = -1;
  #ease: Ease | null = null;
  readonly #numbers = [0.5];
  /** The node's run, where there is exactly one. */
  protected solo: Playback | null = null;

  constructor(protected readonly node: Node) {}

  /** Gives the run its time back. Call it before reading that, or changing the run. */
  syncTime(): void {
    if (this.#size > 0) (this.solo as Playback).time = this.#numbers[At.Time];
    this.#size = -1;
  }

  /** Moves a lone run on, unless that takes it to a turn. Returns whether it did. */
  protected advanceSolo(dt: number): boolean {
    const { solo, node } = this;
    const numbers = this.#numbers;
    if (this.#size < 0) this.#enter();
    if (this.#size === 0) {
      if (!solo?.playing || solo.time + dt * solo.speed >= solo.due - TIME_EPSILON) return false;
      solo.time += dt * solo.speed;
      solo.proceed(false);
      return true;
    }
    const time = numbers[At.Time] + dt * numbers[At.Speed];
    if (time >= numbers[At.Due]) return false;
    numbers[At.Time] = time;
    const legs = (time - numbers[At.Start]) / numbers[At.Leg];
    state.progress = Math.max(0, Math.min(legs, 2 - legs));
    if (state.progress > 0 && state.progress < 1) this.#ease?.(state);
    node.touch();
    for (let at: number = At.Tracks; at < this.#size; at += 3) {
      node.block[node.row + (numbers[at] | 0)] = numbers[at + 1] + numbers[at + 2] * state.progress;
    }
    return true;
  }

  #enter(): void {
    const { solo } = this;
    const numbers = this.#numbers;
    const motion = solo?.moving as Tween | null;
    this.#size = 0;
    if (!solo?.playing || !motion?.isPlain || motion.next) return;
    let at = 0;
    numbers[at++] = solo.time;
    numbers[at++] = solo.speed;
    numbers[at++] = solo.due - TIME_EPSILON;
    numbers[at++] = motion.start;
    numbers[at++] = motion.leg;
    for (let track = motion.tracks; track !== null; track = track.next) {
      // Rarer props, and numbers that might overflow, take the long way.
      if (
        !(track.live && track.prop.index <= Column.Alpha && Math.abs(track.to) + Math.abs(track.from) < 1e100)
      )
        return;
      numbers[at++] = track.prop.index;
      numbers[at++] = track.from;
      numbers[at++] = track.to - track.from;
    }
    this.#ease = motion.ease;
    this.#size = at;
  }
}
