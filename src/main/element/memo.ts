/** Something costly that is made again only when its description changes. */
export class Memo<Value> {
  #key: string | undefined;
  #ending: AbortController | undefined;
  #value!: Value;

  for(description: unknown, make: (signal: AbortSignal) => Value): Value {
    const key = JSON.stringify(description);
    if (key !== this.#key) {
      this.drop();
      this.#ending = new AbortController();
      this.#value = make(this.#ending.signal);
      this.#key = key;
    }
    return this.#value;
  }

  /** Aborts the signal that `make` was given. */
  drop(): void {
    this.#ending?.abort();
    this.#key = undefined;
  }
}
