import './defaults.js';
import './fonts.js';
import { richTextFeature } from '../features/rich-text/feature.js';
import { features } from '../registry/registry.js';

features.add(['richText'], richTextFeature);
