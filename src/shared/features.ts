import type { RendererName } from './protocol.js';

/** What `preload` can name. */
export const FEATURE_NAMES = [
  'actions',
  'animations',
  'atlases',
  'batches',
  'caching',
  'canvas2d',
  'collisions',
  'debug',
  'fonts',
  'images',
  'input',
  'motion',
  'panels',
  'particles',
  'shapes',
  'software',
  'text',
  'tiles',
  'webgl2',
] as const;

export type FeatureName = (typeof FEATURE_NAMES)[number];

/** The pieces, beside its core, that the default worker is fetched in. `defaults` holds several features. */
export type PartName =
  'defaults' | 'images' | 'animations' | 'atlases' | 'debug' | 'fonts' | 'webkit' | RendererName;
