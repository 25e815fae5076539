import { type Due, DueQueue } from '../../scene/due-queue.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Step } from './steps.js';
import type { Timeline } from './timeline.js';

interface Branch extends Due {
  readonly step: Step;
}

/** Steps side by side. One that only waits sleeps until it is due, so a turn costs what it concerns. */
export class Parallel implements Step {
  readonly #branches: readonly Branch[];
  /** The first `count` are awake, in the order given. */
  readonly #awake: Branch[];
  #count = 0;
  #asleep: DueQueue<Branch> | undefined;
  readonly #timeline: Timeline;

  constructor(timeline: Timeline, steps: readonly Step[]) {
    this.#timeline = timeline;
    this.#branches = steps.map((step, serial) => ({ step, serial, due: 0, place: -1 }));
    this.#awake = [...this.#branches];
  }

  turn(fresh: boolean): boolean {
    const timeline = this.#timeline;
    const awake = this.#awake;
    if (fresh) this.#wakeAll();
    else this.#wakeDue();
    const count = this.#count;
    let { due } = timeline;
    this.#count = 0;
    for (let i = 0; i < count; i++) {
      const branch = awake[i];
      const { moving } = timeline;
      timeline.due = Infinity;
      if (branch.step.turn(fresh)) continue;
      branch.due = timeline.due;
      due = Math.min(due, branch.due);
      if (timeline.moving !== moving) awake[this.#count++] = branch;
      else {
        this.#asleep ??= new DueQueue();
        this.#asleep.put(branch);
      }
    }
    const next = this.#asleep?.first;
    timeline.due = next ? Math.min(due, next.due) : due;
    return this.#count === 0 && !next;
  }

  #wakeAll(): void {
    const branches = this.#branches;
    const awake = this.#awake;
    for (this.#count = 0; this.#count < branches.length; this.#count++) {
      awake[this.#count] = branches[this.#count];
      this.#asleep?.delete(branches[this.#count]);
    }
  }

  #wakeDue(): void {
    const asleep = this.#asleep;
    const awake = this.#awake;
    const timeline = this.#timeline;
    while (asleep?.first && asleep.first.due <= timeline.time + TIME_EPSILON) {
      const branch = asleep.first;
      asleep.delete(branch);
      let at = this.#count++;
      for (; at > 0 && awake[at - 1].serial > branch.serial; at--) awake[at] = awake[at - 1];
      awake[at] = branch;
    }
  }
}
