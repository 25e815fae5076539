import type { Feature } from '../../registry/feature.js';
import { warmFont } from '../../render/looks/shared-frames.js';
import { Precedence } from '../../scene/look.js';
import { DEFAULT_EXTRAS } from '../../scene/node.js';
import { TextLook } from './text.js';

/** Text, wrapped and aligned. */
export const textFeature: Feature = {
  props: ['text'],
  looks: [{ precedence: Precedence.Text, suits: ({ extras }) => extras.text !== null, Look: TextLook }],
  // A worker's first use of any font waits for the page. Later fonts do not.
  warmUp() {
    if (typeof WorkerGlobalScope !== 'undefined') warmFont(DEFAULT_EXTRAS.font);
  },
};
