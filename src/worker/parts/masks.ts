import './defaults.js';
import { masksFeature } from '../features/masks/feature.js';
import { features } from '../registry/registry.js';

features.add(['masks'], masksFeature);
