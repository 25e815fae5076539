import type { Feature } from '../../registry/feature.js';
import { loadFont } from './font.js';

/** Web fonts. */
export const fontsFeature: Feature = {
  formats: { font: loadFont },
};
