import type { Feature } from '../../registry/feature.js';

/** Lines and links, and outlines that are drawn on. */
export const linesFeature: Feature = {
  props: ['line', 'drawn', 'dashOffset'],
};
