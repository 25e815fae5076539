import type { Action, ActionOf } from '../../../shared/actions/types.js';
import { features } from '../../registry/registry.js';
import { easeOf } from './easing.js';
import type { Timeline } from './timeline.js';

/** A part of an action. It is made once, and serves every round of a repeat. */
export interface Step {
  /**
   * Ends and begins whatever is due at the timeline's time, starting from the top if `fresh`. Returns whether
   * the step is over; if not, it has told the timeline when it is next due.
   */
  turn(fresh: boolean): boolean;
}

/** A sequence, or a repeat: `count` steps, going round the list. */
export class Series implements Step {
  #index = 0;
  readonly #timeline: Timeline;
  readonly #steps: readonly Step[];
  readonly #count: number;

  constructor(timeline: Timeline, steps: readonly Step[], count: number) {
    this.#timeline = timeline;
    this.#steps = steps;
    this.#count = count;
  }

  turn(fresh: boolean): boolean {
    if (fresh) this.#index = 0;
    for (; this.#index < this.#count; this.#index++, fresh = true) {
      if (fresh) this.#timeline.countStep();
      if (!this.#steps[this.#index % this.#steps.length].turn(fresh)) return false;
    }
    return true;
  }
}

/** Something that takes no time and cannot be undone. */
export class Cue implements Step {
  readonly #timeline: Timeline;
  readonly #fire: () => void;

  constructor(timeline: Timeline, fire: () => void) {
    this.#timeline = timeline;
    this.#fire = fire;
  }

  turn(): boolean {
    if (this.#timeline.alive && !this.#timeline.run.quiet) this.#fire();
    return true;
  }
}

/** Each turns a checked action into steps. It changes nothing, so one that throws leaves the scene as it was. */
export type ActionCompilers = {
  [Type in Action['type']]: (action: ActionOf<Type>, timeline: Timeline) => Step;
};

export function compile(action: Action, timeline: Timeline): Step {
  return (features.actions[action.type] as (action: Action, timeline: Timeline) => Step)(action, timeline);
}

/** Throws `MissingFeature` now for anything that the action will need, the sprites that it spawns included. */
export function requireFeaturesOf(action: Action): void {
  features.require('actions', action.type);
  if ('props' in action && action.props) features.requireProps(action.props);
  if ('to' in action && typeof action.to === 'object') features.requireProps(action.to);
  if ('values' in action) features.requireProps(action.values);
  if ('easing' in action && typeof action.easing === 'string') easeOf(action.easing);
  if ('steps' in action) for (const step of action.steps) requireFeaturesOf(step.action);
  if ('rates' in action) features.requireProps(action.rates);
  if ('action' in action && action.action) requireFeaturesOf(action.action);
  if ('actions' in action) action.actions?.forEach(requireFeaturesOf);
}
