import type { Feature } from '../../registry/feature.js';

/** CSS filters. */
export const filtersFeature: Feature = {
  props: ['filter'],
};
