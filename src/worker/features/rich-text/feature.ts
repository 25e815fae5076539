import type { Feature } from '../../registry/feature.js';

/** Spans, letter spacing, ellipses and bitmap fonts. */
export const richTextFeature: Feature = {
  props: ['spans', 'letterSpacing', 'maxLines'],
};
