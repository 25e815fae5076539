import { durationOf } from '../../../shared/actions/timing.js';
import type { Action } from '../../../shared/actions/types.js';

/** Played together, these do as the whole does. */
export interface Entrance {
  /** What comes to an end, and so can be skipped to it. */
  readonly intro?: Action | undefined;
  /** What goes on for as long as the row does, such as a pulse or a costume. */
  readonly loop?: Action | undefined;
}

export function splitEntrance(action: Action | undefined): Entrance {
  if (!action || durationOf(action) < Infinity) return { intro: action };
  if (action.type === 'parallel') {
    const parts = action.actions.map(splitEntrance);
    return {
      intro: { type: 'parallel', actions: parts.flatMap(({ intro }) => intro ?? []) },
      loop: { type: 'parallel', actions: parts.flatMap(({ loop }) => loop ?? []) },
    };
  }
  if (action.type !== 'sequence') return { loop: action };
  const endless = action.actions.findIndex((part) => durationOf(part) === Infinity);
  const before: Action = { type: 'sequence', actions: action.actions.slice(0, endless) };
  const { intro, loop } = splitEntrance(action.actions[endless]);
  return {
    intro: intro ? { type: 'sequence', actions: [before, intro] } : before,
    loop: { type: 'sequence', actions: [{ type: 'wait', ms: durationOf(before) }, loop as Action] },
  };
}
