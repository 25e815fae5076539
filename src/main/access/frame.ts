import type { Area } from '../../shared/access.js';
import type { Point } from '../../shared/events.js';
import type { Layout } from '../layout/layout.js';
import { BARE } from './twin.js';

const PROBE_SPAN = 100;

/** The element that the twins are in. It follows the canvas in the DOM, takes no room, and lies over the picture. */
export class Frame {
  readonly element: HTMLElement;
  /** The part of the stage that the canvas's box shows, which is what the frame covers. */
  area: Area = [0, 0, 0, 0];
  /** CSS pixels for each unit of the stage. The twins are sized by it, since scaling them would scale the ring. */
  scaleX = 1;
  scaleY = 1;
  /** Has no size. Where it can be, it is in the flow, so that whatever scrolls or clips the canvas does so to it. */
  readonly #anchor: HTMLElement;
  /** Points of the anchor's space. Where they land tells how the page's transforms and zoom have placed it. */
  readonly #probes: HTMLElement[];
  readonly #layout: Layout;

  constructor(layout: Layout) {
    const make = (style: string): HTMLElement => {
      const element = layout.canvas.ownerDocument.createElement('span');
      element.style.cssText = BARE + style;
      return element;
    };
    this.#layout = layout;
    this.#anchor = make('width:0;height:0;overflow-anchor:none');
    this.#probes = ['', `left:${PROBE_SPAN}px`, `top:${PROBE_SPAN}px`].map((place) =>
      make(`width:0;height:0;${place}`),
    );
    this.element = make('transform-origin:0 0');
    this.element.dataset.spriteMirror = '';
    this.#anchor.append(...this.#probes, this.element);
  }

  /** Calls `changed` whenever the canvas may have moved apart from the frame, until `signal` fires. */
  observe(window: Window & typeof globalThis, signal: AbortSignal, changed: () => void): void {
    const { canvas } = this.#layout;
    const resizes = new window.ResizeObserver(changed);
    const mutations = new window.MutationObserver(() => {
      watch();
      changed();
    });
    const watch = (): void => {
      resizes.disconnect();
      mutations.disconnect();
      resizes.observe(canvas);
      mutations.observe(canvas, { attributeFilter: ['class', 'style', 'hidden', 'slot'] });
      if (canvas.parentElement) resizes.observe(canvas.parentElement);
      if (canvas.parentNode) mutations.observe(canvas.parentNode, { childList: true });
    };
    watch();
    window.addEventListener('resize', changed, { signal });
    const scrolled = (): unknown => this.#anchor.style.position === 'fixed' && changed();
    window.addEventListener('scroll', scrolled, { signal, capture: true, passive: true });
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      mutations.disconnect();
    });
  }

  /** Lays it over the picture, wherever that now is. */
  align(): void {
    const layout = this.#layout;
    const { canvas, view } = layout;
    const bounds = canvas.getBoundingClientRect();
    if (!this.#attach(bounds.width > 0 && bounds.height > 0)) return;

    const [origin, across, down] = this.#probes.map((probe) => this.#onStage(probe));
    const [a, b, c, d] = [across.x - origin.x, across.y - origin.y, down.x - origin.x, down.y - origin.y].map(
      (length) => length / PROBE_SPAN,
    );
    const fromStage = new DOMMatrix([a, b, c, d, origin.x, origin.y]).inverse();
    const corners = [bounds.left, bounds.right].flatMap((x) =>
      [bounds.top, bounds.bottom].map((y) => layout.fromClient(x, y)),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, top] = [Math.max(0, Math.min(...xs)), Math.max(0, Math.min(...ys))];
    const [right, bottom] = [Math.min(view.width, Math.max(...xs)), Math.min(view.height, Math.max(...ys))];
    // Rounded, or each scroll would find it changed.
    this.area = [left, top, right, bottom].map((edge) => Math.round(edge * 100) / 100) as Area;
    this.scaleX = Math.hypot(fromStage.a, fromStage.b) || 1;
    this.scaleY = Math.hypot(fromStage.c, fromStage.d) || 1;
    Object.assign(this.element.style, {
      width: `${(right - left) * this.scaleX}px`,
      height: `${(bottom - top) * this.scaleY}px`,
      transform: fromStage.is2D ? fromStage.translate(left, top).scale(1 / this.scaleX, 1 / this.scaleY) : '',
    });
  }

  /** The browser scrolls to an element that takes the focus, but not if that is fixed. */
  scrollIntoView(): void {
    if (this.#anchor.style.position === 'fixed')
      this.#layout.canvas.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  remove(): void {
    this.#anchor.remove();
  }

  /** Keeps the anchor beside the canvas, and hidden with it. Returns whether it shows. */
  #attach(hasBox: boolean): boolean {
    const anchor = this.#anchor;
    const { canvas } = this.#layout;
    // A move costs it the focus, so that is worth it only to change parents.
    const isAstray = anchor.matches(':focus-within')
      ? anchor.parentNode !== canvas.parentNode
      : canvas.nextSibling !== anchor;
    if (!canvas.parentNode) anchor.remove();
    else if (isAstray) canvas.after(anchor);
    const { zIndex, visibility } = getComputedStyle(canvas);
    const position = hasBox ? positionBeside(canvas) : 'absolute';
    const display = hasBox ? (position === 'relative' ? 'inline' : 'block') : 'none';
    Object.assign(anchor.style, {
      position,
      display,
      zIndex,
      visibility: visibility === 'visible' ? '' : visibility,
    });
    if (anchor.slot !== canvas.slot) anchor.slot = canvas.slot;
    return hasBox;
  }

  #onStage(probe: Element): Point {
    const { x, y } = probe.getBoundingClientRect();
    return this.#layout.fromClient(x, y);
  }
}

/** How to position an element beside the canvas, so that it takes no room and makes nothing scroll further. */
function positionBeside(canvas: HTMLElement): string {
  const { position } = getComputedStyle(canvas);
  if (position === 'fixed' || position === 'sticky') return 'fixed';
  let parent = canvas.parentElement ?? (canvas.parentNode as ShadowRoot).host;
  while (parent.parentElement && getComputedStyle(parent).display === 'contents')
    parent = parent.parentElement;
  if (position === 'absolute') return position;
  // An empty inline box adds no line, but as an item of these it would add a gap.
  if (!/flex|grid/.test(getComputedStyle(parent).display)) return 'relative';
  // One that is absolute would stay behind when a pane inside its containing block scrolls.
  for (let at: Element | null = parent; at && at !== canvas.offsetParent; at = at.parentElement)
    if (/auto|scroll|hidden/.test(getComputedStyle(at).overflow)) return 'fixed';
  return 'absolute';
}
