import type { Feature } from '../../registry/feature.js';
import { Precedence } from '../../scene/look.js';
import { TextLook } from './text.js';

/** Text, wrapped and aligned. */
export const textFeature: Feature = {
  props: ['text'],
  looks: [{ precedence: Precedence.Text, suits: ({ extras }) => extras.text !== null, Look: TextLook }],
};
