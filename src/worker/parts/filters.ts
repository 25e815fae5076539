import './defaults.js';
import { filtersFeature } from '../features/filters/feature.js';
import { features } from '../registry/registry.js';

features.add(['filters'], filtersFeature);
