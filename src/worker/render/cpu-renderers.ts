import { features } from '../registry/registry.js';
import { canvas2dFeature } from './canvas2d/feature.js';
import { softwareFeature } from './software/feature.js';

/** Gives the worker the renderers for a machine with no GPU. */
export function addCpuRenderers(): void {
  features.add(['software', 'canvas2d'], softwareFeature, canvas2dFeature);
}
