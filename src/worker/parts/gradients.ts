import './defaults.js';
import { gradientsFeature } from '../features/gradients/feature.js';
import { features } from '../registry/registry.js';

features.add(['gradients'], gradientsFeature);
