import type { Display } from './display.js';

/** A scene that has been left alone for this many milliseconds has settled. */
const QUIET = 100;
/** How long the picture of a scene that never settles may be out of date, and how long it may be empty. */
const LONGEST_STALE = 5000;
const LONGEST_EMPTY = 300;

/**
 * When to draw a stage that is out of view. It may be printed, and a page that prints waits for no worker, so the
 * picture must be there beforehand.
 */
export class UnseenDraws {
  #changedAt: number | undefined;
  #settled = false;
  #timer: number | undefined;
  readonly #display: Display;
  readonly #wake: () => void;

  constructor(display: Display, wake: () => void) {
    this.#display = display;
    this.#wake = wake;
  }

  /** Asked at each refresh of a hidden stage. If it says no, it has the loop woken to ask again. */
  isDue(ticking: boolean): boolean {
    const display = this.#display;
    const settled = this.#settled;
    const now = performance.now();
    const isWanted = display.needsDraw && display.view?.printable === true;
    clearTimeout(this.#timer);
    this.#settled = false;
    this.#changedAt ??= now;
    if (!isWanted || settled || now - this.#changedAt > (display.empty ? LONGEST_EMPTY : LONGEST_STALE)) {
      this.#changedAt = undefined;
      return isWanted;
    }
    if (!ticking) this.#timer = setTimeout(this.#settle, QUIET);
    return false;
  }

  readonly #settle = (): void => {
    this.#settled = true;
    this.#wake();
  };
}
