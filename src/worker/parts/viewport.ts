import './defaults.js';
import { viewportFeature } from '../features/viewport/feature.js';
import { features } from '../registry/registry.js';

features.add(['viewport'], viewportFeature);
