import { fail, invalid, show, unknown } from '../errors.js';
import { stagger, wait } from './builders.js';
import { checkAction, isSprite } from './check.js';
import { offsetOf } from './notation.js';
import { labelsOf } from './timing.js';
import type { Action, SpriteReference, TimedStep, TimelineStep } from './types.js';

const STEP_FIELDS = ['target', 'action', 'at', 'label', 'stagger'];

/** Plays actions on any sprites, each when the one before ends unless it says when. */
export function timeline(steps: readonly TimelineStep[]): Action {
  if (!Array.isArray(steps)) invalid("timeline's steps", 'an array', steps, 'invalid-action');
  const labels = new Map<string, number>();
  const ownLabels = new Set<string>();
  let start = 0;
  let end = 0;
  const timed = Array.from(steps, (step: TimelineStep): TimedStep => {
    checkStep(step);
    const { label } = step;
    const aimed = aim(step);
    start = startOf(step.at, start, end, labels);
    end = start + checkAction(aimed.action);
    if (label !== undefined) {
      if (ownLabels.has(label))
        fail('invalid-action', `Two steps have the label ${show(label)}. Rename one.`);
      ownLabels.add(label);
      labels.set(label, start);
    }
    labelsOf(aimed.action, start, labels);
    return { ...aimed, at: start, ...(label !== undefined && { label }) };
  });
  return { type: 'timeline', steps: timed };
}

function checkStep(step: TimelineStep): void {
  if (Object(step) !== step || 'type' in step) {
    invalid('A step of a timeline', 'like { target, action }', step, 'invalid-action');
  }
  for (const name in step) {
    if (!STEP_FIELDS.includes(name)) unknown('invalid-action', 'A step', 'option', name, STEP_FIELDS);
  }
  // A sprite that was not found must not quietly become the one that runs the timeline.
  if ('target' in step && !Array.isArray(step.target) && !isSprite(step.target))
    invalid("A step's target", 'a sprite or an array of sprites', step.target, 'invalid-action');
  // An `at` could not name any other.
  const { label } = step;
  if (label !== undefined && (typeof label !== 'string' || /^<?$|[+-]=/.test(label)))
    invalid("A step's label", 'a name other than "<", with no "+=" or "-=" in it', label, 'invalid-action');
}

function aim({
  target,
  action = wait(0),
  stagger: ms = 0,
}: TimelineStep): Pick<TimedStep, 'target' | 'action'> {
  if (Array.isArray(target)) return { action: stagger(target, action, ms) };
  return target ? { target: target as SpriteReference, action } : { action };
}

/** `start` and `end` are those of the step before. */
function startOf(at: TimelineStep['at'], start: number, end: number, labels: Map<string, number>): number {
  if (at !== undefined && typeof at !== 'string') {
    if (Number.isFinite(at) && at >= 0) return at;
    invalid("A step's at", 'a time of 0 or more, a label, "<", "+=ms" or "-=ms"', at, 'invalid-action');
  }
  const [, name = '', shift = '+=0'] = /^(.*?)([+-]=.*)?$/s.exec(at ?? '') as RegExpExecArray;
  const offset = offsetOf(shift);
  if (!Number.isFinite(offset)) invalid("A step's at", 'like "+=200" or "-=200"', at, 'invalid-action');
  const base = name === '' ? end : name === '<' ? start : labels.get(name);
  if (base === undefined) unknown('invalid-action', 'The timeline', 'earlier label', name, labels.keys());
  if (base === Infinity) fail('invalid-action', 'A step comes after one that never ends. Give it an at.');
  return Math.max(0, base + offset);
}
