import type { Feature } from '../../registry/feature.js';

/** Textured triangles, and trails. */
export const meshesFeature: Feature = {
  props: ['mesh', 'trail'],
};
