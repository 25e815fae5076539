import { registerSpriteRuns } from './actions/sprite-runs.js';
import { registerFeatures } from './features.js';

export * from '../shared/actions/public.js';
export type { BatchProps } from '../shared/batch.js';
export type { Color } from '../shared/color.js';
export type { Emitter } from '../shared/emitter.js';
export { type ErrorCode, SpriteThreadError } from '../shared/errors.js';
export type { Point, SpriteEvent } from '../shared/events.js';
export type { EventMap, SpriteKeyEvent, SpritePointerEvent, SpriteWheelEvent } from '../shared/input.js';
export type { Props, SpriteState } from '../shared/props.js';
export type * from './assets/public.js';
export { createScene, type HeadlessStage } from './headless.js';
export type { Batch } from './scene/batch.js';
export { type PaintContext, Sprite, type Transform } from './scene/sprite.js';
export { serve } from './serve.js';
export type { Stage } from './stage.js';

// A sprite may run an action in its constructor, before any stage exists.
registerFeatures();
// Only users' code starts runs in the worker, so the default worker is spared their checks.
registerSpriteRuns();
