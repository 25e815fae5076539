import type { Feature } from '../../registry/feature.js';
import { loadAtlas, loadGrid } from './atlas.js';

/** Sprite sheets, and images cut into a grid. */
export const atlasesFeature: Feature = {
  formats: { atlas: loadAtlas, grid: loadGrid },
};
