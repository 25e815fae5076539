import { features, MissingFeature } from '../../registry/registry.js';
import type { Ease } from './easing.js';
import type { Slot } from './slot.js';

/** What the `timelines` part adds to runs, beside its actions. */
export interface RunExtension {
  /** Reads CSS's `steps()` or `linear()`. */
  cssEase(text: string): Ease;
  /** What an additive run writes to in place of `slot`. */
  additiveSlot(run: object, slot: Slot): Slot;
}

/** Throws `MissingFeature`, which names `use`, unless the worker has the part. */
export function timelinesFor(use: string): RunExtension {
  if (!features.runs) throw new MissingFeature('timelines', use);
  return features.runs;
}
