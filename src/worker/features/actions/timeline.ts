import type { Action, RunSettings } from '../../../shared/actions/index.js';
import { fail } from '../../../shared/errors.js';
import { sceneOf } from '../../scene/ancestry.js';
import type { Node } from '../../scene/node.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Motion } from './motion.js';
import type { Playback } from './playback.js';
import { runnerOf } from './runner.js';
import type { Slot } from './slot.js';
import type { Step } from './steps.js';
import { compile, requireFeaturesOf } from './steps.js';

const MAX_STEPS_PER_TICK = 1_000_000;

/** A step's part that acts outside the step's own time. */
export interface TimelineObserver {
  /** The timeline is at its start: its run has begun, or it is about to play again. */
  opened(): void;
  /** Its steps still hold their props. */
  cancelled?(): void;
}

/**
 * An action on one node, as a function of time. Between two turns, where steps end and begin, only the list of
 * moving steps is visited. Steps only ever go forwards: to go back past a turn, the timeline restores the props
 * that it found and plays again from the start, so seeking cannot disagree with playing.
 */
export class Timeline {
  time = 0;
  /** Where `reach` goes. It is a field because a double that is passed to a call may be boxed. */
  goal = 0;
  /** The time of the next turn. */
  due = 0;
  moving: Motion | null = null;
  over = false;
  cancelled = false;
  readonly run: Playback;
  /** The time of the last turn; -1 before the first. */
  #turned = -1;
  /** What each prop was before this timeline, or one inside it, first wrote it. */
  readonly #originals = new Map<Slot, unknown>();
  /** Its own, and those of the timelines inside it. */
  #observers: TimelineObserver[] | undefined;
  readonly #root: Step;
  readonly #outer: Timeline | null;

  constructor(
    readonly node: Node,
    action: Action,
    outer: Timeline | null,
    readonly settings: RunSettings = outer?.settings ?? {},
  ) {
    this.#outer = outer;
    if (!outer) requireFeaturesOf(action);
    this.run = outer?.run ?? (this as Timeline as Playback);
    this.#root = compile(action, this);
  }

  get alive(): boolean {
    return !this.cancelled && !this.node.destroyed && (this.#outer?.alive ?? true);
  }

  /** The node, for a step that needs a sprite. */
  get sprite(): Node {
    const { node } = this;
    if (node === node.home?.root)
      fail(
        'invalid-action',
        'The stage is no sprite. Give the step a target, or run the action on a sprite.',
      );
    return node;
  }

  /** A goal below 0 is before the start. */
  reach(): void {
    const { run } = this;
    const { quiet } = run;
    if (this.cancelled) return;
    if (this.goal < this.time) {
      run.quiet = true;
      this.rewindIfPassed();
    }
    while (this.due <= this.goal + TIME_EPSILON && !this.cancelled) this.turn();
    this.time = this.goal;
    this.move();
    run.quiet = quiet;
  }

  move(): void {
    for (let motion = this.moving; motion !== null; motion = motion.next) {
      motion.elapsed = this.time - motion.start;
      motion.update();
    }
  }

  /** Makes it ready to play again from wherever the props are now. */
  restart(): void {
    this.#originals.forEach(forget);
    this.#reset();
  }

  /** Goes back to before the start if `goal` lies before the last turn. Returns whether it did. */
  rewindIfPassed(): boolean {
    if (this.#turned < 0 || this.goal >= this.#turned - TIME_EPSILON) return false;
    this.#originals.forEach(this.#restore, this);
    this.#reset();
    return true;
  }

  observe(observer: TimelineObserver): void {
    this.#observers ??= [];
    this.#observers.push(observer);
    this.#outer?.observe(observer);
  }

  /** Whoever has copied the numbers of its moving steps must let go of them. */
  leaveShortCut(): void {}

  /** Ends all that this run does to the node, which in a stagger is not all that it does. */
  cancel(): void {
    if (this.#outer?.node === this.node) {
      this.#outer.cancel();
      return;
    }
    this.cancelled = true;
    if (this.#observers) for (const observer of this.#observers) observer.cancelled?.();
    this.#originals.forEach(this.#release, this);
  }

  remember(slot: Slot, value: unknown): void {
    if (this.#originals.get(slot) === undefined) this.#originals.set(slot, value);
    this.#outer?.remember(slot, value);
  }

  countStep(): void {
    if (++runnerOf(this.run.node).steps > MAX_STEPS_PER_TICK) {
      fail('limit-exceeded', 'An action took a million steps at once. Lengthen them.');
    }
  }

  /** Takes the next turn, on the way to `goal`. */
  turn(): void {
    const scene = sceneOf(this.run.node);
    const leftover = scene?.leftover ?? 0;
    const fresh = this.#turned < 0;
    if (scene && !this.run.isReducedOn(scene) && this.goal > this.due) {
      scene.leftover += (this.goal - this.due) / this.run.speed;
    }
    this.time = this.#turned = this.due;
    try {
      this.move();
      this.moving = null;
      this.due = Infinity;
      this.over = this.#root.turn(fresh);
    } finally {
      if (scene) scene.leftover = leftover;
    }
  }

  protected open(): void {
    if (this.#observers) for (const observer of this.#observers) observer.opened();
  }

  #reset(): void {
    this.time = this.due = 0;
    this.#turned = -1;
    this.moving = null;
    this.over = this.cancelled = false;
    this.open();
  }

  #restore(value: unknown, slot: Slot): void {
    this.#release(value, slot);
    if (value !== undefined && !slot.holder) slot.writeShifted(value, slot.added + slot.shaken);
    // A run that yields outlives whatever has the prop now, and restores it next time.
    if (!slot.holder || this.settings.onConflict !== 'yield') this.#originals.set(slot, undefined);
  }

  #release(_value: unknown, { holder }: Slot): void {
    for (let at = holder?.motion.timeline ?? null; at; at = at.#outer) if (at === this) holder?.release();
  }
}

/** Unlike clearing the map, this allocates nothing. */
function forget(_value: unknown, slot: Slot, originals: Map<Slot, unknown>): void {
  originals.set(slot, undefined);
}
