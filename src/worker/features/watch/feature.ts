import type { Feature } from '../../registry/feature.js';
import { watch } from './watch.js';

/** Tells the page of props as they change. */
export const watchFeature: Feature = {
  commands: { watch },
};
