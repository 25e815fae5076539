import './defaults.js';
import { accessFeature } from '../features/access/feature.js';
import { features } from '../registry/registry.js';

features.add(['access'], accessFeature);
