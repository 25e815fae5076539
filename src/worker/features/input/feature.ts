import type { Feature } from '../../registry/feature.js';
import { inputOf, pickAt } from './queries.js';

/** Pointers and keys, and what they hit. */
export const inputFeature: Feature = {
  commands: {
    input: ({ scene }, input) => inputOf(scene).receive(input),
    watchInput({ scene, session, progress }) {
      const input = inputOf(scene);
      input.tell = progress;
      input.loop = session.loop;
      // It lasts as long as the stage, whose end settles it on the page.
      return new Promise(() => {});
    },
    pick({ scene }, x, y) {
      const hit = pickAt(scene, x, y);
      return hit && { target: hit.node, index: hit.index };
    },
  },
};
