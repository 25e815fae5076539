import type { Feature } from '../../registry/feature.js';
import { hitBounds } from './overlay-bounds.js';

/** Keeps a page whose stage is an overlay told of where the sprites are. */
export const overlayFeature: Feature = {
  commands: {
    watchBounds({ scene, progress }) {
      let seenVersion = -1;
      scene.systems.push({
        afterDraw() {
          if (seenVersion === scene.version) return;
          // The version stands still from a scene's first change until its draw.
          seenVersion = scene.changed ? -1 : scene.version;
          progress(hitBounds(scene));
        },
      });
      // It lasts as long as the stage, whose end settles it on the page.
      return new Promise(() => {});
    },
  },
};
