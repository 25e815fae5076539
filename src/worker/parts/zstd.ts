import './maps.js';
import { readers } from '../features/maps/files/load-map.js';
import { readZstd } from '../features/maps/tiled/zstd.js';
import { features } from '../registry/registry.js';

readers.zstd = readZstd;
features.add(['zstd']);
