import { type Color, cssColor, isGradient } from '../../../shared/color.js';
import { features } from '../../registry/registry.js';
import type { Box } from '../../scene/geometry.js';
import type { Context } from './shared-frames.js';

/** Fills or strokes. It may get another context with the same transform, so it sets all the state that it needs. */
export type Marks = (context: Context) => void;

/** What the feature for gradients lends to the others. */
export interface Gradients {
  paint(context: Context, gradient: string, box: Box, marks: Marks, isClear: boolean): void;
  /** Packed. */
  average(gradient: string): number;
}

/** Makes marks in a colour, or in a gradient that is laid over `box`. Some are far quicker on a canvas that `isClear`. */
export function paintWith(context: Context, paint: Color, box: Box, marks: Marks, isClear = false): void {
  if (isGradient(paint)) features.gradients?.paint(context, paint, box, marks, isClear);
  else {
    context.fillStyle = context.strokeStyle = cssColor(paint);
    marks(context);
  }
}
