import { Kind, MOUSE_SLOP, TOUCH_SLOP } from '../../shared/input.js';
import type { StageOptions } from '../stage/options.js';
import type { Forwarding } from './index.js';
import type { Overlay } from './overlay.js';

/** How soon after a tap, in milliseconds, and how near it a second one must begin for the two to be a double click. */
const DOUBLE_TAP_TIME = 300;
const DOUBLE_TAP_SLOP = 30;

interface Press {
  readonly start: PointerEvent;
  /** The farthest that it has been from there. */
  travel: number;
}

export function forwardPointers(
  forwarding: Forwarding,
  overlay: Overlay | undefined,
  { capture, clickTolerance }: StageOptions,
): void {
  const { window, signal, listen, layout, outbox } = forwarding;
  const { canvas } = layout;
  const presses = new Map<number, Press>();
  /** The latest event of a mouse or a pen. */
  let hovering: PointerEvent | undefined;
  let pressedByFinger = false;
  let firstTap: PointerEvent | undefined;

  // Only some browsers take a double tap for a double click, and only on some pages.
  const countTap = (start: PointerEvent, end: PointerEvent): void => {
    const isSecond =
      firstTap &&
      start.timeStamp - firstTap.timeStamp < DOUBLE_TAP_TIME &&
      distance(start, firstTap) < DOUBLE_TAP_SLOP;
    firstTap = isSecond ? undefined : end;
    if (isSecond) outbox.post(Kind.Press, 'dblclick', end);
  };

  const onPointer = (event: PointerEvent): void => {
    const { type, pointerId } = event;
    const isTouch = event.pointerType === 'touch';
    const isMove = type === 'pointermove';
    // A context menu or a dialog can swallow a release.
    const isUp = type === 'pointerdown' || (isMove && event.isTrusted && !event.buttons);
    if (isUp && presses.delete(pointerId)) outbox.post(Kind.Press, 'pointercancel', event);
    if (!isTouch) hovering = event;

    const press = presses.get(pointerId);
    if (press) press.travel = Math.max(press.travel, distance(event, press.start));
    const travel = press?.travel ?? 0;
    const slop = isTouch ? TOUCH_SLOP : MOUSE_SLOP;
    const swiped = travel > (clickTolerance ?? slop);
    const pulled = clickTolerance === Infinity ? travel > slop : swiped;

    const over = overlay?.claims(event, press !== undefined) ?? true;
    if (type === 'pointerdown' && over) {
      presses.set(pointerId, { start: event, travel: 0 });
      pressedByFinger = isTouch;
      if (overlay || outbox.kinds & Kind.Press) capturePointer(canvas, pointerId);
    } else if (!isMove) presses.delete(pointerId);
    if (over || (isMove && !isTouch))
      outbox.post(isMove ? Kind.Move : Kind.Press, type, event, { pulled, swiped, away: !over });
    if (type === 'pointerup' && isTouch && event.isPrimary && press && !swiped) countTap(press.start, event);
  };

  const onGesture = (event: MouseEvent): void => {
    const isMenu = event.type === 'contextmenu';
    if (isMenu && capture?.contextMenu) event.preventDefault();
    if (isMenu || !pressedByFinger) outbox.post(isMenu ? Kind.Menu : Kind.Press, event.type, event);
  };

  const leave = (event: PointerEvent): void => {
    overlay?.mouseLeft();
    outbox.post(Kind.Move, 'pointermove', event, { away: true, silent: true });
  };

  // An overlay's canvas mostly lets the pointer through.
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    listen(overlay ? window : canvas, type, onPointer);
  listen(overlay ? window.document.documentElement : canvas, 'pointerleave', (event) => {
    if (event.target === event.currentTarget && event.pointerType !== 'touch') leave(event);
  });
  for (const type of ['dblclick', 'contextmenu'] as const) listen(canvas, type, onGesture);
  overlay?.interceptTaps(forwarding, capture?.touch, onGesture);

  // A window tells nothing more to a canvas that has left it.
  signal.addEventListener('abort', () => {
    for (const { start } of presses.values()) outbox.post(Kind.Press, 'pointercancel', start);
    if (hovering) leave(hovering);
  });
}

const distance = (a: MouseEvent, b: MouseEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function capturePointer(canvas: HTMLCanvasElement, pointerId: number): void {
  try {
    canvas.setPointerCapture(pointerId);
  } catch {
    // The pointer is locked, a script made it up, or the page took the canvas away. The press counts all the same.
  }
}
