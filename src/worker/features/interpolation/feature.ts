import type { Feature } from '../../registry/feature.js';
import { Interpolation } from './interpolation.js';

/** Fixed steps, drawn smoothly at any rate of refresh. */
export const interpolationFeature: Feature = {
  commands: {
    startFixed: ({ session: { loop } }, interval) =>
      loop.start(interval, loop.smoother ?? new Interpolation()),
  },
};
