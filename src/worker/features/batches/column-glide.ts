interface Glide {
  readonly id: number;
  start: number;
  end: number;
  remaining: number;
}

/** The glides of one column of a batch. Each item names the glide that holds it, so taking it over costs no search. */
export class ColumnGlide {
  readonly #glides: Glide[] = [];
  #targets = new Float64Array(0);
  /** 0 is none. */
  #owners = new Int32Array(0);
  #lastId = 0;

  get active(): boolean {
    return this.#glides.length > 0;
  }

  /** Starts the items from `start` to `end` towards one value, or towards a list's. */
  start(to: number | ArrayLike<number>, start: number, end: number, ms: number): void {
    if (end <= start) return;
    if (end > this.#owners.length) this.#grow(Math.max(end, Math.ceil(this.#owners.length * 1.5)));
    this.#lastId = (this.#lastId % 0x3fffffff) + 1;
    this.#glides.push({ id: this.#lastId, start, end, remaining: ms });
    this.#owners.fill(this.#lastId, start, end);
    if (typeof to === 'number') this.#targets.fill(to, start, end);
    else this.#targets.set(to, start);
  }

  /** Leaves the items from `start` to `end` where they are. */
  stop(start: number, end: number): void {
    if (this.active) this.#owners.fill(0, start, end);
  }

  advance(values: Float64Array, dt: number): void {
    const glides = this.#glides;
    const targets = this.#targets;
    const owners = this.#owners;
    let kept = 0;
    for (let g = 0; g < glides.length; g++) {
      const glide = glides[g];
      let { id, start, end } = glide;
      while (start < end && owners[start] !== id) start++;
      while (start < end && owners[end - 1] !== id) end--;
      const left = Math.max(0, 1 - dt / glide.remaining);
      for (let item = start; item < end; item++) {
        if (owners[item] === id) values[item] = targets[item] + (values[item] - targets[item]) * left;
      }
      glide.start = start;
      glide.end = end;
      glide.remaining -= dt;
      if (left > 0 && start < end) glides[kept++] = glide;
    }
    if (kept < glides.length) glides.length = kept;
  }

  #grow(capacity: number): void {
    const [targets, owners] = [this.#targets, this.#owners];
    this.#targets = new Float64Array(capacity);
    this.#targets.set(targets);
    this.#owners = new Int32Array(capacity);
    this.#owners.set(owners);
  }
}
