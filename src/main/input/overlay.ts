import { Kind } from '../../shared/input.js';
import type { Layout } from '../layout/layout.js';
import type { Forwarding } from './index.js';
import type { Outbox } from './outbox.js';

/** Shares the pointer with the page below the canvas, which takes it only while a mouse is over a sprite. */
export class Overlay {
  readonly #layout: Layout;
  readonly #outbox: Outbox;
  /** The styles that it overrides, and what they said. */
  readonly #found = new Map<CSSStyleDeclaration, string>();
  /** The left, top, right and bottom of each sprite. */
  #bounds: ArrayLike<number> = [];
  /** The mouse's latest event, while it hovers over the page. */
  #mouse: PointerEvent | null = null;
  #wasOver = false;
  /** The latest press was on a sprite, and the browser had aimed it at the page. */
  #tookPress = false;

  constructor(layout: Layout, outbox: Outbox) {
    this.#layout = layout;
    this.#outbox = outbox;
    const { canvas } = layout;
    // A box that is there only to hold an overlay would stop the clicks that the canvas lets through.
    const box = canvas.parentElement;
    const isHolder =
      box !== canvas.ownerDocument.body && box?.childElementCount === 1 && !box.textContent.trim();
    for (const { style } of isHolder ? [canvas, box] : [canvas]) {
      this.#found.set(style, style.pointerEvents);
      style.pointerEvents = 'none';
    }
  }

  /** Whether a pointer's event is the stage's. `pressed` says that the pointer is down on a sprite. */
  claims(event: PointerEvent, pressed: boolean): boolean {
    // A screen reader makes up a press to go with its click, which the mirror passes on.
    if ((event.composedPath()[0] as Element).closest?.('[data-sprite-mirror]')) return false;
    const isTouch = event.pointerType === 'touch';
    const isDown = event.type === 'pointerdown';
    const over = this.#isOverSprite(event) || pressed;
    const isHeld = isDown ? over : pressed && event.type === 'pointermove';
    this.#wasOver = over;
    this.#mouse = isTouch || isHeld ? null : event;
    if (isTouch) this.#takePointer(false);
    if (isDown) this.#tookPress = over && !event.composedPath().includes(this.#layout.canvas);
    if (isDown && this.#tookPress) withhold(event);
    return over;
  }

  /** A finger gives no warning, so the browser aims all that follows its press at the page below the sprite. */
  interceptTaps(
    { window, listen }: Forwarding,
    capturesTouch: boolean | undefined,
    onGesture: (event: MouseEvent) => void,
  ): void {
    for (const type of ['touchstart', 'touchend', 'click', 'dblclick', 'contextmenu'] as const) {
      const onFollower = (event: UIEvent): void => {
        // A click from a script or a screen reader has no detail.
        if (!this.#tookPress || (type === 'click' && !event.detail)) return;
        if (type !== 'touchstart' || capturesTouch) withhold(event);
        else event.stopPropagation();
        if (type === 'dblclick' || type === 'contextmenu') onGesture(event as MouseEvent);
      };
      listen(window, type, onFollower, type === 'touchstart' && !capturesTouch);
    }
    // The keyboard can ask for a menu too.
    listen(window, 'keydown', () => (this.#tookPress = false));
  }

  mouseLeft(): void {
    this.#mouse = null;
  }

  /** A sprite may have come or gone under a still mouse. */
  setBounds(bounds: Float32Array): void {
    this.#bounds = bounds;
    const mouse = this.#mouse;
    if (!mouse || this.#isOverSprite(mouse) === this.#wasOver) return;
    this.#wasOver = !this.#wasOver;
    this.#outbox.post(Kind.Move, 'pointermove', mouse, { away: !this.#wasOver, silent: true });
  }

  destroy(): void {
    for (const [style, pointerEvents] of this.#found) style.pointerEvents = pointerEvents;
  }

  #takePointer(taken: boolean): void {
    this.#layout.canvas.style.pointerEvents = taken ? 'auto' : 'none';
  }

  #isOverSprite({ clientX, clientY }: PointerEvent): boolean {
    const { canvas } = this.#layout;
    const root = canvas.getRootNode() as Document;
    // A pointer that the page has locked is nowhere, whatever its events say.
    if (canvas.ownerDocument.pointerLockElement && root.pointerLockElement !== canvas) return false;
    const bounds = this.#bounds;
    const { x, y } = this.#layout.fromClient(clientX, clientY);
    let over = false;
    for (let i = 0; i < bounds.length && !over; i += 4)
      over = x >= bounds[i] && y >= bounds[i + 1] && x < bounds[i + 2] && y < bounds[i + 3];
    this.#takePointer(over);
    // Something else on the page may lie over the canvas.
    return over && root.elementFromPoint?.(clientX, clientY) === canvas;
  }
}

function withhold(event: Event): void {
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}
