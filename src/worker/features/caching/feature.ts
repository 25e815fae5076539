import type { Feature } from '../../registry/feature.js';
import { GroupCache } from './group-cache.js';

/** Groups that are composited again only when something inside them changes. */
export const cachingFeature: Feature = {
  props: ['cache'],
  layers: [{ suits: ({ extras }) => extras.cache, Writer: GroupCache }],
};
