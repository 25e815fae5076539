import './defaults.js';
import { remoteFeature } from '../features/remote/feature.js';
import { features } from '../registry/registry.js';

features.add(['remote'], remoteFeature);
