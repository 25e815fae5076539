import type { Feature } from '../../registry/feature.js';

/** Tile maps. */
export const mapsFeature: Feature = {};
