import { invalid } from '../../../shared/errors.js';
import type { Input } from '../../../shared/input.js';

export type Modifiers = Record<'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey', boolean>;

/** The keys of a US keyboard that are neither letters nor digits, where the key is not also the code. */
const KEYS_BY_CODE: Record<string, string> = {
  Space: ' ',
  Minus: '-',
  Equal: '=',
  Comma: ',',
  Period: '.',
  Slash: '/',
  Semicolon: ';',
  Quote: "'",
  Backquote: '`',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
  ShiftLeft: 'Shift',
  ShiftRight: 'Shift',
  ControlLeft: 'Control',
  ControlRight: 'Control',
  AltLeft: 'Alt',
  AltRight: 'Alt',
  MetaLeft: 'Meta',
  MetaRight: 'Meta',
};

/** Shift turns each of these into the one below it. */
const UNSHIFTED = "`1234567890-=[]\\;',./";
const SHIFTED = '~!@#$%^&*()_+{}|:"<>?';

function codeOf(name: string): string {
  if (name.length === 1 && SHIFTED.includes(name)) return codeOf(UNSHIFTED[SHIFTED.indexOf(name)]);
  if (/^[a-z]$/i.test(name)) return `Key${name.toUpperCase()}`;
  if (/^\d$/.test(name)) return `Digit${name}`;
  return Object.entries(KEYS_BY_CODE).find(([, key]) => key === name)?.[0] ?? name;
}

function keyOf(name: string, shifted: boolean): string {
  const key = /^(?:Key|Digit|Numpad)(.)$/.exec(name)?.[1].toLowerCase() ?? KEYS_BY_CODE[name];
  if (key === undefined) return name;
  if (!shifted || key.length > 1 || name.startsWith('Numpad')) return key;
  return SHIFTED[UNSHIFTED.indexOf(key)] ?? key.toUpperCase();
}

/** A US keyboard for tests. Each method takes a key, such as `'a'` or `'ArrowLeft'`, or a code, such as `'KeyA'`. */
export class SimulatedKeyboard {
  /** The key that each held code gave. */
  readonly #held = new Map<string, string>();
  readonly #send: (input: Input) => void;

  /** @internal */
  constructor(send: (input: Input) => void) {
    this.#send = send;
  }

  /** @internal */
  get modifiers(): Modifiers {
    const keys = [...this.#held.values()];
    const [altKey, ctrlKey, metaKey, shiftKey] = ['Alt', 'Control', 'Meta', 'Shift'].map((key) =>
      keys.includes(key),
    );
    return { altKey, ctrlKey, metaKey, shiftKey };
  }

  /** For a key that is down already, this is a repeat. */
  down(name: string): void {
    const { key, code } = this.#identify(name);
    const repeat = this.#held.has(code);
    this.#held.set(code, key);
    this.#post('keydown', { key, code, repeat });
  }

  up(name: string): void {
    const { key, code } = this.#identify(name);
    if (this.#held.delete(code)) this.#post('keyup', { key, code, repeat: false });
  }

  /** Down and up. To the next tick, the key is down. */
  press(name: string): void {
    this.down(name);
    this.up(name);
  }

  #identify(name: string): { key: string; code: string } {
    if (typeof name !== 'string' || !name) invalid('A key', 'a key or a code, such as "a" or "KeyA"', name);
    return { key: keyOf(name, this.modifiers.shiftKey), code: codeOf(name) };
  }

  #post(type: string, fields: object): void {
    this.#send({ type, fields: { ...fields, ...this.modifiers } as Input['fields'] });
  }
}
