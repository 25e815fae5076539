import './core.js';
import { debugFeature } from '../features/debug/feature.js';
import { features } from '../registry/registry.js';

features.add(['debug'], debugFeature);
