import './images.js';
import { atlasesFeature } from '../features/atlases/feature.js';
import { features } from '../registry/registry.js';

features.add(['atlases'], atlasesFeature);
