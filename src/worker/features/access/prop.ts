import type { Access } from '../../../shared/access.js';
import { checkIsObject, checkNumber, checkType } from '../../../shared/checks.js';
import { fail, invalid, show, unknown } from '../../../shared/errors.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import { ROLES } from './roles.js';

type Check = (what: string, value: unknown) => void;

const text: Check = (what, value) => checkType(what, value, 'string');
const flag: Check = (what, value) => checkType(what, value, 'boolean');
const flagOr =
  (...words: unknown[]): Check =>
  (what, value) => {
    if (typeof value !== 'boolean' && !words.includes(value))
      invalid(what, [true, false, ...words].map(show).join(' or '), value);
  };

const CHECKS: Record<keyof Access, Check> = {
  role: (_what, role) =>
    ROLES.includes(role as string) || unknown('invalid-value', 'access', 'role', role, ROLES),
  label: text,
  description: text,
  live: flagOr('off', 'polite', 'assertive'),
  checked: flagOr('mixed'),
  pressed: flagOr('mixed'),
  selected: flag,
  expanded: flag,
  current: flag,
  disabled: flag,
  value: checkNumber,
  min: checkNumber,
  max: checkNumber,
  valueText: text,
  level: (what, level) =>
    (Number.isInteger(level) && (level as number) > 0) || invalid(what, 'a whole number, 1 or more', level),
  step: (what, step) => checkNumber(what, step, 0),
  order: checkNumber,
  focusable: flag,
  autofocus: flag,
};

export const accessProp: PropHandler<Access> = {
  accept(value, node) {
    checkIsObject('access', value);
    if (node === node.home?.camera)
      fail('invalid-value', 'The camera cannot have access. Give the stage a label instead.');
    const kept: Record<string, unknown> = {};
    for (const name in value) {
      if (!Object.hasOwn(CHECKS, name))
        unknown('invalid-value', 'access', 'field', name, Object.keys(CHECKS));
      if (value[name] === undefined) continue;
      CHECKS[name as keyof Access](`access.${name}`, value[name]);
      kept[name] = value[name];
    }
    return kept;
  },

  read: (kept) => ({ ...kept }),
};
