/** The glides of one column of a batch. Each item has its own, so starting or ending one costs no search. */
export class ColumnGlide {
  #targets = new Float64Array(0);
  /** In milliseconds. It is 0 for an item that does not glide, and -1 while such an item is still listed. */
  #remaining = new Float64Array(0);
  /** The items to visit, which are the first `#listed`. */
  #items = new Int32Array(0);
  #listed = 0;

  get active(): boolean {
    return this.#listed > 0;
  }

  /** Starts the items from `start` to `end` towards one value, or towards a list's. */
  start(to: number | ArrayLike<number>, start: number, end: number, ms: number): void {
    if (end > this.#items.length) this.#grow(Math.max(end, Math.ceil(this.#items.length * 1.5)));
    const remaining = this.#remaining;
    const items = this.#items;
    for (let item = start; item < end; item++) {
      if (remaining[item] === 0) items[this.#listed++] = item;
      remaining[item] = ms;
    }
    if (typeof to === 'number') this.#targets.fill(to, start, end);
    else if (end > start) this.#targets.set(to, start);
  }

  /** Leaves the items from `start` to `end` where they are. */
  stop(start: number, end: number): void {
    if (!this.active) return;
    const remaining = this.#remaining;
    for (let item = start; item < end && item < remaining.length; item++) remaining[item] &&= -1;
  }

  advance(values: Float64Array, dt: number): void {
    const targets = this.#targets;
    const remaining = this.#remaining;
    const items = this.#items;
    let kept = 0;
    for (let i = 0; i < this.#listed; i++) {
      const item = items[i];
      const time = remaining[item];
      const target = targets[item];
      if (time > dt) {
        values[item] = target + (values[item] - target) * (1 - dt / time);
        remaining[item] = time - dt;
        items[kept++] = item;
      } else {
        if (time > 0) values[item] = target;
        remaining[item] = 0;
      }
    }
    this.#listed = kept;
  }

  #grow(capacity: number): void {
    this.#targets = filled(new Float64Array(capacity), this.#targets);
    this.#remaining = filled(new Float64Array(capacity), this.#remaining);
    this.#items = filled(new Int32Array(capacity), this.#items);
  }
}

function filled<Numbers extends Float64Array | Int32Array>(numbers: Numbers, from: Numbers): Numbers {
  numbers.set(from);
  return numbers;
}
