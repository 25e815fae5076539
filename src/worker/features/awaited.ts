import { features } from '../registry/registry.js';
import { webgl2Feature } from '../render/webgl2/feature.js';
import { atlasesFeature } from './atlases/feature.js';

/** Gives the worker the large features that nothing can reach before a stage opens, but for those of `addCpuRenderers`. */
export function addAwaitedFeatures(): void {
  features.add(['atlases', 'webgl2'], atlasesFeature, webgl2Feature);
}
