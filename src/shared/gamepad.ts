// How readings of a gamepad become input, for the page and for a simulated pad alike.

import { unknown } from './errors.js';
import type { GamepadButtonName, GamepadState, Input } from './input.js';

/** In the order of the standard mapping. */
export const BUTTON_NAMES: readonly GamepadButtonName[] = [
  'a',
  'b',
  'x',
  'y',
  'leftBumper',
  'rightBumper',
  'leftTrigger',
  'rightTrigger',
  'select',
  'start',
  'leftStick',
  'rightStick',
  'up',
  'down',
  'left',
  'right',
  'home',
];

/** A stick at rest may lie this far from its centre. */
const DEAD_ZONE = 0.15;
/** Values are rounded to steps this fine, so that a sensor's noise is no change. */
const STEPS = 256;
export const AXES = ['leftX', 'leftY', 'rightX', 'rightY'] as const;

/** What is read of the DOM's `Gamepad`. */
export interface GamepadReading {
  readonly id: string;
  readonly mapping: string;
  readonly buttons: readonly { readonly pressed: boolean; readonly value: number }[];
  readonly axes: readonly number[];
}

export function indexOfButton(name: GamepadButtonName): number {
  const index = BUTTON_NAMES.indexOf(name);
  return index < 0 ? unknown('invalid-value', 'A gamepad', 'button', name, BUTTON_NAMES) : index;
}

const round = (value: number): number => Math.round(value * STEPS) / STEPS || 0;

/** The dead zone is round, and the rest is stretched to begin at 0, so a stick keeps its direction and has no step. */
function axisOf(axes: readonly number[], index: number): number {
  const length = Math.hypot(axes[index & ~1] || 0, axes[index | 1] || 0);
  if (length <= DEAD_ZONE) return 0;
  return round(((axes[index] / length) * (Math.min(length, 1) - DEAD_ZONE)) / (1 - DEAD_ZONE));
}

/** Follows the pad of one index, and sends an input for each change. Each has the state that it leaves. */
export class GamepadTracker {
  #state: GamepadState | null = null;
  readonly #pad: number;
  readonly #send: (input: Input) => void;

  constructor(pad: number, send: (input: Input) => void) {
    this.#pad = pad;
    this.#send = send;
  }

  update({ id, mapping, buttons, axes }: GamepadReading): void {
    if (this.#state?.id !== id) {
      this.disconnect();
      const values = BUTTON_NAMES.map(() => 0);
      const sticks = { leftX: 0, leftY: 0, rightX: 0, rightY: 0 };
      this.#post('gamepadconnected', { id, standard: mapping === 'standard', held: 0, values, ...sticks });
    }
    this.#follow(buttons, axes);
  }

  /** Lets go of every button and stick. */
  release(): void {
    if (this.#state) this.#follow([], []);
  }

  disconnect(): void {
    if (!this.#state) return;
    this.release();
    this.#post('gamepaddisconnected', this.#state);
    this.#state = null;
  }

  #follow(buttons: GamepadReading['buttons'], axes: GamepadReading['axes']): void {
    const before = this.#state as GamepadState;
    let state = before;
    // The sticks go first, so that a listener for a press finds where they point.
    for (let index = 0; index < AXES.length; index++) {
      const value = axisOf(axes, index);
      if (value !== state[AXES[index]]) state = { ...state, [AXES[index]]: value };
    }
    let toggled = 0;
    for (let index = 0; index < BUTTON_NAMES.length; index++) {
      const value = round(buttons[index]?.value);
      const toggles = +Boolean(buttons[index]?.pressed) !== ((state.held >> index) & 1);
      if (toggles) toggled |= 1 << index;
      else if (value !== state.values[index]) state = withValue(state, index, value);
    }
    if (state !== before) this.#post('gamepadmove', state);
    for (let index = 0; toggled >> index; index++) {
      if (!(toggled & (1 << index))) continue;
      const value = round(buttons[index]?.value);
      state = { ...withValue(state, index, value), held: state.held ^ (1 << index) };
      const type = buttons[index]?.pressed ? 'gamepaddown' : 'gamepadup';
      this.#post(type, state, { button: BUTTON_NAMES[index], value });
    }
  }

  #post(type: string, state: GamepadState, more?: object): void {
    this.#state = state;
    const { held, values, ...told } = state;
    const [leftTrigger, rightTrigger] = values.slice(BUTTON_NAMES.indexOf('leftTrigger'));
    const fields = { pad: this.#pad, ...told, leftTrigger, rightTrigger, ...more };
    this.#send({ type, fields, gamepad: type === 'gamepaddisconnected' ? null : state } as Input);
  }
}

const withValue = (state: GamepadState, index: number, value: number): GamepadState => ({
  ...state,
  values: state.values.map((old, at) => (at === index ? value : old)),
});
