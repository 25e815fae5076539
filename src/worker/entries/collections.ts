import { collectionMaker } from '../api/collection-maker.js';
import { collectionsFeature } from '../features/collections/feature.js';
import { addScriptCollection } from '../features/collections/script-collection.js';
import { features } from '../registry/registry.js';

features.add(['collections'], collectionsFeature);
collectionMaker.add = addScriptCollection;
