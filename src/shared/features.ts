import type { RendererName } from './protocol.js';

/** What `preload` can name. */
export const FEATURE_NAMES = [
  'access',
  'actions',
  'animations',
  'atlases',
  'batches',
  'billboards',
  'bodies',
  'caching',
  'canvas2d',
  'collections',
  'collisions',
  'debug',
  'exporting',
  'filters',
  'fonts',
  'gradients',
  'images',
  'input',
  'ldtkMaps',
  'lines',
  'maps',
  'masks',
  'meshes',
  'motion',
  'panels',
  'particles',
  'remote',
  'richText',
  'shaders',
  'shapes',
  'software',
  'text',
  'tiledMaps',
  'tiles',
  'timelines',
  'viewport',
  'webgl2',
  'zstd',
] as const;

export type FeatureName = (typeof FEATURE_NAMES)[number];

/** What a worker of one's own gets only by importing it. */
export type OptionalPart =
  | 'access'
  | 'billboards'
  | 'bodies'
  | 'collections'
  | 'exporting'
  | 'filters'
  | 'gradients'
  | 'lines'
  | 'maps'
  | 'masks'
  | 'meshes'
  | 'remote'
  | 'richText'
  | 'shaders'
  | 'timelines'
  | 'viewport';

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
  | 'tiledMaps'
  | 'ldtkMaps'
  | 'zstd'
  | RendererName
  | OptionalPart;
