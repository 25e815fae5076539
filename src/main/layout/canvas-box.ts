import type { Point } from '../../shared/events.js';

/** One axis of an element's box in CSS pixels, before transforms: its content, and what lies on either side. */
export type Span = [content: number, before: number, after: number];

/** The horizontal and the vertical span of an element that has a box. */
export function spansOf(element: Element): Span[] {
  const style = getComputedStyle(element);
  const pixels = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) || 0;
  return [
    ['width', 'left', 'right'],
    ['height', 'top', 'bottom'],
  ].map(([size, ...sides]) => {
    const [before, after] = sides.map((side) => pixels(`padding-${side}`) + pixels(`border-${side}-width`));
    return [
      Math.max(0, pixels(size) - (style.boxSizing === 'border-box' ? before + after : 0)),
      before,
      after,
    ];
  });
}

/** The element, then its ancestors, through slots and shadow roots. */
export function ancestryOf(element: Element): Element[] {
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return parent ? [element, ...ancestryOf(parent)] : [element];
}

/** How the element and its ancestors, or those of them in `path`, turn and stretch it. */
export function orientationOf(element: Element, path = ancestryOf(element)): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const at of path) {
    const { transform, rotate, scale } = getComputedStyle(at);
    if (transform + rotate + scale === 'nonenonenone') continue;
    const [x, y = x] = scale.split(' ').map((factor) => +factor || 1);
    matrix.preMultiplySelf(
      new DOMMatrix()
        .rotate(Number.parseFloat(rotate) || 0)
        .scale(x, y)
        .multiply(new DOMMatrix(transform)),
    );
  }
  return matrix;
}

/** A point of the viewport, in the element's own CSS pixels from the corner of its content. */
export function fromContentCorner(element: Element, [across, down]: Span[], x: number, y: number): Point {
  const { a, b, c, d } = orientationOf(element);
  const width = across[0] + across[1] + across[2];
  const height = down[0] + down[1] + down[2];
  // A transformed box is centred in its bounds, so they give every translation, and any zoom as well.
  const bounds = element.getBoundingClientRect();
  const u = (x - bounds.x - bounds.width / 2) * ((Math.abs(a) * width + Math.abs(c) * height) / bounds.width);
  const v =
    (y - bounds.y - bounds.height / 2) * ((Math.abs(b) * width + Math.abs(d) * height) / bounds.height);
  const determinant = a * d - b * c;
  return {
    x: (d * u - c * v) / determinant + width / 2 - across[1],
    y: (a * v - b * u) / determinant + height / 2 - down[1],
  };
}
