import './maps.js';
import { readers } from '../features/maps/files/load-map.js';
import { readTiledMap } from '../features/maps/tiled/map.js';
import { features } from '../registry/registry.js';

readers.tiledMaps = readTiledMap;
features.add(['tiledMaps']);
