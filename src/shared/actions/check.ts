import { invalid, unknown } from '../errors.js';
import { checkLimit, Limit } from '../limits.js';
import { checkProp, checkProps, propNamed } from '../prop-checks.js';
import { Effect, isFrame } from '../props.js';
import { CSS_EASING, EASING_NAME, offsetOf } from './notation.js';
import { animationOf, durationOf } from './timing.js';
import type { Action, ActionFields, TimedStep } from './types.js';

/** Shared parts multiply: a small action can hold more steps than there is memory for. */
const MAX_STEPS = 1_000_000;

type AnyAction = Pick<Action, 'type'> &
  Partial<
    ActionFields['sequence'] &
      ActionFields['stagger'] &
      ActionFields['set'] &
      ActionFields['tween'] &
      ActionFields['velocity'] &
      ActionFields['from']
  >;

// biome-ignore lint/suspicious/noExplicitAny: a rule probes a value that may be anything.
type Rule = readonly [expected: string, accepts: (value: any) => unknown];

const { isFinite: isNumber, isInteger } = Number;
const isObject = (value: unknown): boolean => typeof value === 'object' && !!value && !Array.isArray(value);
const isList = (value: unknown, accepts: Rule[1]): boolean =>
  Array.isArray(value) && [...value].every(accepts);
export const isSprite = (value: unknown): boolean =>
  isObject(value) && ('destroyed' in (value as object) || '$sprite' in (value as object));
const isText = (value: unknown): boolean => typeof value === 'string';
const isFlag = (value: unknown): boolean => value === !!value;
const isLength = (value: number): boolean => isNumber(value) && value >= 0;
const isCount = (value: number): boolean => isInteger(value) && value >= 0;
const isStep = (step: TimedStep): boolean =>
  isLength(step?.at) && (step.target === undefined || isSprite(step.target)) && isText(step.label ?? '');

const optional = ([expected, accepts]: Rule): Rule => [
  expected,
  (value) => value === undefined || accepts(value),
];
const OBJECT: Rule = ['an object', isObject];
const LIST: Rule = ['an array', Array.isArray];
const LENGTH: Rule = ['a finite number, 0 or more', isLength];
const FINITE: Rule = ['a finite number', isNumber];
const NUMBER = optional(FINITE);
const TEXT: Rule = ['a string', isText];
const POSITIVE = optional(['a finite number above 0', (value) => isLength(value) && value]);
const FLAG = optional(['true or false', isFlag]);
const EASING = optional([
  'a name such as "easeOutCubic", "steps(4)", "linear(0, 0.8 30%, 1)", or [x1, y1, x2, y2] with each x from 0 to 1',
  (value) =>
    isText(value)
      ? value === 'linear' || EASING_NAME.test(value) || CSS_EASING.test(value)
      : isList(value, isNumber) && value.length === 4 && [value[0], value[2]].every((x) => x >= 0 && x <= 1),
]);

const RULES: { [Type in keyof ActionFields]: Record<keyof ActionFields[Type], Rule> } = {
  tween: { to: OBJECT, ms: LENGTH, easing: EASING },
  wait: { ms: LENGTH },
  sequence: { actions: LIST },
  parallel: { actions: LIST },
  repeat: { action: OBJECT, times: optional(['a whole number, 0 or more', isCount]) },
  yoyo: { action: OBJECT },
  stagger: {
    sprites: ['an array of sprites', (value) => isList(value, isSprite)],
    action: OBJECT,
    ms: LENGTH,
  },
  play: {
    animation: [
      'an animation or an array of frames',
      (animation) => {
        const { frames, durations, plays } = Object(animationOf({ type: 'play', animation }));
        const isTimed = !durations || (isList(durations, isLength) && durations.length === frames?.length);
        return isList(frames, isFrame) && frames.length && isTimed && isCount(plays ?? 0);
      },
    ],
    fps: POSITIVE,
    speed: POSITIVE,
    loop: optional([
      'true, false, "auto" or a count',
      (value) => isFlag(value) || value === 'auto' || (isCount(value) && value),
    ]),
    pingPong: FLAG,
    events: optional([
      'event names by frame',
      (value) => isObject(value) && isList(Object.values(value), isText),
    ]),
  },
  spring: { to: OBJECT, stiffness: POSITIVE, damping: POSITIVE, mass: POSITIVE },
  along: {
    path: ['SVG path data', (value) => isText(value) && /^\s*m[-+\d\s.,emlhvcsqtaz]+$/i.test(value)],
    ms: LENGTH,
    easing: EASING,
    orient: optional(['true, false or an angle', (value) => isFlag(value) || isNumber(value)]),
    relative: FLAG,
  },
  velocity: { rates: OBJECT, ms: optional(LENGTH) },
  follow: {
    target: ['a sprite or "pointer"', (value) => value === 'pointer' || isSprite(value)],
    lag: optional(LENGTH),
    offsetX: NUMBER,
    offsetY: NUMBER,
    ms: optional(LENGTH),
  },
  fit: {
    subject: [
      'sprites, or { x, y, width, height } with no negative side',
      (value) =>
        isList(value, isSprite) ||
        (isList([value?.x, value?.y], isNumber) && isList([value.width, value.height], isLength)),
    ],
    ms: LENGTH,
    padding: optional(LENGTH),
    easing: EASING,
  },
  set: { props: OBJECT },
  emit: { name: TEXT, data: ['', () => true] },
  spawn: { props: OBJECT, action: optional(OBJECT), inside: FLAG },
  destroy: {},
  from: { values: OBJECT, ms: LENGTH, easing: EASING },
  turn: { rotation: FINITE, ms: LENGTH, easing: EASING },
  shake: { pixels: LENGTH, ms: LENGTH },
  count: {
    from: FINITE,
    to: FINITE,
    ms: LENGTH,
    options: optional([
      'an object, with a valid easing if any',
      (value) => isObject(value) && EASING[1](value.easing),
    ]),
  },
  field: {
    name: TEXT,
    to: [FINITE[0], (value) => isNumber(value) || isNumber(offsetOf(value))],
    ms: LENGTH,
    easing: EASING,
  },
  timeline: {
    steps: ['what timeline() makes of sprites, actions and labels', (value) => isList(value, isStep)],
  },
};

let steps = 0;

/** Throws unless the action can run. Returns its duration. */
export function checkAction(action: Action): number {
  steps = 0;
  checkPart(action, 1);
  return checkDuration(action);
}

function checkPart(action: Action, depth: number): void {
  checkLimit('The nesting of an action', depth, Limit.ActionDepth, 'Flatten it.');
  checkLimit('The number of steps in an action', ++steps, MAX_STEPS, 'Use repeat.');
  checkFields(action);
  const {
    type,
    actions = [],
    action: inner,
    sprites = [],
    props = {},
    to,
    rates,
    values,
  } = action as AnyAction;
  for (const part of actions) checkPart(part, depth + 1);
  if (action.type === 'timeline') for (const step of action.steps) checkPart(step.action, depth + 1);
  if (inner) {
    for (let i = 0; i < (sprites.length || 1); i++) checkPart(inner, depth + 1);
    if (checkDuration(inner) === Infinity && type === 'yoyo') refuse("yoyo's duration", 'finite', Infinity);
  }
  checkProps(props);
  if (type !== 'field') checkTargets(type, to ?? rates ?? values ?? {});
}

/** Endless times nothing is NaN. */
function checkDuration(action: Action): number {
  const duration = durationOf(action);
  return duration >= 0 ? duration : refuse('The duration of what repeats endlessly', 'above 0', 0);
}

function refuse(what: string, expected: string, value: unknown): never {
  invalid(what, expected, value, 'invalid-action');
}

function checkFields(action: Action): void {
  if (!isObject(action)) refuse('An action', 'what a function such as tween() gives', action);
  const { type } = action;
  if (!Object.hasOwn(RULES, type)) unknown('invalid-action', 'An action', 'type', type, Object.keys(RULES));
  const rules: Record<string, Rule> = RULES[type];
  for (const field in action) {
    if (field !== 'type' && !Object.hasOwn(rules, field)) {
      unknown('invalid-action', type, 'option', field, Object.keys(rules));
    }
  }
  for (const field in rules) {
    const value = action[field as 'type'];
    if (!rules[field][1](value)) refuse(`${type}'s ${field}`, rules[field][0], value);
  }
}

function checkTargets(type: string, targets: Record<string, unknown>): void {
  for (const name in targets) {
    const prop = propNamed(name);
    const value = targets[name];
    if (value === undefined) continue;
    const isNumeric = prop.min < Infinity;
    if (
      !isNumeric &&
      !((type === 'tween' || type === 'from') && prop.effect & (Effect.Color | Effect.Mixed))
    ) {
      refuse(`What ${type} moves`, 'a numeric prop (use set for others)', name);
    }
    if (type === 'velocity' ? isNumber(value) : isNumeric && isNumber(offsetOf(value))) continue;
    checkProp(prop, value ?? undefined);
  }
}
