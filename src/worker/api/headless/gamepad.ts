import { checkNumber } from '../../../shared/checks.js';
import { invalid } from '../../../shared/errors.js';
import { BUTTON_NAMES, GamepadTracker, indexOfButton } from '../../../shared/gamepad.js';
import type { GamepadButtonName, Input } from '../../../shared/input.js';

/** A standard gamepad for tests. Any use connects it. */
export class SimulatedGamepad {
  readonly #buttons = BUTTON_NAMES.map(() => ({ pressed: false, value: 0 }));
  readonly #axes = [0, 0, 0, 0];
  readonly #tracker: GamepadTracker;

  /** @internal */
  constructor(index: number, send: (input: Input) => void) {
    this.#tracker = new GamepadTracker(index, send);
  }

  connect(): void {
    const id = 'Simulated gamepad';
    this.#tracker.update({ id, mapping: 'standard', buttons: this.#buttons, axes: this.#axes });
  }

  /** Releases whatever is held first. */
  disconnect(): void {
    this.#buttons.fill({ pressed: false, value: 0 });
    this.#axes.fill(0);
    this.#tracker.disconnect();
  }

  /** `value` is how far, from 0 to 1, as for a trigger. */
  down(button: GamepadButtonName, value = 1): void {
    checkNumber('value', value, 0);
    this.#buttons[indexOfButton(button)] = { pressed: value > 0, value: Math.min(value, 1) };
    this.connect();
  }

  up(button: GamepadButtonName): void {
    this.down(button, 0);
  }

  /** Down and up. To the next tick, the button is down. */
  press(button: GamepadButtonName): void {
    this.down(button);
    this.up(button);
  }

  /** Takes the position as a real pad gives it, before the dead zone. */
  tilt(stick: 'left' | 'right', x: number, y: number): void {
    if (stick !== 'left' && stick !== 'right') invalid('A stick', '"left" or "right"', stick);
    checkNumber('x', x);
    checkNumber('y', y);
    this.#axes.splice(stick === 'left' ? 0 : 2, 2, x, y);
    this.connect();
  }
}
