import type { Color } from '../../../shared/color.js';
import { paintWith } from '../../render/looks/paints.js';
import type { Context } from '../../render/looks/shared-frames.js';
import type { Box } from '../../scene/geometry.js';
import type { TextRun, Verb } from './runs.js';

export interface RunPainting {
  /** What gradients are laid over. */
  readonly box: Box;
  /** The part that is being painted. */
  readonly window: Box;
  readonly runs: readonly TextRun[];
  /** Those of them that are filled here, by their paint. */
  readonly fills: ReadonlyMap<Color, readonly TextRun[]>;
  readonly stroke: Color | null;
  readonly strokeWidth: number;
  /** Whether the fill may fail to hide the stroke's inner half. */
  readonly isHollow: boolean;
}

/** The strokes of all the runs go under the fills of all, and stay outside the glyphs. */
export function paintRuns(context: Context, painting: RunPainting): void {
  const { box, window, runs, fills, stroke, strokeWidth, isHollow } = painting;
  let isClear = true;
  const paint = (color: Color, verb: Verb, runs: readonly TextRun[]) => {
    const marks = (context: Context) => {
      context.lineWidth = strokeWidth * 2;
      for (const run of runs) run.mark(context, verb, window);
    };
    paintWith(context, color, box, marks, isClear);
    isClear = false;
  };
  if (stroke !== null) {
    paint(stroke, 'stroke', runs);
    if (isHollow) {
      context.globalCompositeOperation = 'destination-out';
      paint('#000', 'fill', runs);
      // The fill and what is left of the stroke share the pixels at an edge.
      context.globalCompositeOperation = 'lighter';
    }
  }
  for (const [color, filled] of fills) paint(color, 'fill', filled);
}
