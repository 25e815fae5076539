import { invalid } from '../../shared/errors.js';
import { AXES, BUTTON_NAMES, indexOfButton } from '../../shared/gamepad.js';
import { type GamepadButtonName, type GamepadState, Kind } from '../../shared/input.js';
import type { InputSystem } from '../features/input/input.js';
import { inputOf } from '../features/input/queries.js';
import type { Scene } from '../scene/scene.js';

/** Far more than any browser gives. */
const MOST_PADS = 64;

export function checkPadIndex(index: number): void {
  if (!Number.isInteger(index) || index < 0 || index >= MOST_PADS)
    invalid("A gamepad's index", `a whole number from 0 to ${MOST_PADS - 1}`, index);
}

/** The present state of one gamepad, or of all as if they were one. With none connected, all is at rest. */
export class GamepadInput {
  /** The axes, then the buttons' values. A getter that only reads one is inlined, and so boxes no number. */
  readonly #numbers = new Float64Array(AXES.length + BUTTON_NAMES.length);
  /** The states that those were taken from. */
  readonly #taken: InputSystem['gamepads'] = [];
  readonly #scene: Scene;
  readonly #input: InputSystem;
  readonly #first: number;
  readonly #end: number;

  /** @internal */
  constructor(scene: Scene, index?: number) {
    this.#scene = scene;
    this.#input = inputOf(scene).poll(Kind.Gamepad);
    this.#first = index ?? 0;
    this.#end = index === undefined ? MOST_PADS : index + 1;
  }

  get connected(): boolean {
    return this.#firstConnected !== null;
  }

  /** What the browser calls it; empty if it is not connected. */
  get id(): string {
    return this.#firstConnected?.id ?? '';
  }

  /** Whether the browser knows its layout. If not, the names of its buttons and sticks may not fit. */
  get standard(): boolean {
    return this.#firstConnected?.standard ?? false;
  }

  /** From -1 at the left to 1 at the right, and 0 in the dead zone. */
  get leftX(): number {
    return this.#current[0];
  }

  /** From -1 at the top to 1 at the bottom. */
  get leftY(): number {
    return this.#current[1];
  }

  get rightX(): number {
    return this.#current[2];
  }

  get rightY(): number {
    return this.#current[3];
  }

  /** To a tick, a button that was pressed and released since the tick before is down. */
  isDown(button: GamepadButtonName): boolean {
    const { gamepads, gamepadTaps } = this.#input;
    let held = 0;
    for (let pad = this.#first, end = this.#limit; pad < end; pad++)
      held |= (gamepads[pad]?.held ?? 0) | (this.#scene.acting ? gamepadTaps[pad] : 0);
    return (held & (1 << indexOfButton(button))) !== 0;
  }

  /** How far the button is pressed, from 0 to 1. On most pads only the triggers have values between. */
  value(button: GamepadButtonName): number {
    return this.#current[AXES.length + indexOfButton(button)];
  }

  get #limit(): number {
    return Math.min(this.#end, this.#input.gamepads.length);
  }

  get #firstConnected(): GamepadState | null {
    for (let pad = this.#first, end = this.#limit; pad < end; pad++) {
      const state = this.#input.gamepads[pad];
      if (state) return state;
    }
    return null;
  }

  get #current(): Float64Array {
    for (let pad = this.#first, end = this.#limit; pad < end; pad++)
      if (this.#taken[pad] !== this.#input.gamepads[pad]) this.#takeNumbers();
    return this.#numbers;
  }

  /** Of several pads, the one that is pushed farthest counts. */
  #takeNumbers(): void {
    const numbers = this.#numbers.fill(0);
    for (let pad = this.#first, end = this.#limit; pad < end; pad++) {
      const state = this.#input.gamepads[pad];
      this.#taken[pad] = state;
      for (let i = 0; state && i < numbers.length; i++) {
        const value = i < AXES.length ? state[AXES[i]] : state.values[i - AXES.length];
        if (Math.abs(value) > Math.abs(numbers[i])) numbers[i] = value;
      }
    }
  }
}

/** A scene's `GamepadInput`s, so that asking in each tick makes none. */
export class GamepadInputs {
  readonly #byIndex = new Map<number | undefined, GamepadInput>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get(index?: number): GamepadInput {
    let input = this.#byIndex.get(index);
    if (!input) {
      if (index !== undefined) checkPadIndex(index);
      input = new GamepadInput(this.#scene, index);
      this.#byIndex.set(index, input);
    }
    return input;
  }
}
