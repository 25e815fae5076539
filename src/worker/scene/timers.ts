import { SpriteThreadError } from '../../shared/errors.js';
import { checkNumber, checkType } from '../../shared/props.js';
import type { Node } from './node.js';
import { isHeld, type Scene } from './scene.js';

/** Sums of tick lengths such as 0.1 are a hair off, which must not put anything off by a whole tick. */
export const TIME_EPSILON = 1e-7;
const MAX_FIRINGS_PER_TICK = 1_000_000;

interface Timer {
  due: number;
  readonly period: number;
  /** Null once cancelled. */
  callback: (() => void) | null;
}

/** One node's timed scripts, on a clock that runs only while the node acts. */
export class Timers {
  /** Soonest last; of two that are due together, the older last. */
  private readonly queue: Timer[] = [];
  private clock = 0;
  private firing = false;

  constructor(private readonly node: Node) {}

  add(ms: number, repeats: boolean, callback: () => void): () => void {
    checkNumber('ms', ms, repeats ? 0.01 : 0);
    checkType('A timer callback', callback, 'function');
    const timer: Timer = { due: 0, period: repeats ? ms : 0, callback };
    const { node } = this;
    const scene = node.scene;
    const leftover = scene?.leftover ?? 0;
    const enqueue = (elapsed: number): void => {
      timer.due = this.clock - elapsed + ms;
      if (timer.callback) this.insert(timer);
      node.wake();
    };

    // Set in the middle of a tick, a timer counts from that moment, whether or not its node has had its turn.
    // With no delay it waits for the next tick, or one that sets itself again would never let this tick end.
    if (!scene?.acting) enqueue(0);
    else if (ms <= TIME_EPSILON) scene.afterTick(() => enqueue(0));
    else if (this.firing) enqueue(leftover);
    else {
      scene.afterActing(() => {
        enqueue(isHeld(node) ? 0 : leftover);
        if (!isHeld(node)) this.advance(scene, 0);
      });
    }

    return () => {
      timer.callback = null;
      const at = this.queue.indexOf(timer);
      if (at >= 0) this.queue.splice(at, 1);
    };
  }

  /** Returns whether any timer is left. */
  advance(scene: Scene, dt: number): boolean {
    const { queue, node } = this;
    this.clock += dt;
    this.firing = true;
    for (let firings = 0; queue.length > 0 && !node.destroyed; firings++) {
      const timer = queue[queue.length - 1];
      if (timer.due > this.clock + TIME_EPSILON) break;
      queue.pop();
      scene.leftover = Math.max(0, this.clock - timer.due);
      try {
        if (firings === MAX_FIRINGS_PER_TICK) {
          throw new SpriteThreadError(
            'limit-exceeded',
            'Timers fired a million times in one tick. Lengthen them.',
          );
        }
        timer.callback?.();
        timer.due += timer.period;
        if (timer.period > 0 && timer.callback) this.insert(timer);
      } catch (error) {
        scene.raise(error, 'A timer');
      }
    }
    this.firing = false;
    scene.leftover = 0;
    return queue.length > 0;
  }

  private insert(timer: Timer): void {
    const { queue } = this;
    let at = queue.length;
    for (; at > 0 && queue[at - 1].due <= timer.due; at--) queue[at] = queue[at - 1];
    queue[at] = timer;
  }
}
