import './defaults.js';
import { bodiesFeature } from '../features/bodies/feature.js';
import { features } from '../registry/registry.js';

features.add(['bodies'], bodiesFeature);
