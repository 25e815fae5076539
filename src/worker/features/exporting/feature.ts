import type { Feature } from '../../registry/feature.js';

/** Pictures as files. */
export const exportingFeature: Feature = {
  props: [],
};
