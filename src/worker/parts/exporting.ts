import './core.js';
import { exportingFeature } from '../features/exporting/feature.js';
import { features } from '../registry/registry.js';

features.add(['exporting'], exportingFeature);
