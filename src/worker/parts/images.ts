import './core.js';
import { imagesFeature } from '../features/images/feature.js';
import { features } from '../registry/registry.js';

features.add(['images'], imagesFeature);
