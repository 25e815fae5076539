import './core.js';
import { features } from '../registry/registry.js';
import { webgl2Feature } from '../render/webgl2/feature.js';

features.add(['webgl2'], webgl2Feature);
