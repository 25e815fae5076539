import { Kind } from '../../shared/input.js';
import type { Layout } from '../layout/layout.js';
import type { Listen } from './index.js';
import type { Outbox } from './outbox.js';

/** How many CSS pixels a press may wander and still be a click. */
const MOUSE_SLOP = 4;
const TOUCH_SLOP = 10;

/**
 * An overlay's canvas takes the pointer only while a mouse is over a sprite, so it listens on the window.
 * Returns how to tell it where the sprites are.
 */
export function forwardPointers(
  listen: Listen,
  outbox: Outbox,
  layout: Layout,
  overlay: boolean | undefined,
  capturesTouch: boolean | undefined,
): (bounds: Float32Array) => void {
  const { canvas } = layout;
  /** Where each pointer that is down was pressed; null once it has swiped. */
  const presses = new Map<number, PointerEvent | null>();
  let bounds: ArrayLike<number> = [];
  let mouse: PointerEvent | null = null;
  let wasOver = false;
  let tookPress = false;

  const takePointer = (taken: boolean): void => {
    canvas.style.pointerEvents = taken ? 'auto' : 'none';
  };

  const isOverSprite = ({ clientX, clientY }: PointerEvent): boolean => {
    const { x, y } = layout.fromClient(clientX, clientY);
    let over = false;
    for (let i = 0; i < bounds.length && !over; i += 4)
      over = x >= bounds[i] && y >= bounds[i + 1] && x < bounds[i + 2] && y < bounds[i + 3];
    takePointer(over);
    // Something else on the page may lie over the canvas.
    return over && (canvas.getRootNode() as Document).elementFromPoint?.(clientX, clientY) === canvas;
  };

  const onPointer = (event: PointerEvent): void => {
    const { type, pointerId } = event;
    const isTouch = event.pointerType === 'touch';
    const isMove = type === 'pointermove';
    // A context menu or a dialog can swallow a release.
    const isUp = type === 'pointerdown' || (isMove && event.isTrusted && !event.buttons);
    if (isUp && presses.delete(pointerId)) outbox.post(Kind.Press, 'pointercancel', event);
    const press = presses.get(pointerId);
    const travel = press ? Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) : 0;
    const swiped = press === null || travel > (isTouch ? TOUCH_SLOP : MOUSE_SLOP);
    if (swiped) presses.set(pointerId, null);

    const over = !overlay || isOverSprite(event) || press !== undefined;
    if (overlay) {
      wasOver = over;
      mouse = isTouch ? null : event;
      if (isTouch) takePointer(false);
      if (type === 'pointerdown') tookPress = over && !event.composedPath().includes(canvas);
    }
    if (type === 'pointerdown' && over) {
      presses.set(pointerId, event);
      if (tookPress) withhold(event);
      // An event made by a script has no pointer to capture.
      if (event.isTrusted && (overlay || outbox.kinds & Kind.Press)) canvas.setPointerCapture(pointerId);
    } else if (!isMove) presses.delete(pointerId);
    if (over || (isMove && !isTouch))
      outbox.post(isMove ? Kind.Move : Kind.Press, type, event, swiped, !over);
  };

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    listen(overlay ? window : canvas, type, onPointer);
  listen(overlay ? document.documentElement : canvas, 'pointerleave', (event) => {
    if (event.target !== event.currentTarget || event.pointerType === 'touch') return;
    mouse = null;
    outbox.post(Kind.Move, '', event, false, true);
  });

  if (overlay) {
    takePointer(false);
    // A finger gives no warning, so the browser has already aimed its events at the page below the sprite.
    for (const type of ['touchstart', 'touchend', 'click'] as const) {
      const onFollower = (event: UIEvent): void => {
        // A click from the keyboard has no detail.
        if (!tookPress || (type === 'click' && !event.detail)) return;
        if (type !== 'touchstart' || capturesTouch) withhold(event);
        else event.stopPropagation();
      };
      listen(window, type, onFollower, type === 'touchstart' && !capturesTouch);
    }
  }

  return (reported) => {
    bounds = reported;
    if (!mouse || presses.has(mouse.pointerId) || isOverSprite(mouse) === wasOver) return;
    wasOver = !wasOver;
    outbox.post(Kind.Move, '', mouse, false, !wasOver);
  };
}

function withhold(event: Event): void {
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}
