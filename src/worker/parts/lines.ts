import './defaults.js';
import { linesFeature } from '../features/lines/feature.js';
import { features } from '../registry/registry.js';

features.add(['lines'], linesFeature);
