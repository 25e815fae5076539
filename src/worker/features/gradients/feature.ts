import type { Feature } from '../../registry/feature.js';

/** Gradients in CSS's syntax, as a `fill` or a `stroke`. */
export const gradientsFeature: Feature = {
  props: ['gradient'],
};
