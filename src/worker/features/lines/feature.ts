import type { Line } from '../../../shared/drawing/line.js';
import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import type { PropHandler } from '../../scene/prop-handler.js';
import { holdEnds, letGoOfEnds } from './ends.js';
import { LineData } from './line-data.js';
import { LineLook } from './line-look.js';
import { OutlineLook } from './outline-look.js';

const line: PropHandler<LineData> = {
  accept: (value, node) => new LineData(value as Line, node),
  read: (kept, present) => kept.read(present),
  changed(node, before) {
    if (before) letGoOfEnds(node, before);
    if (node.extras.line) holdEnds(node, node.extras.line as LineData);
  },
};

/** Lines and links, and outlines that are drawn on. */
export const linesFeature: Feature = {
  props: ['line', 'drawn', 'dashOffset'],
  propHandlers: { line },
  looks: [
    { precedence: Precedence.Line, suits: ({ extras }) => extras.line !== null, Look: LineLook },
    {
      precedence: Precedence.Outline,
      suits: ({ frame, extras }) => !frame && extras.stroke !== null && extras.drawn < 1,
      Look: OutlineLook,
    },
  ],
};
