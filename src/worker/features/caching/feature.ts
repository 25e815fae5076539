import type { Feature } from '../../registry/feature.js';
import { LayerBuffer } from '../../render/layers/layer-buffer.js';
import { Nesting } from '../../render/layers/layer-kind.js';

/** Groups that are composited again only when something inside them changes. */
export const cachingFeature: Feature = {
  props: ['cache'],
  layers: [{ nesting: Nesting.Cache, suits: ({ extras }) => extras.cache, Writer: LayerBuffer }],
};
