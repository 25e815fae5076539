import type { Feature } from '../../registry/feature.js';
import { billboardHandler } from './prop.js';

/** Sprites that stay upright and of one size on screen. */
export const billboardsFeature: Feature = {
  props: ['billboard'],
  propHandlers: { billboard: billboardHandler },
};
