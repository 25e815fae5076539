import type { Action, RunResult } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';
import { asError } from '../../../shared/errors.js';
import { isPaused, sceneOf } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import { adopt } from '../../scene/script.js';
import { runnerOf } from './runner.js';
import { Timeline } from './timeline.js';

let lastSerial = 0;

/** The worker's side of a `Run`: the outermost timeline, with its clock and its outcome. */
export class Playback extends Timeline {
  /** Whether ticks move it. */
  playing = false;
  speed = 1;
  /** True while seeking or going backwards, when nothing is emitted, spawned or destroyed. */
  quiet = false;
  /** Set as it destroys its own sprite, which does not cancel it if that was its last step. */
  selfDestructing = false;
  /** Of two runs that want one prop, the higher wins. */
  readonly serial = ++lastSerial;
  readonly endless: boolean;
  /** Where reduced motion takes it. */
  readonly #restingTime: number;
  #resolve: ((result: RunResult) => void) | undefined;
  #reject: ((error: unknown) => void) | undefined;
  #paused = true;
  /** It joined in the middle of a tick, and waits for its share of that. */
  #late = false;
  #busy = false;
  #wantedTime = -1;

  /** `id` is what the page calls it. */
  constructor(
    node: Node,
    action: Action,
    readonly id = 0,
  ) {
    super(node, action, null);
    this.endless = durationOf(action) === Infinity;
    this.#restingTime = this.endless ? (followsFrom(action) ?? 0) : Number.MAX_VALUE;
  }

  start(paused: boolean): void {
    runnerOf(this.node).add(this);
    if (this.node.destroyed) this.cancel();
    else if (!paused) this.resume();
  }

  startAwaited(paused: boolean): Promise<RunResult> {
    return new Promise((resolve, reject) => {
      // Were it to settle at once, a loop that awaits runs of a destroyed sprite would starve the worker.
      this.#resolve = this.node.destroyed ? (result) => void setTimeout(resolve, 50, result) : resolve;
      this.#reject = reject;
      this.start(paused);
    });
  }

  pause(): void {
    this.#paused = true;
    this.#refresh();
  }

  resume(): void {
    if (!this.#paused) return;
    const { node } = this;
    const scene = sceneOf(node);
    this.#paused = false;
    if (scene?.acting && !this.#late) {
      const { leftover } = scene;
      this.#late = true;
      scene.afterActing(() => {
        this.#late = false;
        this.#refresh();
        // Reduced motion would finish it at once, and a listener that starts it again would never let the tick end.
        if (!isPaused(node) && !scene.reducedMotion) runnerOf(node).spend(scene, [this], leftover);
      });
    }
    this.#refresh();
    // Off the stage it begins with its first tick, by when the sprite has all its starting props.
    if (!scene || this.#busy) return;
    if (!node.scene && node.sprite) adopt(node);
    this.goTo(this.time);
  }

  pace(speed: number): void {
    this.speed = speed;
    this.#refresh();
  }

  seek(ms: number): void {
    // A listener that this run is calling must wait until the run's steps stand still.
    if (this.#busy) {
      this.#wantedTime = ms;
      return;
    }
    this.#wantedTime = -1;
    const runner = runnerOf(this.node);
    runner.rouse(this);
    runner.steps = 0;
    this.quiet = true;
    this.goTo(ms);
    this.quiet = false;
  }

  /** Under reduced motion, goes to the end if there is one, or else to a `follow` that has none. */
  skip(): void {
    this.goTo(Math.max(this.time, this.#restingTime));
  }

  goTo(time: number): void {
    this.goal = time;
    this.proceed(true);
  }

  /** Brings the props up to `time`, or with `turning` goes to `goal` through the steps on the way. */
  proceed(turning: boolean): void {
    this.#busy = true;
    try {
      if (turning) this.reach();
      else this.move();
    } catch (error) {
      if (this.#reject) this.#reject(asError(error, 'An action'));
      else sceneOf(this.node)?.raise(error, 'An action');
      this.cancel();
    }
    this.#busy = false;
    if (this.#wantedTime >= 0 && !this.cancelled) this.seek(this.#wantedTime);
    else if (this.over && !this.#paused) this.#end('finished');
    else if (this.selfDestructing) this.#end('cancelled');
  }

  override cancel(): void {
    if (this.selfDestructing) super.cancel();
    else this.#end('cancelled');
  }

  #end(result: RunResult): void {
    super.cancel();
    runnerOf(this.node).remove(this);
    this.playing = false;
    this.#resolve?.(result);
  }

  #refresh(): void {
    runnerOf(this.node).rouse(this);
    this.playing = !(this.#paused || this.#late || this.cancelled) && this.speed > 0;
    if (this.playing) this.node.wake();
  }
}

/** When an endless action's endless `follow` begins, if it comes to one. */
function followsFrom(action: Action): number | undefined {
  if (action.type === 'follow') return action.ms === undefined ? 0 : undefined;
  if (action.type !== 'sequence' && action.type !== 'parallel') return undefined;
  let start = 0;
  for (const part of action.actions) {
    const time = followsFrom(part);
    if (time !== undefined && start < Infinity) return start + time;
    if (action.type === 'sequence') start += durationOf(part);
  }
  return undefined;
}
