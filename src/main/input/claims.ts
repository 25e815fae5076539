import { Kind, wheelKindOf } from '../../shared/input.js';

/** Whether the camera's controls have a use for the key, which they hear only while the canvas has the focus. */
export const steers = (event: KeyboardEvent, canvas: Element): boolean =>
  event.composedPath()[0] === canvas &&
  /^(Arrow.*|[-+=_])$/.test(event.key) &&
  !(event.ctrlKey || event.metaKey || event.altKey);

/** Keeps from the page those gestures that the camera's controls use, and no others. Returns how to give them back. */
export function claimGestures(canvas: HTMLCanvasElement, kinds: number): () => void {
  const { style } = canvas;
  const { touchAction, userSelect } = style;
  const claim = new AbortController();
  const options = { signal: claim.signal, passive: false };
  const lendsFocus = kinds & Kind.Steering && !canvas.hasAttribute('tabindex');

  if (kinds & (Kind.Swipe | Kind.Pinch) && touchAction !== 'none') {
    style.touchAction = kinds & Kind.Swipe ? (kinds & Kind.Pinch ? 'none' : 'pinch-zoom') : 'pan-x pan-y';
  }
  // A press with Shift would extend the page's selection.
  if (kinds & Kind.Swipe) style.userSelect = 'none';
  // A listener that may cancel the wheel makes all scrolling over the canvas wait for the page.
  if (kinds & (Kind.Pinch | Kind.WheelZoom | Kind.WheelPan))
    canvas.addEventListener(
      'wheel',
      (event) => wheelKindOf(event) & kinds && event.preventDefault(),
      options,
    );
  if (kinds & Kind.Steering)
    canvas.addEventListener('keydown', (event) => steers(event, canvas) && event.preventDefault(), options);
  if (lendsFocus) canvas.tabIndex = 0;

  return () => {
    claim.abort();
    Object.assign(style, { touchAction, userSelect });
    if (lendsFocus) canvas.removeAttribute('tabindex');
  };
}
