import type { Feature } from '../../registry/feature.js';
import { bodyHandler } from './body-prop.js';
import { solidHandler } from './solids/solid-prop.js';

/** Boxes that move by themselves, and what stops them. */
export const bodiesFeature: Feature = {
  props: ['body', 'solid'],
  propHandlers: { body: bodyHandler, solid: solidHandler },
};
