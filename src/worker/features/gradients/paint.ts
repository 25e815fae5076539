import { drawPart, painted } from '../../assets/scratch-canvas.js';
import type { Marks } from '../../render/looks/paints.js';
import type { Context } from '../../render/looks/shared-frames.js';
import type { Box } from '../../scene/geometry.js';
import { type Gradient, resolve } from './gradient.js';
import { parseGradient } from './parse.js';
import { addStops } from './ramp.js';

/** Stands for a length of 0, by which nothing can be divided. */
const TINY = 1e-4;
const DEGREE = Math.PI / 180;

/** The corners of the context's canvas, in its present space. Marks may lie outside their box, but not outside these. */
function cornersOf(context: Context): DOMPoint[] {
  const inverse = context.getTransform().inverse();
  const { width, height } = context.canvas;
  return [0, width].flatMap((x) => [0, height].map((y) => inverse.transformPoint({ x, y })));
}

function centreOf({ centre }: Gradient, { left, top, width, height }: Box): [x: number, y: number] {
  return [left + resolve(centre[0], width), top + resolve(centre[1], height)];
}

function linear(context: Context, gradient: Gradient, box: Box): CanvasGradient {
  const { keywords } = gradient;
  // Towards a corner, the middle colour runs through the two corners beside it.
  const angle = keywords
    ? Math.atan2(
        keywords.includes('left') ? -box.height : box.height,
        keywords.includes('top') ? box.width : -box.width,
      )
    : gradient.angle * DEGREE;
  const [alongX, alongY] = [Math.sin(angle), -Math.cos(angle)];
  const length = Math.abs(box.width * alongX) + Math.abs(box.height * alongY);
  const startX = box.left + (box.width - length * alongX) / 2;
  const startY = box.top + (box.height - length * alongY) / 2;
  const places = cornersOf(context).map(({ x, y }) => (x - startX) * alongX + (y - startY) * alongY);
  const [from, to] = [Math.min(...places), Math.max(...places)];
  const target = context.createLinearGradient(
    startX + from * alongX,
    startY + from * alongY,
    startX + to * alongX,
    startY + to * alongY,
  );
  return addStops(target, gradient, length, from, to);
}

function radiiOf(gradient: Gradient, box: Box): [across: number, down: number] {
  const { keywords, radii, isCircle, centre } = gradient;
  const choose = keywords.startsWith('closest') ? Math.min : Math.max;
  let [across, down] = [box.width, box.height].map((side, axis) => {
    const middle = resolve(centre[axis], side);
    return keywords
      ? choose(Math.abs(middle), Math.abs(side - middle))
      : resolve(radii[axis] ?? radii[0], side);
  });
  if (keywords.endsWith('corner')) {
    if (isCircle) across = down = Math.hypot(across, down);
    else [across, down] = [across * Math.SQRT2, down * Math.SQRT2];
  } else if (isCircle) across = down = choose(across, down);
  return [Math.max(across, TINY), Math.max(down, TINY)];
}

/** A circle of this radius, around this point of the context's space. */
function circular(
  context: Context,
  gradient: Gradient,
  x: number,
  y: number,
  radius: number,
): CanvasGradient {
  const reach = Math.max(...cornersOf(context).map((corner) => Math.hypot(corner.x - x, corner.y - y)));
  return addStops(context.createRadialGradient(x, y, 0, x, y, reach), gradient, radius, 0, reach);
}

/** A canvas has only round gradients, and stretching one would stretch the marks. So they are made first, then dyed. */
function dye(context: Context, gradient: Gradient, box: Box, marks: Marks): void {
  const [across, down] = radiiOf(gradient, box);
  context.fillStyle = context.strokeStyle = '#000';
  marks(context);
  context.save();
  context.transform(1, 0, 0, down / across, ...centreOf(gradient, box));
  context.fillStyle = circular(context, gradient, 0, 0, across);
  context.globalCompositeOperation = 'source-in';
  const [first, second, third, fourth] = cornersOf(context);
  context.beginPath();
  for (const { x, y } of [first, second, fourth, third]) context.lineTo(x, y);
  context.fill();
  context.restore();
}

/** Paints on another canvas, and lays that over what the context has. */
function paintApart(context: Context, paint: Marks): void {
  const { width, height } = context.canvas;
  const transform = context.getTransform();
  const image = painted(width, height, (apart) => {
    apart.setTransform(apart.getTransform().multiply(transform));
    paint(apart);
  });
  context.save();
  context.resetTransform();
  drawPart(context, image, 0, 0, width, height);
  context.restore();
}

export function paintGradient(
  context: Context,
  text: string,
  box: Box,
  marks: Marks,
  isClear: boolean,
): void {
  const gradient = parseGradient(text);
  let style: CanvasGradient;
  if (gradient.kind === 'linear') style = linear(context, gradient, box);
  else if (gradient.kind === 'conic') {
    const target = context.createConicGradient((gradient.angle - 90) * DEGREE, ...centreOf(gradient, box));
    style = addStops(target, gradient, 1, 0, 1);
  } else {
    const [across, down] = radiiOf(gradient, box);
    if (across !== down) {
      if (isClear) dye(context, gradient, box, marks);
      else paintApart(context, (apart) => dye(apart, gradient, box, marks));
      return;
    }
    style = circular(context, gradient, ...centreOf(gradient, box), across);
  }
  context.fillStyle = context.strokeStyle = style;
  marks(context);
}
