export interface Due {
  due: number;
  /** Of two that are due together, the lower comes first. */
  readonly serial: number;
  /** Where it is in its queue; -1 while it is in none. */
  place: number;
}

/** A binary heap, soonest first. */
export class DueQueue<Item extends Due> {
  readonly #heap: Item[] = [];

  get first(): Item | undefined {
    return this.#heap.length > 0 ? this.#heap[0] : undefined;
  }

  /** Adds an item, or moves one whose `due` has changed. */
  put(item: Item): void {
    this.#settle(item, item.place < 0 ? this.#heap.length : item.place);
  }

  delete(item: Item): void {
    const { place } = item;
    if (place < 0) return;
    item.place = -1;
    const last = this.#heap.pop() as Item;
    if (last !== item) this.#settle(last, place);
  }

  /** Puts an item in the heap's gap at `place`, then moves it up or down to where it belongs. */
  #settle(item: Item, place: number): void {
    const heap = this.#heap;
    for (;;) {
      let next = (place - 1) >> 1;
      if (place === 0 || !isSooner(item, heap[next])) {
        next = 2 * place + 1;
        if (next + 1 < heap.length && isSooner(heap[next + 1], heap[next])) next++;
        if (next >= heap.length || !isSooner(heap[next], item)) break;
      }
      heap[place] = heap[next];
      heap[place].place = place;
      heap[next] = item;
      place = next;
    }
    heap[place] = item;
    item.place = place;
  }
}

function isSooner(a: Due, b: Due): boolean {
  return a.due === b.due ? a.serial < b.serial : a.due < b.due;
}
