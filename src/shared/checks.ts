import { invalid } from './errors.js';

export function checkIsObject(what: string, value: unknown): asserts value is Record<string, unknown> {
  if (typeof value !== 'object' || !value || Array.isArray(value) || value instanceof Promise) {
    invalid(what, 'a plain object', value);
  }
}

export function checkNumber(what: string, value: unknown, min = -Infinity): asserts value is number {
  if (!Number.isFinite(value) || (value as number) < min) {
    invalid(what, min < 0 ? 'a finite number' : `a finite number, ${min} or more`, value);
  }
}

export function checkType(what: string, value: unknown, type: 'string' | 'function' | 'boolean'): void {
  if (typeof value !== type) invalid(what, `a ${type}`, value);
}
