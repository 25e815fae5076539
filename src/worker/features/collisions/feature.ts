import type { Feature } from '../../registry/feature.js';
import { dispatch } from '../../scene/events.js';
import { nodeOf } from '../../scene/script.js';
import { overlapping, overlappingItems, overlaps } from './queries.js';
import { onCollision } from './subscriptions.js';

/** Overlap queries, and listeners for when sprites meet. */
export const collisionsFeature: Feature = {
  commands: {
    overlaps: ({ node }, other) => overlaps(node, nodeOf(other)),
    overlapping: ({ node }, tag) => overlapping(node, tag),
    overlappingItems: (_context, subject, other) => overlappingItems(subject, other),
    onCollision({ scene, signal }, a, b, event) {
      const stop = onCollision(scene, a, b, (...pair) => dispatch(scene.root, event, { data: pair }));
      return new Promise((resolve) => signal.addEventListener('abort', () => resolve(stop())));
    },
  },
};
