import { type Due, DueQueue } from '../../scene/due-queue.js';
import { TIME_EPSILON } from '../../scene/timers.js';
import type { Step } from './steps.js';
import type { Timeline } from './timeline.js';

interface Branch extends Due {
  readonly step: Step;
}

/** Steps side by side. One that only waits sleeps until it is due, so a turn costs what it concerns. */
export class Parallel implements Step {
  private readonly branches: readonly Branch[];
  /** The first `count` are awake, in the order given. */
  private readonly awake: Branch[];
  private count = 0;
  private asleep: DueQueue<Branch> | undefined;

  constructor(
    private readonly timeline: Timeline,
    steps: readonly Step[],
  ) {
    this.branches = steps.map((step, serial) => ({ step, serial, due: 0, place: -1 }));
    this.awake = [...this.branches];
  }

  turn(fresh: boolean): boolean {
    const { timeline, awake } = this;
    if (fresh) this.wakeAll();
    else this.wakeDue();
    const { count } = this;
    let { due } = timeline;
    this.count = 0;
    for (let i = 0; i < count; i++) {
      const branch = awake[i];
      const { moving } = timeline;
      timeline.due = Infinity;
      if (branch.step.turn(fresh)) continue;
      branch.due = timeline.due;
      due = Math.min(due, branch.due);
      if (timeline.moving !== moving) awake[this.count++] = branch;
      else {
        this.asleep ??= new DueQueue();
        this.asleep.put(branch);
      }
    }
    const next = this.asleep?.first;
    timeline.due = next ? Math.min(due, next.due) : due;
    return this.count === 0 && !next;
  }

  private wakeAll(): void {
    const { branches, awake } = this;
    for (this.count = 0; this.count < branches.length; this.count++) {
      awake[this.count] = branches[this.count];
      this.asleep?.delete(branches[this.count]);
    }
  }

  private wakeDue(): void {
    const { asleep, awake, timeline } = this;
    while (asleep?.first && asleep.first.due <= timeline.time + TIME_EPSILON) {
      const branch = asleep.first;
      asleep.delete(branch);
      let at = this.count++;
      for (; at > 0 && awake[at - 1].serial > branch.serial; at--) awake[at] = awake[at - 1];
      awake[at] = branch;
    }
  }
}
