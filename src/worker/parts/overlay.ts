import './core.js';
import { overlayFeature } from '../features/overlay/feature.js';
import { features } from '../registry/registry.js';

features.add(['overlay'], overlayFeature);
