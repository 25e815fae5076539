// Which keys belong to the element that has the focus.

import { ancestryOf } from '../layout/canvas-box.js';

const SCROLLING_KEYS = /^( |Arrow.*|Page.*|Home|End)$/;
const BUTTONS = 'button,summary,[role=button]';
const LINKS = 'a[href],[role=link]';
/** There is no telling which keys these listen for, but the stage's own mirror prevents the defaults of its. */
const WIDGETS =
  'audio,video,[role]:not([role=button],[role=link],[data-sprite-mirror],[data-sprite-mirror] *)';

export const scrolls = (key: string): boolean => SCROLLING_KEYS.test(key);

export const takesText = (focused: Element): boolean => focused.matches('input,textarea,select,:read-write');

export function worksControl(key: string, focused: Element, canvas: Element): boolean {
  if (key === ' ' && focused.matches(BUTTONS)) return true;
  if (key === 'Enter' && focused.matches(`${BUTTONS},${LINKS}`)) return true;
  return focused.matches(WIDGETS) && !ancestryOf(canvas).includes(focused);
}

/** A pane that the canvas is in counts as the page, whose scrolling is what `capture` is for. */
export function scrollsPane(key: string, from: Element, canvas: Element): boolean {
  const around = ancestryOf(canvas);
  const sideways = /Left|Right/.test(key);
  return scrolls(key) && ancestryOf(from).some((pane) => !around.includes(pane) && canScroll(pane, sideways));
}

function canScroll(element: Element, sideways: boolean): boolean {
  const { overflowX, overflowY } = getComputedStyle(element);
  const overflows = sideways
    ? element.scrollWidth > element.clientWidth
    : element.scrollHeight > element.clientHeight;
  return overflows && /auto|scroll/.test(sideways ? overflowX : overflowY);
}
