import type { Feature } from '../../registry/feature.js';
import { additiveSlot } from './additive.js';
import { Count } from './count.js';
import { cssEase } from './css-easing.js';
import { tweenField } from './field.js';
import { Score } from './score.js';
import { Shake } from './shake.js';
import { Turn } from './turn.js';

/** Timelines, and the actions that are fetched with them. */
export const timelinesFeature: Feature = {
  actions: {
    count: (action, timeline) => new Count(timeline, action),
    field: (action, timeline) => tweenField(timeline, action),
    shake: (action, timeline) => new Shake(timeline, action),
    timeline: (action, timeline) => new Score(timeline, action),
    turn: (action, timeline) => new Turn(timeline, action),
  },
  runs: { additiveSlot, cssEase },
};
