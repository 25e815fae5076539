import type { Feature } from '../../registry/feature.js';

/** Timelines, and the actions that are fetched with them. */
export const timelinesFeature: Feature = {};
