import './core.js';
import { features } from '../registry/registry.js';
import { canvas2dFeature } from '../render/canvas2d/feature.js';

features.add(['canvas2d'], canvas2dFeature);
