import type { ActionOf } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';
import { DueQueue } from '../../scene/due-queue.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import { Motion } from '../actions/motion.js';
import type { Timeline } from '../actions/timeline.js';
import { Lane, MovingLanes } from './lanes.js';
import { Parts } from './parts.js';

/** Up to this many sprites, it costs little to move them all at every turn. */
const FEW = 32;

/**
 * The `timeline` action: a lane for each sprite, whose turns are taken in order of time. A tick visits only the lanes
 * that move or are due.
 */
export class Score extends Motion {
  readonly #lanes: readonly Lane[];
  readonly #due = new DueQueue<Lane>();
  readonly #moving = new MovingLanes();
  /**
   * Whether the lanes' turns are turns of the outer timeline, so that each finds every sprite as it is at that moment.
   * Otherwise a turn, and going back past it, costs only its own lane.
   */
  readonly #inLockstep: boolean;

  constructor(timeline: Timeline, action: ActionOf<'timeline'>) {
    super(timeline, durationOf(action));
    const parts = new Parts(timeline.node, action);
    this.#lanes = parts.map((node, part, serial) => new Lane(node, part, timeline, serial, this.#moving));
    this.#inLockstep = parts.entangled || this.#lanes.length <= FEW;
  }

  override update(): void {
    if (this.timeline.cancelled) return;
    if (!this.#inLockstep) {
      if (this.elapsed < this.#moving.time) this.#rewindPassed();
      this.#takeTurns();
    }
    this.#moving.time = this.elapsed;
    this.#moving.move();
  }

  protected override begin(): void {
    this.#moving.time = 0;
    for (const lane of this.#lanes) {
      lane.restart();
      this.#review(lane);
    }
  }

  protected override nextTurn(): number {
    if (!this.#inLockstep) return this.duration;
    this.#takeTurns();
    return Math.min(this.duration, this.#due.first?.due ?? Infinity);
  }

  #rewindPassed(): void {
    for (let i = 0; i < this.#lanes.length; i++) {
      const lane = this.#lanes[i];
      lane.goal = this.elapsed;
      if (lane.rewindIfPassed()) this.#review(lane);
    }
  }

  #takeTurns(): void {
    for (
      let lane = this.#due.first;
      lane && lane.due <= this.elapsed + TIME_EPSILON;
      lane = this.#due.first
    ) {
      lane.goal = this.elapsed;
      if (lane.alive) lane.turn();
      else {
        lane.moving = null;
        lane.due = Infinity;
      }
      this.#review(lane);
    }
  }

  #review(lane: Lane): void {
    this.#moving.review(lane);
    if (lane.due < Infinity) this.#due.put(lane);
    else this.#due.delete(lane);
  }
}
