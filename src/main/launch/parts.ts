// The default worker comes in parts, each a module that holds a script as text.

import { fail } from '../../shared/errors.js';
import type { PartName } from '../../shared/features.js';
import { buildVersion } from '../../shared/version.js';
import type { StageOptions } from '../stage/options.js';
import { isWebKit } from '../stage/webkit.js';
import { fetchModule } from './fetch-module.js';

/** Each import is literal, which is what lets any bundler split it off with no settings. */
const IMPORTS: Record<PartName | 'core', () => Promise<{ script: string; version: string }>> = {
  core: () => import('#parts/core'),
  images: () => import('#parts/images'),
  defaults: () => import('#parts/defaults'),
  animations: () => import('#parts/animations'),
  atlases: () => import('#parts/atlases'),
  debug: () => import('#parts/debug'),
  fonts: () => import('#parts/fonts'),
  overlay: () => import('#parts/overlay'),
  webkit: () => import('#parts/webkit'),
  canvas2d: () => import('#parts/canvas2d'),
  software: () => import('#parts/software'),
  webgl2: () => import('#parts/webgl2'),
  exporting: () => import('#parts/exporting'),
  filters: () => import('#parts/filters'),
  gradients: () => import('#parts/gradients'),
  lines: () => import('#parts/lines'),
  masks: () => import('#parts/masks'),
  meshes: () => import('#parts/meshes'),
  richText: () => import('#parts/richText'),
  shaders: () => import('#parts/shaders'),
  timelines: () => import('#parts/timelines'),
  collections: () => import('#parts/collections'),
  remote: () => import('#parts/remote'),
  viewport: () => import('#parts/viewport'),
  billboards: () => import('#parts/billboards'),
  access: () => import('#parts/access'),
  bodies: () => import('#parts/bodies'),
  maps: () => import('#parts/maps'),
  tiledMaps: () => import('#parts/tiledMaps'),
  ldtkMaps: () => import('#parts/ldtkMaps'),
  zstd: () => import('#parts/zstd'),
};

/** Each comes after those that it builds on. */
export const ALL_PARTS = Object.keys(IMPORTS).slice(1) as PartName[];

/** What a part builds on beside `images` and `defaults`. A test compares this with the worker's catalogue. */
const BASES: Record<string, PartName> = {
  richText: 'fonts',
  tiledMaps: 'maps',
  ldtkMaps: 'maps',
  zstd: 'maps',
};

/** The parts that must be in the worker before `createStage` resolves. */
export function partsFor({ preload = [], renderer, overlay }: StageOptions): PartName[] {
  if (preload === 'all') return ALL_PARTS;
  // These two hold what a page can use with nothing to await, so that it may add any of that and then block.
  const wanted = [renderer, ...(preload === 'none' ? [] : ['images', 'defaults', ...preload])];
  if (isWebKit()) wanted.push('webkit');
  if (overlay) wanted.push('overlay');
  return ALL_PARTS.filter((name) => wanted.some((each) => each === name || BASES[each as string] === name));
}

export async function fetchPart(name: PartName | 'core'): Promise<string> {
  const what = `The engine's part "${name}"`;
  const { script, version } = await fetchModule(what, IMPORTS[name]);
  // A site may have been deployed anew since this page was loaded.
  if (version !== buildVersion())
    fail('load-failed', `${what} is of ${version}, not ${buildVersion()}. Reload the page.`);
  return script;
}
