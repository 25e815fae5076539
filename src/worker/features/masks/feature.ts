import type { Feature } from '../../registry/feature.js';

/** Masks by a shape or by another sprite. */
export const masksFeature: Feature = {
  props: ['mask'],
};
