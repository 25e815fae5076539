import type { Node } from '../../scene/node.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Ease } from './easing.js';
import { packTween, playhead, playPacked } from './packed-tween.js';
import type { Playback } from './playback.js';

const enum At {
  Time,
  Speed,
  Due,
  Tween,
}

/** A short cut through the middle of a lone tween. Meanwhile the run's own `time` is behind. */
export class SoloTween {
  /** Whether `numbers` stand for the run; undefined if it is not yet known whether they can. */
  #packed: boolean | undefined;
  #ease: Ease | null = null;
  readonly #numbers = [0.5];
  /** The node's run, where there is exactly one. */
  protected solo: Playback | null = null;

  constructor(protected readonly node: Node) {}

  /** Gives the run its time back. Call it before reading that, or changing the run. */
  syncTime(): void {
    if (this.#packed) (this.solo as Playback).time = this.#numbers[At.Time];
    this.#packed = undefined;
  }

  /** Moves a lone run on, unless that takes it to a turn. Returns whether it did. */
  protected advanceSolo(dt: number): boolean {
    const { solo } = this;
    const numbers = this.#numbers;
    this.#packed ??= this.#pack();
    if (!this.#packed) {
      if (!solo?.playing || solo.reversed || solo.time + dt * solo.speed >= solo.due - TIME_EPSILON)
        return false;
      solo.time += dt * solo.speed;
      solo.proceed(false);
      return true;
    }
    const time = numbers[At.Time] + dt * numbers[At.Speed];
    if (time >= numbers[At.Due]) return false;
    playhead.time = numbers[At.Time] = time;
    playPacked(this.node, this.#ease, numbers, At.Tween);
    return true;
  }

  #pack(): boolean {
    const { solo } = this;
    const numbers = this.#numbers;
    if (!solo?.playing || solo.reversed) return false;
    const { moving } = solo;
    numbers[At.Time] = solo.time;
    numbers[At.Speed] = solo.speed;
    numbers[At.Due] = solo.due - TIME_EPSILON;
    if (!packTween(moving, numbers, At.Tween)) return false;
    this.#ease = moving.ease;
    return true;
  }
}
