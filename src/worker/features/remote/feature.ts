import type { Feature } from '../../registry/feature.js';

/** Commands from other threads. */
export const remoteFeature: Feature = {};
