import type { Feature } from '../../registry/feature.js';

/** Sprites in the page's accessibility tree. */
export const accessFeature: Feature = {};
