import type { Scene, System } from '../../scene/scene.js';
import { inputOf } from '../input/queries.js';
import { panBy, restingPlace } from './camera-moves.js';
import { X, Y } from './limits.js';

/** With less than this left to go, on the stage, it arrives. */
const NEAR_ENOUGH = 0.25;
/** Taking a shake out of a position leaves no more than this. */
const ROUNDING = 1e-6;

/** A pan that dies away, after a flick or a key. It is the user's own motion, so `timeScale` has no say in it. */
export class Coast implements System {
  /** What is left to go, of which all but 1/e is covered in each `lag` ms. */
  #across = 0;
  #down = 0;
  #lag = 1;
  /** Where it left the camera. Anything but a shake that moves that ends the coast. */
  #x = 0;
  #y = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  get busy(): boolean {
    return this.#across !== 0 || this.#down !== 0;
  }

  /** Adds to what is left to go. Returns false, and does nothing, if nothing should move by itself now. */
  push(across: number, down: number, lag: number): boolean {
    const scene = this.#scene;
    if (scene.reducedMotion || !inputOf(scene).loop?.running) return false;
    this.#across += across;
    this.#down += down;
    this.#lag = lag;
    // The first sliver goes now, which takes the camera from any run.
    this.#cover(1e-3);
    scene.host.wake();
    return true;
  }

  stopped(): void {
    this.#across = this.#down = 0;
  }

  afterActions(): void {
    if (!this.busy) return;
    const scene = this.#scene;
    const { unscaledDt, reducedMotion } = scene;
    const moved = Math.abs(restingPlace(scene, X) - this.#x) + Math.abs(restingPlace(scene, Y) - this.#y);
    if (reducedMotion || moved > ROUNDING) this.stopped();
    else
      this.#cover(
        Math.hypot(this.#across, this.#down) < NEAR_ENOUGH ? 1 : -Math.expm1(-unscaledDt / this.#lag),
      );
  }

  #cover(share: number): void {
    const scene = this.#scene;
    const x = restingPlace(scene, X);
    const y = restingPlace(scene, Y);
    const distance = Math.hypot(this.#across, this.#down) * share;
    panBy(scene, this.#across * share, this.#down * share);
    this.#across *= 1 - share;
    this.#down *= 1 - share;
    this.#x = restingPlace(scene, X);
    this.#y = restingPlace(scene, Y);
    // The limits have stopped it. A mere sliver may be lost to rounding instead.
    if (distance > NEAR_ENOUGH && this.#x === x && this.#y === y) this.stopped();
  }
}
