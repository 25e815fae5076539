import { addBuiltInFeatures } from '../features/built-in.js';
import { paintFeature } from '../features/paint/feature.js';
import { features } from '../registry/registry.js';

/** Gives the worker the features that users' code can reach with no import of its own. */
export function addScriptFeatures(): void {
  if (features.has(paintFeature)) return;
  addBuiltInFeatures();
  features.add([], paintFeature);
}
