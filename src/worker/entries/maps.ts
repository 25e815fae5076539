import { planMap } from '../../shared/maps/plan.js';
import { servedClasses } from '../api/class-commands.js';
import { construct } from '../api/construct.js';
import { mapMaker, type Tilemap } from '../api/map-maker.js';
import { newAssetId } from '../features/images/keep-frames.js';
import { createMap } from '../features/maps/create-map.js';
import { mapsFeature } from '../features/maps/feature.js';
import { spawner } from '../features/maps/spawn.js';
import { features } from '../registry/registry.js';

features.add(['maps'], mapsFeature);
mapMaker.create = (loader, options) => createMap(loader, newAssetId(), planMap(options)) as Tilemap;
spawner.classes = { served: servedClasses, construct };
