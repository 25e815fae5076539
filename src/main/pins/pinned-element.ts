import type { Point } from '../../shared/events.js';
import { ancestryOf, orientationOf, spansOf } from '../layout/canvas-box.js';

/** Less than this, in CSS pixels, is the browser's rounding. */
const NEGLIGIBLE = 0.02;

/**
 * Puts an element's top-left corner on a point of the viewport, wherever in the document the element is. It measures
 * how far off the corner is and adds that to `translate`, so it need not know which ancestor the element is placed in.
 */
export class PinnedElement {
  readonly #element: HTMLElement;
  readonly #found: Partial<CSSStyleDeclaration>;
  /** What `move` is to write: a `translate`, null to hide, or undefined for no change. */
  #next: string | null | undefined;
  #isHidden = false;
  /** The point and the element's bounds when it was last found in place. */
  #settled = '';

  constructor(element: HTMLElement) {
    const { style } = element;
    const { position, left, top, translate, visibility } = style;
    this.#element = element;
    this.#found = { position, left, top, translate, visibility };
    if (getComputedStyle(element).position !== 'fixed') style.position = 'absolute';
    style.left = style.top = '0';
    style.translate = '0 0';
  }

  /** Only reads the layout. With null, the element is to hide. */
  aimAt(point: Point | null): void {
    const element = this.#element;
    this.#next = point ? undefined : null;
    if (!point || element.getClientRects().length === 0) return;
    const bounds = element.getBoundingClientRect();
    const state = `${point.x} ${point.y} ${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`;
    if (state === this.#settled && !this.#isHidden) return;

    const style = getComputedStyle(element);
    const zoom = (element as { currentCSSZoom?: number }).currentCSSZoom ?? 1;
    const { a, b, c, d } = orientationOf(element, transformingAncestorsOf(element)).scale(zoom).inverse();
    // Whatever the transforms, a box's centre is that of its bounds.
    const across = point.x - bounds.x - bounds.width / 2;
    const down = point.y - bounds.y - bounds.height / 2;
    const centre = centreOf(element, style);
    const missX = a * across + c * down + centre.x;
    const missY = b * across + d * down + centre.y;
    const isInPlace = Math.hypot(missX, missY) < NEGLIGIBLE;
    this.#settled = isInPlace ? state : '';
    const [x, y] = pixelsIn(style.translate);
    if ((this.#isHidden || !isInPlace) && Number.isFinite(missX + missY))
      this.#next = `${x + missX}px ${y + missY}px`;
  }

  /** Only writes styles. */
  move(): void {
    const next = this.#next;
    const { style } = this.#element;
    if (next === undefined || (next === null && this.#isHidden)) return;
    // Left far away, a hidden element would still make the page scroll.
    style.translate = next ?? '0 0';
    if (this.#isHidden !== (next === null))
      style.visibility = next ? (this.#found.visibility as string) : 'hidden';
    this.#isHidden = next === null;
  }

  restore(): void {
    Object.assign(this.#element.style, this.#found);
  }
}

/** No transform reaches into the top layer from outside it. */
function transformingAncestorsOf(element: Element): Element[] {
  const ancestry = ancestryOf(element);
  const top = ancestry.findIndex((each) => each.matches(':is(:modal, :popover-open)'));
  return ancestry.slice(1, top < 0 ? undefined : top + 1);
}

function pixelsIn(pair: string): [number, number] {
  const [x, y] = pair.split(' ').map(Number.parseFloat);
  return [x || 0, y || 0];
}

/** From the element's corner to where its own transforms, which are the user's to keep, put its centre. */
function centreOf(element: HTMLElement, style: CSSStyleDeclaration): Point {
  const [width, height] = spansOf(element).map(([content, before, after]) => content + before + after);
  const [x, y] = pixelsIn(style.transformOrigin);
  const own = orientationOf(element, [element]);
  return new DOMMatrix()
    .translate(x, y)
    .multiply(own)
    .transformPoint({ x: width / 2 - x, y: height / 2 - y });
}
