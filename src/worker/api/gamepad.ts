import { invalid } from '../../shared/errors.js';
import { indexOfButton } from '../../shared/gamepad.js';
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
    return this.#axis('leftX');
  }

  /** From -1 at the top to 1 at the bottom. */
  get leftY(): number {
    return this.#axis('leftY');
  }

  get rightX(): number {
    return this.#axis('rightX');
  }

  get rightY(): number {
    return this.#axis('rightY');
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
    const index = indexOfButton(button);
    let value = 0;
    for (let pad = this.#first, end = this.#limit; pad < end; pad++)
      value = Math.max(value, this.#input.gamepads[pad]?.values[index] ?? 0);
    return value;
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

  /** Of several pads, the one that is pushed farthest counts. */
  #axis(name: 'leftX' | 'leftY' | 'rightX' | 'rightY'): number {
    let farthest = 0;
    for (let pad = this.#first, end = this.#limit; pad < end; pad++) {
      const value = this.#input.gamepads[pad]?.[name] ?? 0;
      if (Math.abs(value) > Math.abs(farthest)) farthest = value;
    }
    return farthest;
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
