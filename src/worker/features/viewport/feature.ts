import type { Feature } from '../../registry/feature.js';

/** Panning and zooming, and questions about the view. */
export const viewportFeature: Feature = {};
