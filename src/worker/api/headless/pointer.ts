import { checkNumber } from '../../../shared/checks.js';
import { fail, invalid } from '../../../shared/errors.js';
import type { Point } from '../../../shared/events.js';
import { type Input, MOUSE_SLOP, TOUCH_SLOP } from '../../../shared/input.js';
import type { Modifiers } from './keyboard.js';

export interface PressOptions {
  /** As in the DOM: 0 is the main button, 1 the middle and 2 the right. */
  button?: 0 | 1 | 2 | undefined;
}

/** @internal What a pointer is part of. */
export interface PointerHost {
  send(input: Input): void;
  modifiers(): Modifiers;
  /** Whether a pointer that is pressed now is the first of its type. */
  isAlone(): boolean;
}

/** The bit of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2];
const NO_BUTTON = -1;

/** A mouse or a finger for tests. Points are in stage coordinates. */
export class SimulatedPointer {
  readonly #host: PointerHost;
  readonly #identity: { pointerId: number; pointerType: 'mouse' | 'touch'; isPrimary: boolean };
  #at: Point = { x: 0, y: 0 };
  /** `travel` is the farthest that it has been from `start`. */
  #press: { start: Point; button: number; travel: number } | null = null;

  /** @internal */
  constructor(host: PointerHost, pointerId: number, pointerType: 'mouse' | 'touch') {
    this.#host = host;
    this.#identity = { pointerId, pointerType, isPrimary: true };
  }

  /** @internal */
  get isDown(): boolean {
    return this.#press !== null;
  }

  move(x: number, y: number): void {
    checkNumber('x', x);
    checkNumber('y', y);
    const press = this.#press;
    this.#at = { x, y };
    if (press) press.travel = Math.max(press.travel, Math.hypot(x - press.start.x, y - press.start.y));
    // A finger in the air is not seen.
    if (press || this.#isMouse) this.#post('pointermove', NO_BUTTON);
  }

  /** Moves there and presses. The right button also asks for a context menu. */
  down(x = this.#at.x, y = this.#at.y, { button = 0 }: PressOptions = {}): void {
    if (!BUTTON_BITS[button]) invalid('button', '0 or 1 or 2', button);
    if (this.#press) fail('invalid-value', 'This pointer is down already. Call up() first.');
    this.#reach(x, y);
    this.#identity.isPrimary = this.#host.isAlone();
    this.#press = { start: this.#at, button, travel: 0 };
    this.#post('pointerdown', button);
    if (button === 2) this.#post('contextmenu', button);
  }

  /** Moves there and lets go. */
  up(x = this.#at.x, y = this.#at.y): void {
    this.#reach(x, y);
    this.#release('pointerup');
  }

  /** As when the browser takes the press for a scroll. */
  cancel(): void {
    this.#release('pointercancel');
  }

  click(x?: number, y?: number, options?: PressOptions): void {
    this.down(x, y, options);
    this.up();
  }

  dblclick(x?: number, y?: number): void {
    this.click(x, y);
    this.click();
    this.#post('dblclick', 0);
  }

  /** Turns the wheel where the pointer is, by so many pixels. */
  wheel(deltaX: number, deltaY: number): void {
    checkNumber('deltaX', deltaX);
    checkNumber('deltaY', deltaY);
    this.#post('wheel', 0, { deltaX, deltaY, deltaMode: 0 });
  }

  get #isMouse(): boolean {
    return this.#identity.pointerType === 'mouse';
  }

  #reach(x: number, y: number): void {
    if (x !== this.#at.x || y !== this.#at.y) this.move(x, y);
  }

  #release(type: string): void {
    const press = this.#press ?? fail('invalid-value', 'This pointer is not down. Call down() first.');
    this.#post(type, press.button, { buttons: 0, pressure: 0 });
    this.#press = null;
  }

  #post(type: string, button: number, more?: object): void {
    const press = this.#press;
    const { x, y } = this.#at;
    const swiped = (press?.travel ?? 0) > (this.#isMouse ? MOUSE_SLOP : TOUCH_SLOP);
    const fields = {
      ...this.#host.modifiers(),
      ...this.#identity,
      x,
      y,
      clientX: x,
      clientY: y,
      button,
      buttons: press ? BUTTON_BITS[press.button] : 0,
      pressure: press ? 0.5 : 0,
      ...more,
    };
    this.#host.send({ type, fields: fields as Input['fields'], swiped, pulled: swiped });
  }
}
