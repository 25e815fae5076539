// These are nearly always fetched together, and apart they would weigh a fifth more.
import './core.js';
import { batchesFeature } from '../features/batches/feature.js';
import { cachingFeature } from '../features/caching/feature.js';
import { collisionsFeature } from '../features/collisions/feature.js';
import { interpolationFeature } from '../features/interpolation/feature.js';
import { motionFeature } from '../features/motion/feature.js';
import { panelsFeature } from '../features/panels/feature.js';
import { particlesFeature } from '../features/particles/feature.js';
import { textFeature } from '../features/text/feature.js';
import { tilesFeature } from '../features/tiles/feature.js';
import { watchFeature } from '../features/watch/feature.js';
import { features } from '../registry/registry.js';

features.add(
  ['defaults'],
  batchesFeature,
  cachingFeature,
  collisionsFeature,
  interpolationFeature,
  motionFeature,
  panelsFeature,
  particlesFeature,
  textFeature,
  tilesFeature,
  watchFeature,
);
