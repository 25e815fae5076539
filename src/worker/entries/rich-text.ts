import { richTextFeature } from '../features/rich-text/feature.js';
import { features } from '../registry/registry.js';

features.add(['richText'], richTextFeature);
