import type { Action, RunResult, RunSettings } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';
import { asError } from '../../../shared/errors.js';
import { isPaused, sceneOf } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { ADOPT } from '../../scene/script.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import { restingTimeOf } from './resting-time.js';
import { runnerOf } from './runner.js';
import { Timeline } from './timeline.js';

let lastSerial = 0;

/** The worker's side of a `Run`: the outermost timeline, with its clock and its outcome. */
export class Playback extends Timeline {
  /** Whether ticks move it. */
  playing = false;
  speed = 1;
  reversed = false;
  /** True while seeking or going backwards, when nothing is emitted, spawned or destroyed. */
  quiet = false;
  /** Set as it destroys its own sprite, which does not cancel it if that was its last step. */
  selfDestructing = false;
  /** Of two runs that want one prop, the higher wins. */
  readonly serial = ++lastSerial;
  readonly duration: number;
  /** Where reduced motion takes it. */
  readonly #restingTime: number;
  /** While someone awaits its next end. */
  #outcome: Promise<RunResult> | undefined;
  #resolve: ((result: RunResult) => void) | undefined;
  #reject: ((error: unknown) => void) | undefined;
  #result: RunResult | undefined;
  #opened = false;
  #paused = true;
  /** It is kept, and has come to an end. */
  #finished = false;
  /** It joined in the middle of a tick, and waits for its share of that. */
  #late = false;
  #busy = false;
  #wantedTime = -1;

  /** `id` is what the page calls it. */
  constructor(
    node: Node,
    action: Action,
    readonly id = 0,
    settings?: RunSettings,
  ) {
    super(node, action, null, settings);
    this.duration = durationOf(action);
    this.#restingTime = this.endless ? restingTimeOf(action) : Number.MAX_VALUE;
  }

  get endless(): boolean {
    return this.duration === Infinity;
  }

  /** Whether reduced motion keeps it from playing. */
  isReducedOn(scene: Scene): boolean {
    return scene.reducedMotion && !this.settings.essential;
  }

  start(paused: boolean): void {
    runnerOf(this.node).add(this);
    if (this.node.destroyed) this.cancel();
    else if (!paused) this.resume();
    else if (sceneOf(this.node)) this.prepare();
  }

  startAwaited(paused: boolean): Promise<RunResult> {
    const { destroyed } = this.node;
    const outcome = this.nextEnd();
    this.start(paused);
    // Were it to settle at once, a loop that awaits runs of a destroyed sprite would starve the worker.
    return destroyed ? new Promise((resolve) => setTimeout(resolve, 50, outcome)) : outcome;
  }

  nextEnd(): Promise<RunResult> {
    if (this.#result || this.#finished) return Promise.resolve(this.#result ?? 'finished');
    this.#outcome ??= new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    return this.#outcome;
  }

  /** Shows what comes before its first step, once the sprite has all its starting props. */
  prepare(): void {
    if (this.#opened) return;
    this.#opened = true;
    if (!this.node.scene && this.node.sprite && sceneOf(this.node)) this.node.sprite[ADOPT]();
    this.open();
  }

  readTime(): number {
    runnerOf(this.node).rouse(this);
    return Math.min(this.time, this.duration);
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
        if (!isPaused(node) && !this.isReducedOn(scene)) runnerOf(node).spend(scene, [this], leftover);
      });
    }
    this.#refresh();
    // Off the stage it begins with its first tick, by when the sprite has all its starting props.
    if (scene && !this.#busy) this.goTo(this.time);
  }

  pace(speed: number): void {
    this.speed = speed;
    this.#refresh();
  }

  /** Forwards for 1, backwards for -1. */
  direct(sign: number): void {
    if (this.reversed === sign < 0) return;
    this.time = this.readTime();
    this.reversed = sign < 0;
    this.#finished = false;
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

  /** Under reduced motion, goes to the end if there is one, or else to where it rests. */
  skip(): void {
    this.goTo(this.reversed ? 0 : Math.max(this.time, this.#restingTime));
  }

  goTo(time: number): void {
    this.goal = time;
    this.proceed(true);
  }

  /** Brings the props up to `time`, or with `turning` goes to `goal` through the steps on the way. */
  proceed(turning: boolean): void {
    this.#busy = true;
    try {
      if (turning) this.#travel();
      else this.move();
    } catch (error) {
      if (this.#outcome) this.#reject?.(asError(error, 'An action'));
      else sceneOf(this.node)?.raise(error, 'An action');
      this.cancel();
    }
    this.#busy = false;
    const isAtEnd = this.reversed ? this.time <= 0 : this.over;
    if (this.#wantedTime >= 0 && !this.cancelled) this.seek(this.#wantedTime);
    else if (isAtEnd && !this.#paused) this.#finish();
    else if (this.selfDestructing) this.#end('cancelled');
    else if (this.#finished && !isAtEnd) {
      this.#finished = false;
      this.#refresh();
    }
  }

  override cancel(): void {
    if (this.selfDestructing) super.cancel();
    else this.#end('cancelled');
  }

  override leaveShortCut(): void {
    runnerOf(this.node).syncTime();
  }

  /** Called once, when it has ended for good. */
  protected ended(_result: RunResult): void {}

  #travel(): void {
    this.prepare();
    // Playing backwards undoes even what happens at the very start, so that playing forwards does it again.
    if (this.reversed && !this.#paused && this.goal <= TIME_EPSILON) this.goal = -1;
    this.reach();
    if (this.time < 0) this.time = 0;
  }

  #finish(): void {
    if (!this.settings.keep || this.cancelled) {
      this.#end('finished');
      return;
    }
    this.#finished = true;
    this.#refresh();
    this.#settle('finished');
  }

  #end(result: RunResult): void {
    if (this.#result) return;
    this.#result = result;
    super.cancel();
    runnerOf(this.node).remove(this);
    this.playing = false;
    this.#settle(result);
    this.ended(result);
  }

  #settle(result: RunResult): void {
    this.#resolve?.(result);
    this.#outcome = undefined;
  }

  #refresh(): void {
    runnerOf(this.node).rouse(this);
    this.playing = !(this.#paused || this.#late || this.#finished || this.cancelled) && this.speed > 0;
    if (this.playing) this.node.wake();
  }
}
