/** Which keys or buttons are down. To a tick, so is one that was pressed and released since the tick before. */
export class Held {
  /** Each has a code, and another name that it is also known by. */
  readonly #down = new Map<string, string>();
  readonly #pressedSinceTick = new Map<string, string>();

  set(code: string, isDown: boolean, name = code): void {
    if (!isDown) {
      this.#down.delete(code);
      return;
    }
    if (!this.#down.has(code)) this.#pressedSinceTick.set(code, name);
    this.#down.set(code, name);
  }

  has(codeOrName: string, inTick: boolean): boolean {
    return includes(this.#down, codeOrName) || (inTick && includes(this.#pressedSinceTick, codeOrName));
  }

  forgetTaps(): void {
    if (this.#pressedSinceTick.size > 0) this.#pressedSinceTick.clear();
  }
}

function includes(names: Map<string, string>, codeOrName: string): boolean {
  if (names.size === 0) return false;
  if (names.has(codeOrName)) return true;
  const wanted = codeOrName.toLowerCase();
  for (const name of names.values()) if (name === wanted) return true;
  return false;
}
