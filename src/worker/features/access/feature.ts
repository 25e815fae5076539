import type { Feature } from '../../registry/feature.js';
import { accessProp } from './prop.js';
import { AccessSystem } from './system.js';

/** The watches last as long as the stage, whose end settles them on the page. */
const forever = (): Promise<void> => new Promise(() => {});

/** Sprites in the page's accessibility tree. */
export const accessFeature: Feature = {
  props: ['access'],
  propHandlers: { access: accessProp },
  commands: {
    watchMirror({ scene, session, progress }) {
      const system = scene.system(AccessSystem);
      system.watch(progress);
      session.resources.push(system);
      return forever();
    },
    watchFocused({ scene, progress }) {
      scene.system(AccessSystem).tellFocused = progress;
      return forever();
    },
    mirrorInput: ({ scene }, input) => scene.system(AccessSystem).receive(input),
  },
};
