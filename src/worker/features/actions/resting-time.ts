// Where reduced motion holds an action that has no end to jump to.

import type { Action } from '../../../shared/actions/index.js';
import { durationOf } from '../../../shared/actions/timing.js';

const NEVER = -Infinity;
/** Far too short to see, and long enough not to count as the start of the next round. */
const SLIVER = 1e-4;

export function restingTimeOf(action: Action): number {
  return Math.max(followsFrom(action) ?? 0, arrivalOf(action, false));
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

/**
 * When the last entrance ends; held at their start, entrances would hide their sprites for good. Every finite step of
 * a timeline counts as one, unless it `loops`, since a round may well end by hiding what it showed.
 */
function arrivalOf(action: Action, isStep: boolean, loops = false): number {
  if (action.type === 'from' || (isStep && durationOf(action) < Infinity)) return durationOf(action);
  let start = 0;
  let last = NEVER;
  if (action.type === 'timeline') {
    for (const step of action.steps) last = Math.max(last, step.at + arrivalOf(step.action, !loops, loops));
  } else if ('actions' in action) {
    for (const part of action.actions) {
      if (start < Infinity) last = Math.max(last, start + arrivalOf(part, isStep, loops));
      if (action.type === 'sequence') start += durationOf(part);
    }
  } else if (action.type === 'stagger') {
    last = (action.sprites.length - 1) * action.ms + arrivalOf(action.action, isStep, loops);
  } else if (action.type === 'repeat' || action.type === 'yoyo') {
    last = arrivalOf(action.action, false, true);
    if (last > 0)
      last =
        durationOf(action) < Infinity && !loops
          ? durationOf(action)
          : Math.min(last, durationOf(action.action) - SLIVER);
  }
  return last;
}
