import type { Feature } from '../../registry/feature.js';
import { loadAnimation } from './animation.js';

/** Animated GIF, PNG, WebP and AVIF. */
export const animationsFeature: Feature = {
  formats: { animation: loadAnimation },
};
