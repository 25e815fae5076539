import { meshesFeature } from '../features/meshes/feature.js';
import { features } from '../registry/registry.js';

features.add(['meshes'], meshesFeature);
