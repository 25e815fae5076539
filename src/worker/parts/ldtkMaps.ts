import './maps.js';
import { readers } from '../features/maps/files/load-map.js';
import { readLdtkLevel } from '../features/maps/ldtk/project.js';
import { features } from '../registry/registry.js';

readers.ldtkMaps = readLdtkLevel;
features.add(['ldtkMaps']);
