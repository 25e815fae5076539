import type { Feature } from '../../registry/feature.js';
import type { Scene } from '../../scene/scene.js';
import { nodeOf } from '../../scene/script.js';
import { watchAnchor } from './anchors.js';
import { checkedControls, checkedRectangle, checkIsCamera } from './checks.js';
import { updateControls } from './controls.js';
import { Fit } from './fit.js';
import { confine, limitedX, limitedY, X } from './limits.js';
import { boundsOf } from './measure.js';
import { pickAll } from './pick-all.js';

/** Panning and zooming, and questions about the view. */
export const viewportFeature: Feature = {
  props: ['controls', 'limits'],
  propHandlers: {
    controls: {
      accept(value, node) {
        checkIsCamera('controls', node);
        return checkedControls(value);
      },
      changed: ({ home }) => updateControls(home as Scene),
    },
    limits: {
      accept(value, node) {
        checkIsCamera('limits', node);
        return checkedRectangle('limits', value, 0);
      },
      changed({ home, extras }) {
        const scene = home as Scene;
        scene.confineCamera = extras.limits && (() => confine(scene));
        scene.limitCamera =
          extras.limits &&
          ((column, value) =>
            (column === X.index ? limitedX : limitedY)(scene, value, scene.camera.extras.zoom));
      },
    },
  },
  actions: { fit: (action, timeline) => new Fit(timeline, action) },
  commands: {
    boundsOf: ({ scene }, sprite) => boundsOf(scene, nodeOf(sprite)),
    pickAll: ({ scene }, box) => pickAll(scene, box),
    watchAnchor,
  },
};
