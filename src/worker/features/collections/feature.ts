import type { Feature } from '../../registry/feature.js';

/** Sprites that follow keyed rows of data. */
export const collectionsFeature: Feature = {};
