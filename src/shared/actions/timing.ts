// What both threads must work out alike, because a run's duration is known on the page at once.
import type { Animation, FrameHandle } from '../assets.js';
import type { Action, ActionOf, SpringOptions } from './types.js';

export function durationOf(action: Action): number {
  switch (action.type) {
    case 'sequence':
      return action.actions.reduce((sum, part) => sum + durationOf(part), 0);
    case 'parallel':
      return action.actions.reduce((longest, part) => Math.max(longest, durationOf(part)), 0);
    case 'repeat':
      return action.times === 0 ? 0 : durationOf(action.action) * (action.times ?? Infinity);
    case 'yoyo':
      return 2 * durationOf(action.action);
    case 'stagger':
      return action.sprites.length && (action.sprites.length - 1) * action.ms + durationOf(action.action);
    case 'timeline':
      return action.steps.reduce((end, step) => Math.max(end, step.at + durationOf(step.action)), 0);
    case 'play':
      return scheduleOf(action).duration;
    case 'spring':
      return oscillatorOf(action).duration;
    case 'velocity':
    case 'follow':
      return action.ms ?? Infinity;
    default:
      return (action as { ms?: number }).ms ?? 0;
  }
}

/** Adds the time of each label in an action that begins at `start`. Of two with one name, the first found stays. */
export function labelsOf(action: Action, start: number, labels: Map<string, number>): Map<string, number> {
  if (action.type === 'timeline') {
    for (const { label, at } of action.steps) if (label && !labels.has(label)) labels.set(label, start + at);
    for (const step of action.steps) labelsOf(step.action, start + step.at, labels);
  } else if ('actions' in action) {
    for (const part of action.actions) {
      labelsOf(part, start, labels);
      if (action.type === 'sequence') start += durationOf(part);
    }
  } else if (action.type !== 'spawn' && 'action' in action) labelsOf(action.action, start, labels);
  return labels;
}

export function animationOf({ animation }: ActionOf<'play'>): Animation<FrameHandle> {
  return Array.isArray(animation) ? { frames: animation } : (animation as Animation<FrameHandle>);
}

/** One round of a costume: which frames it shows, for how long each, and how many showings there are in all. */
export function scheduleOf(action: ActionOf<'play'>): {
  order: number[];
  lengths: number[];
  showings: number;
  duration: number;
} {
  const { frames, durations, plays } = animationOf(action);
  const { fps, speed, loop } = action;
  const order = [...frames.keys()];
  if (action.pingPong) for (let index = frames.length - 2; index > 0; index--) order.push(index);
  const lengths = order.map(
    (index) => (durations && !fps ? durations[index] : 1000 / (fps ?? 12)) / (speed ?? 1),
  );
  const rounds = loop === true ? Infinity : loop === 'auto' ? (plays ?? 1) || Infinity : loop || 1;
  // Rounds of ping-pong share their first frame, so the last round has yet to come back to it.
  const encore = action.pingPong && frames.length > 1 ? 1 : 0;
  return {
    order,
    lengths,
    showings: rounds * order.length + encore,
    duration: rounds * lengths.reduce((sum, ms) => sum + ms) + encore * lengths[0],
  };
}

/** A spring as x'' = -2·decay·x' - pull·x, in milliseconds. */
export function oscillatorOf({ stiffness, damping, mass }: SpringOptions): {
  decay: number;
  pull: number;
  duration: number;
} {
  const decay = (damping ?? 26) / (mass ?? 1) / 2e3;
  const pull = (stiffness ?? 170) / (mass ?? 1) / 1e6;
  const slowest = Math.min(decay, pull / (decay + Math.sqrt(Math.max(0, decay * decay - pull))));
  // By then less than a ten-thousandth of the distance is left, however long that was.
  return { decay, pull, duration: 12 / slowest };
}
