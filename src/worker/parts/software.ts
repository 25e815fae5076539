import './core.js';
import { features } from '../registry/registry.js';
import { softwareFeature } from '../render/software/feature.js';

features.add(['software'], softwareFeature);
