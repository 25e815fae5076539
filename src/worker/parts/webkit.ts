import './core.js';
import { webkitFeature } from '../features/webkit/feature.js';
import { features } from '../registry/registry.js';

features.add(['webkit'], webkitFeature);
