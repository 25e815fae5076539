import type { Feature } from '../../registry/feature.js';

/** Users' own fragment shaders. */
export const shadersFeature: Feature = {
  props: ['shader'],
};
