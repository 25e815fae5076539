import { features } from '../registry/registry.js';
import { actionsFeature } from './actions/feature.js';
import { animationsFeature } from './animations/feature.js';
import { batchesFeature } from './batches/feature.js';
import { cachingFeature } from './caching/feature.js';
import { collisionsFeature } from './collisions/feature.js';
import { debugFeature } from './debug/feature.js';
import { fontsFeature } from './fonts/feature.js';
import { imagesFeature } from './images/feature.js';
import { inputFeature } from './input/feature.js';
import { interpolationFeature } from './interpolation/feature.js';
import { motionFeature } from './motion/feature.js';
import { overlayFeature } from './overlay/feature.js';
import { panelsFeature } from './panels/feature.js';
import { particlesFeature } from './particles/feature.js';
import { shapesFeature } from './shapes/feature.js';
import { textFeature } from './text/feature.js';
import { tilesFeature } from './tiles/feature.js';
import { watchFeature } from './watch/feature.js';
import { webkitFeature } from './webkit/feature.js';

/** Gives the worker all the features that need no import of their own, but for those of `addAwaitedFeatures` and `addCpuRenderers`. */
export function addBuiltInFeatures(): void {
  features.add(
    ['defaults', 'images', 'animations', 'fonts', 'debug', 'overlay', 'webkit'],
    actionsFeature,
    animationsFeature,
    batchesFeature,
    cachingFeature,
    collisionsFeature,
    debugFeature,
    fontsFeature,
    imagesFeature,
    inputFeature,
    interpolationFeature,
    motionFeature,
    overlayFeature,
    panelsFeature,
    particlesFeature,
    shapesFeature,
    textFeature,
    tilesFeature,
    watchFeature,
    webkitFeature,
  );
}
