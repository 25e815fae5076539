import './images.js';
import { animationsFeature } from '../features/animations/feature.js';
import { features } from '../registry/registry.js';

features.add(['animations'], animationsFeature);
