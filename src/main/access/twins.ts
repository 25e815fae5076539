import type { MirrorItem } from '../../shared/access.js';
import type { Frame } from './frame.js';
import { Twin } from './twin.js';

/** The twins inside a frame, kept as the worker describes them. */
export class Twins {
  readonly #byId = new Map<number, Twin>();
  readonly #byElement = new WeakMap<EventTarget, Twin>();
  readonly #frame: Frame;

  constructor(frame: Frame) {
    this.#frame = frame;
  }

  get(id: number): Twin | undefined {
    return this.#byId.get(id);
  }

  of(element: EventTarget | null): Twin | undefined {
    return element ? this.#byElement.get(element) : undefined;
  }

  /** Takes all the items, in reading order. `focused` is not moved among its siblings, which would blur it. */
  update(items: readonly MirrorItem[], focused: Element | null): void {
    const wanted = new Set(items.map(({ id }) => id));
    for (const [id, { element }] of this.#byId) {
      if (wanted.has(id)) continue;
      element.remove();
      this.#byId.delete(id);
    }
    /** For each parent, the element that its next child should be. */
    const cursors = new Map([[0, this.#frame.element.firstElementChild]]);
    for (const item of items) {
      const twin = this.#byId.get(item.id) ?? this.#add(item.id);
      const { element } = twin;
      const parent = this.#byId.get(item.parent)?.element ?? this.#frame.element;
      const cursor = cursors.get(item.parent) ?? null;
      twin.describe(item);
      this.place(twin);
      // Those that it leaves before itself are moved when their turn comes.
      if (element === cursor || (element.parentNode === parent && element.contains(focused)))
        cursors.set(item.parent, element.nextElementSibling);
      else {
        const oldParent = this.of(element.parentNode)?.item.id ?? 0;
        if (cursors.get(oldParent) === element) cursors.set(oldParent, element.nextElementSibling);
        parent.insertBefore(element, cursor);
      }
      cursors.set(item.id, twin.firstChild);
    }
  }

  placeAll(): void {
    for (const twin of this.#byId.values()) this.place(twin);
  }

  place(twin: Twin): void {
    const { area, scaleX, scaleY } = this.#frame;
    const [left, top, right, bottom] = twin.item.area;
    const [x, y] = this.#byId.get(twin.item.parent)?.item.area ?? area;
    // Some screen readers pass over an element that has no size.
    const width = Math.max(1, (right - left) * scaleX);
    const height = Math.max(1, (bottom - top) * scaleY);
    // That must not take it past the frame's far edges.
    const across = Math.min((left - x) * scaleX, (area[2] - x) * scaleX - 1);
    const down = Math.min((top - y) * scaleY, (area[3] - y) * scaleY - 1);
    twin.place(across, down, width, height);
  }

  #add(id: number): Twin {
    const twin = new Twin(this.#frame.element.ownerDocument);
    this.#byId.set(id, twin);
    this.#byElement.set(twin.element, twin);
    return twin;
  }
}
