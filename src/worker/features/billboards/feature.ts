import type { Feature } from '../../registry/feature.js';

/** Sprites that stay upright and of one size on screen. */
export const billboardsFeature: Feature = {};
