import './images.js';
import { fontsFeature } from '../features/fonts/feature.js';
import { features } from '../registry/registry.js';

features.add(['fonts'], fontsFeature);
