import './defaults.js';
import { billboardsFeature } from '../features/billboards/feature.js';
import { features } from '../registry/registry.js';

features.add(['billboards'], billboardsFeature);
