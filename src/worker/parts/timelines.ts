import './defaults.js';
import { timelinesFeature } from '../features/timelines/feature.js';
import { features } from '../registry/registry.js';

features.add(['timelines'], timelinesFeature);
