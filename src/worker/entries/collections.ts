import { collectionsFeature } from '../features/collections/feature.js';
import { features } from '../registry/registry.js';

features.add(['collections'], collectionsFeature);
