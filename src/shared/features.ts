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
  'exporting',
  'filters',
  'fonts',
  'gradients',
  'images',
  'input',
  'lines',
  'masks',
  'meshes',
  'motion',
  'panels',
  'particles',
  'richText',
  'shaders',
  'shapes',
  'software',
  'text',
  'tiles',
  'webgl2',
] as const;

export type FeatureName = (typeof FEATURE_NAMES)[number];

/** What a worker of one's own gets only by importing it. */
export type OptionalPart =
  'exporting' | 'filters' | 'gradients' | 'lines' | 'masks' | 'meshes' | 'richText' | 'shaders';

/** The pieces, beside its core, that the default worker is fetched in. `defaults` holds several features. */
export type PartName =
  | 'defaults'
  | 'images'
  | 'animations'
  | 'atlases'
  | 'debug'
  | 'fonts'
  | 'overlay'
  | 'webkit'
  | RendererName
  | OptionalPart;
