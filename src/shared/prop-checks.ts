// What each prop accepts. The default worker has none of this, since the page checks all that it sends.

import { checkIsObject } from './checks.js';
import { isColor, isGradient } from './color.js';
import { checkEmitter } from './emitter.js';
import { invalid, show, unknown } from './errors.js';
import { isTilemap } from './maps/is-tilemap.js';
import type { Prop, PropName, Props } from './props.js';
import { Effect, isFrame, MAX, PROPS, PROPS_BY_NAME } from './props.js';

interface Rule {
  readonly expected: string;
  /** Judges what is neither null nor a number in the prop's range. */
  accepts(value: unknown): boolean;
}

const isString = (value: unknown): boolean => typeof value === 'string';
const isLength = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;

const PAINT: Rule = {
  expected: 'a CSS colour or 0xRRGGBB or a CSS gradient',
  accepts: (value) => isGradient(value) || isColor(value),
};
/** What is inside is for the prop's feature to check, so that only pages which use it fetch those checks. */
const RECORD: Rule = {
  expected: 'an object',
  accepts: (value) => typeof value === 'object' && !Array.isArray(value),
};
const FLAG_OR_RECORD: Rule = {
  expected: 'true, false or an object',
  accepts: (value) => value === !!value || RECORD.accepts(value),
};

const SPECIAL: { readonly [Name in PropName]?: Rule } = {
  image: {
    expected: 'a frame or a URL',
    accepts: (value) => isFrame(value) || (value !== '' && isString(value)),
  },
  shape: {
    expected: '"rect" or "ellipse" or SVG path data',
    accepts: (value) => isString(value) && /^(rect$|ellipse$|\s*m|$)/i.test(value as string),
  },
  nineSlice: {
    expected: '[left, top, right, bottom]',
    accepts: (value) => Array.isArray(value) && value.length === 4 && [...value].every(isLength),
  },
  particles: {
    expected: 'an emitter',
    accepts(value) {
      checkEmitter(value);
      return true;
    },
  },
  fill: PAINT,
  stroke: PAINT,
  mask: { expected: '"shape" or a sprite', accepts: (value) => value === 'shape' || RECORD.accepts(value) },
  shader: RECORD,
  line: RECORD,
  trail: RECORD,
  mesh: RECORD,
  billboard: RECORD,
  tilemap: { expected: 'a map or one of its layers', accepts: (value) => isTilemap(Object(value)) },
  access: RECORD,
  controls: FLAG_OR_RECORD,
  solid: FLAG_OR_RECORD,
  body: RECORD,
  limits: RECORD,
  spans: { expected: 'an array', accepts: Array.isArray },
  tags: {
    expected: 'an array of strings',
    accepts: (value) => Array.isArray(value) && [...value].every(isString),
  },
};

function plainRule({ initial, effect, min, choices }: Prop): Rule {
  if (min < Infinity) {
    return {
      expected: `a finite number${min < 0 ? '' : min === 1 ? ', 1 or more' : min ? ' above 0' : ', 0 or more'}`,
      accepts: () => false,
    };
  }
  if (choices)
    return {
      expected: choices.map(show).join(' or '),
      accepts: (value) => choices.includes(value as string),
    };
  if (effect & Effect.Color) return { expected: 'a CSS colour or 0xRRGGBB', accepts: isColor };
  if (typeof initial === 'boolean')
    return { expected: 'true or false', accepts: (value) => typeof value === 'boolean' };
  return { expected: 'a string', accepts: isString };
}

const RULES = PROPS.map((prop) => SPECIAL[prop.name] ?? plainRule(prop));

/** What a message says that the prop must be. */
export const expectedOf = (prop: Prop): string => RULES[prop.index].expected;

export function accepts(prop: Prop, value: unknown): boolean {
  if (typeof value === 'number' && value >= prop.min && value <= MAX) return true;
  return value === null ? prop.initial === null : RULES[prop.index].accepts(value);
}

export function propNamed(name: string): Prop {
  return PROPS_BY_NAME.get(name) ?? unknown('unknown-prop', 'A sprite', 'prop', name, PROPS_BY_NAME.keys());
}

export function checkProp(prop: Prop, value: unknown): void {
  if (!accepts(prop, value)) invalid(prop.name, expectedOf(prop), value);
}

/** A prop that is undefined passes, and is then skipped. */
export function checkProps(props: unknown): asserts props is Props {
  checkIsObject('props', props);
  for (const name in props) {
    const prop = propNamed(name);
    if (props[name] !== undefined) checkProp(prop, props[name]);
  }
}
