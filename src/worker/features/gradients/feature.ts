import { type Color, isGradient } from '../../../shared/color.js';
import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import type { Gradient } from './gradient.js';
import { GradientShapeLook } from './gradient-shape.js';
import { gradientMixer } from './mix.js';
import { paintGradient } from './paint.js';
import { parseGradient } from './parse.js';
import { averageColorOf } from './ramp.js';

const averages = new WeakMap<Gradient, number>();

function average(text: string): number {
  const gradient = parseGradient(text);
  if (!averages.has(gradient)) averages.set(gradient, averageColorOf(gradient));
  return averages.get(gradient) as number;
}

const paint: PropHandler<Color> = {
  accept(value) {
    if (isGradient(value)) parseGradient(value);
    return value as Color;
  },
  mixer: gradientMixer,
};

/** Gradients in CSS's syntax, as a `fill` or a `stroke`. */
export const gradientsFeature: Feature = {
  props: ['gradient'],
  propHandlers: { fill: paint, stroke: paint },
  looks: [
    {
      precedence: Precedence.GradientShape,
      suits: ({ frame, extras }) => !frame && (isGradient(extras.fill) || isGradient(extras.stroke)),
      Look: GradientShapeLook,
    },
  ],
  gradients: { paint: paintGradient, average },
};
