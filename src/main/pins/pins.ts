// Fetched at the first `stage.pin`.
import type { Point } from '../../shared/events.js';
import type { Layout } from '../layout/layout.js';
import { PinnedElement } from './pinned-element.js';

export interface Pin {
  readonly element: HTMLElement;
  /** Fires when the element is let go. */
  readonly signal: AbortSignal;
  /** On the stage; null while the sprite cannot be seen there. */
  anchor: Point | null;
  onMove?: (() => void) | undefined;
}

const boards = new WeakMap<Layout, Board>();
const releasers = new WeakMap<HTMLElement, () => void>();

/** Places the pins of one stage together, so that the page is laid out once for them all. */
class Board {
  /** Those that show, or have yet to be hidden. */
  readonly active = new Map<Pin, PinnedElement>();
  #isDue = false;
  #framesFrom: Window | undefined;
  readonly #layout: Layout;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  placeSoon(): void {
    if (!this.#isDue) queueMicrotask(() => this.#place());
    this.#isDue = true;
  }

  #place(): void {
    const { active } = this;
    this.#isDue = false;
    if (active.size === 0) return;
    const { canvas, owner } = this.#layout;
    const toClient = this.#layout.clientMatrix();
    const box = canvas.getBoundingClientRect();
    for (const [{ anchor }, pinned] of active) {
      const point = anchor && toClient.transformPoint(anchor);
      // `fit: 'cover'` leaves part of the stage outside the canvas.
      pinned.aimAt(point && isIn(box, point) ? point : null);
    }
    for (const [pin, pinned] of active) {
      pinned.move();
      if (!pin.anchor) active.delete(pin);
    }
    // No event tells that a transform or the layout has moved the canvas or the element.
    const window = owner.current;
    if (this.#framesFrom === window || active.size === 0) return;
    this.#framesFrom = window;
    window.requestAnimationFrame(() => {
      if (this.#framesFrom !== window) return;
      this.#framesFrom = undefined;
      this.#place();
    });
  }
}

const isIn = ({ left, top, right, bottom }: DOMRect, { x, y }: Point): boolean =>
  x > left - 0.5 && y > top - 0.5 && x < right + 0.5 && y < bottom + 0.5;

/** An element has one pin at a time, so this ends any that it had. */
export function keepPinned(layout: Layout, pin: Pin): void {
  const { element, signal } = pin;
  if (signal.aborted) return;
  releasers.get(element)?.();
  const board = boards.get(layout) ?? new Board(layout);
  const pinned = new PinnedElement(element);
  const release = (): void => {
    signal.removeEventListener('abort', release);
    releasers.delete(element);
    pin.onMove = undefined;
    board.active.delete(pin);
    pinned.restore();
  };
  boards.set(layout, board);
  releasers.set(element, release);
  signal.addEventListener('abort', release);
  pin.onMove = () => {
    board.active.set(pin, pinned);
    board.placeSoon();
  };
  pin.onMove();
}
