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

/** How the element and its ancestors, through slots and shadow roots, turn and stretch it. */
function orientationOf(element: Element): DOMMatrix {
  const matrix = new DOMMatrix();
  for (
    let at: Element | undefined = element;
    at;
    at = at.assignedSlot ?? at.parentElement ?? (at.parentNode as ShadowRoot | null)?.host
  ) {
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

/** A point of the viewport, in the element's own CSS pixels from the centre of its content. */
export function fromContentCentre(element: Element, [across, down]: Span[], x: number, y: number): Point {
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
    x: (d * u - c * v) / determinant + (across[2] - across[1]) / 2,
    y: (a * v - b * u) / determinant + (down[2] - down[1]) / 2,
  };
}
