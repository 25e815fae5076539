import { fail, show } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { MapLimit } from '../limits.js';

export type Json = Readonly<Record<string, unknown>>;

export const isRecord = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function badMap(file: string, problem: string, cause?: unknown): never {
  fail('bad-map', `${file} ${problem}. Check the file, or save it again from its editor.`, cause);
}

/** An object in a file, whose members are checked as they are read. XML gives every one of them as text. */
export class Fields {
  readonly json: Json;

  constructor(
    json: unknown,
    readonly file: string,
    /** What messages call it, such as "the layer". */
    readonly what: string,
  ) {
    if (!isRecord(json)) badMap(file, `has ${show(json)} in place of ${what}`);
    this.json = json;
  }

  /** Follows "`what` in `file`". */
  fail(problem: string, cause?: unknown): never {
    const { name, identifier, __identifier, id } = this.json;
    const called = name || identifier || __identifier || id;
    badMap(
      `In ${this.file},`,
      `${this.what}${called === undefined ? '' : ` ${show(called)}`} ${problem}`,
      cause,
    );
  }

  has(key: string): boolean {
    return (this.json[key] ?? null) !== null;
  }

  number(key: string, fallback?: number): number {
    const value = this.json[key] ?? fallback;
    const number = typeof value === 'string' && value.trim() ? Number(value) : value;
    return Number.isFinite(number) ? (number as number) : this.#refuse(key, 'a number');
  }

  integer(key: string, min: number, max: number, fallback?: number): number {
    const number = this.number(key, fallback);
    const isValid = Number.isInteger(number) && number >= min && number <= max;
    return isValid ? number : this.#refuse(key, `a whole number from ${min} to ${max}`);
  }

  text(key: string, fallback?: string): string {
    const value = this.json[key] ?? fallback;
    return typeof value === 'string' || typeof value === 'number' ? `${value}` : this.#refuse(key, 'text');
  }

  /** The first is the default. */
  choice<const Choice extends string>(key: string, ...choices: Choice[]): Choice {
    const value = this.text(key, '') || choices[0];
    return choices.find((each) => each === value) ?? this.#refuse(key, choices.map(show).join(' or '));
  }

  flag(key: string, fallback: boolean): boolean {
    const value = this.json[key] ?? fallback;
    const word = typeof value === 'object' ? '' : `${value}`.toLowerCase();
    return /^(1|0|true|false)$/.test(word)
      ? word === '1' || word === 'true'
      : this.#refuse(key, 'true or false');
  }

  /** Empty if it is absent. */
  array(key: string): readonly unknown[] {
    const value = this.json[key] ?? [];
    return Array.isArray(value) ? value : this.#refuse(key, 'a list');
  }

  numbers(key: string, count: number): readonly number[] {
    const values = this.array(key);
    const isValid = values.length === count && values.every(Number.isFinite);
    return isValid ? (values as number[]) : this.#refuse(key, `${count} numbers`);
  }

  list(key: string, what: string): Fields[] {
    return this.array(key).map((item) => new Fields(item, this.file, what));
  }

  /** Empty if it is absent. */
  child(key: string, what: string): Fields {
    return new Fields(this.json[key] ?? {}, this.file, what);
  }

  /** As 0xAARRGGBB, in which order both editors write it. */
  color(key: string): number | null {
    const digits = this.text(key, '').replace('#', '');
    if (!digits) return null;
    if (!/^([\da-f]{2}){3,4}$/i.test(digits)) this.#refuse(key, 'a colour');
    return Number.parseInt(digits.padStart(8, 'f'), 16);
  }

  checkDepth(depth: number): void {
    checkLimit(`The nesting in ${this.file}`, depth, MapLimit.Depth, 'Flatten it.');
  }

  #refuse(key: string, expected: string): never {
    this.fail(this.has(key) ? `has ${show(this.json[key])} as its ${key}, not ${expected}` : `has no ${key}`);
  }
}
