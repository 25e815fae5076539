import { checkNumber, checkType } from '../../shared/checks.js';
import { fail } from '../../shared/errors.js';
import { isPaused, sceneOf } from './ancestry.js';
import { type Due, DueQueue } from './due-queue.js';
import type { Node } from './node.js';
import type { Scene } from './scene.js';

/** Sums of tick lengths such as 0.1 are a hair off, which must not put anything off by a whole tick. */
export const TIME_EPSILON = 1e-7;
const MAX_FIRINGS_PER_TICK = 1_000_000;

interface Timer extends Due {
  readonly period: number;
  readonly callback: () => void;
  cancelled: boolean;
}

let lastSerial = 0;

/** One node's timed scripts, on a clock that runs only while the node acts. */
export class Timers {
  readonly #queue = new DueQueue<Timer>();
  #clock = 0;
  #firing = false;
  readonly #node: Node;

  constructor(node: Node) {
    this.#node = node;
  }

  add(ms: number, repeats: boolean, callback: () => void): () => void {
    checkNumber('ms', ms, repeats ? 0.01 : 0);
    checkType('A timer callback', callback, 'function');
    const timer = {
      due: 0,
      serial: ++lastSerial,
      period: repeats ? ms : 0,
      callback,
      place: -1,
      cancelled: false,
    };
    const node = this.#node;
    const queue = this.#queue;
    const scene = sceneOf(node);
    const leftover = scene?.leftover ?? 0;
    const enqueue = (elapsed: number): void => {
      timer.due = this.#clock - elapsed + ms;
      if (!timer.cancelled) queue.put(timer);
      node.wake();
    };

    // Set in the middle of a tick, a timer counts from that moment, whether or not its node has had its turn.
    // With no delay it waits for the next tick, or one that sets itself again would never let this tick end.
    if (!scene?.acting) enqueue(0);
    else if (ms <= TIME_EPSILON) scene.afterTick(() => enqueue(0));
    else if (this.#firing) enqueue(leftover);
    else {
      scene.afterActing(() => {
        enqueue(isPaused(node) ? 0 : leftover);
        if (!isPaused(node)) this.advance(scene, 0);
      });
    }
    return () => this.#cancel(timer);
  }

  /** Returns whether any timer is left. */
  advance(scene: Scene, dt: number): boolean {
    const queue = this.#queue;
    const node = this.#node;
    this.#clock += dt;
    this.#firing = true;
    for (let firings = 0; !node.destroyed; firings++) {
      const timer = queue.first;
      if (!timer || timer.due > this.#clock + TIME_EPSILON) break;
      scene.leftover = Math.max(0, this.#clock - timer.due);
      timer.due += timer.period;
      if (timer.period > 0) queue.put(timer);
      else this.#cancel(timer);
      try {
        if (firings >= MAX_FIRINGS_PER_TICK)
          fail('limit-exceeded', 'Timers fired a million times in one tick. Lengthen them.');
        timer.callback();
      } catch (error) {
        this.#cancel(timer);
        scene.raise(error, 'A timer');
      }
    }
    this.#firing = false;
    scene.leftover = 0;
    // Starting over gives the clock back the digits that a long step took.
    if (!queue.first) this.#clock = 0;
    return queue.first !== undefined;
  }

  #cancel(timer: Timer): void {
    timer.cancelled = true;
    this.#queue.delete(timer);
  }
}

export function timersOf(node: Node): Timers {
  node.timers ??= new Timers(node);
  return node.timers;
}
