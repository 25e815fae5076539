import './defaults.js';
import './images.js';
import { mapsFeature } from '../features/maps/feature.js';
import { features } from '../registry/registry.js';

features.add(['maps'], mapsFeature);
