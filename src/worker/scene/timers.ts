import { checkNumber, checkType } from '../../shared/checks.js';
import { fail } from '../../shared/errors.js';
import { isPaused, sceneOf } from './ancestry.js';
import type { Node } from './node.js';
import type { Scene } from './scene.js';

/** Sums of tick lengths such as 0.1 are a hair off, which must not put anything off by a whole tick. */
export const TIME_EPSILON = 1e-7;
const MAX_FIRINGS_PER_TICK = 1_000_000;

interface Timer {
  due: number;
  /** Of two that are due together, the lower fires first. */
  readonly serial: number;
  readonly period: number;
  readonly callback: () => void;
  /** Where it is in the heap; -1 while it is not. */
  place: number;
  cancelled: boolean;
}

let lastSerial = 0;

/** One node's timed scripts, on a clock that runs only while the node acts. */
export class Timers {
  /** A binary heap, soonest first. */
  private readonly heap: Timer[] = [];
  private clock = 0;
  private firing = false;

  constructor(private readonly node: Node) {}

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
    const { node, heap } = this;
    const scene = sceneOf(node);
    const leftover = scene?.leftover ?? 0;
    const enqueue = (elapsed: number): void => {
      timer.due = this.clock - elapsed + ms;
      if (!timer.cancelled) this.settle(timer, heap.length);
      node.wake();
    };

    // Set in the middle of a tick, a timer counts from that moment, whether or not its node has had its turn.
    // With no delay it waits for the next tick, or one that sets itself again would never let this tick end.
    if (!scene?.acting) enqueue(0);
    else if (ms <= TIME_EPSILON) scene.afterTick(() => enqueue(0));
    else if (this.firing) enqueue(leftover);
    else {
      scene.afterActing(() => {
        enqueue(isPaused(node) ? 0 : leftover);
        if (!isPaused(node)) this.advance(scene, 0);
      });
    }
    return () => this.cancel(timer);
  }

  /** Returns whether any timer is left. */
  advance(scene: Scene, dt: number): boolean {
    const { heap, node } = this;
    this.clock += dt;
    this.firing = true;
    for (let firings = 0; heap.length > 0 && !node.destroyed; firings++) {
      const timer = heap[0];
      if (timer.due > this.clock + TIME_EPSILON) break;
      scene.leftover = Math.max(0, this.clock - timer.due);
      timer.due += timer.period;
      if (timer.period > 0) this.settle(timer, 0);
      else this.cancel(timer);
      try {
        if (firings >= MAX_FIRINGS_PER_TICK)
          fail('limit-exceeded', 'Timers fired a million times in one tick. Lengthen them.');
        timer.callback();
      } catch (error) {
        this.cancel(timer);
        scene.raise(error, 'A timer');
      }
    }
    this.firing = false;
    scene.leftover = 0;
    return heap.length > 0;
  }

  private cancel(timer: Timer): void {
    const { place } = timer;
    timer.cancelled = true;
    if (place < 0) return;
    timer.place = -1;
    const last = this.heap.pop() as Timer;
    if (last !== timer) this.settle(last, place);
  }

  /** Puts a timer in the heap's gap at `place`, then moves it up or down to where it belongs. */
  private settle(timer: Timer, place: number): void {
    const { heap } = this;
    for (;;) {
      let next = (place - 1) >> 1;
      if (place === 0 || !isSooner(timer, heap[next])) {
        next = 2 * place + 1;
        if (next + 1 < heap.length && isSooner(heap[next + 1], heap[next])) next++;
        if (next >= heap.length || !isSooner(heap[next], timer)) break;
      }
      heap[place] = heap[next];
      heap[place].place = place;
      heap[next] = timer;
      place = next;
    }
    heap[place] = timer;
    timer.place = place;
  }
}

function isSooner(a: Timer, b: Timer): boolean {
  return a.due === b.due ? a.serial < b.serial : a.due < b.due;
}

export function timersOf(node: Node): Timers {
  node.timers ??= new Timers(node);
  return node.timers;
}
