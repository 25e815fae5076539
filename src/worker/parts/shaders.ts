import './defaults.js';
import { shadersFeature } from '../features/shaders/feature.js';
import { features } from '../registry/registry.js';

features.add(['shaders'], shadersFeature);
