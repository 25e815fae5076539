import { registerSpriteRuns } from './api/runs.js';
import { registerFeatures } from './features.js';

export * from '../shared/actions/public.js';
export type { BatchProps } from '../shared/batch.js';
export type { Color } from '../shared/color.js';
export type { Emitter } from '../shared/emitter.js';
export { type ErrorCode, SpriteThreadError } from '../shared/errors.js';
export type { Point, SpriteEvent } from '../shared/events.js';
export type { EventMap, SpriteKeyEvent, SpritePointerEvent, SpriteWheelEvent } from '../shared/input.js';
export type { Props, SpriteState } from '../shared/props.js';
export type { Batch } from './api/batch.js';
export { createScene, type HeadlessStage } from './api/headless.js';
export { serve } from './api/serve.js';
export { type PaintContext, Sprite, type Transform } from './api/sprite.js';
export type { Stage } from './api/stage.js';
export type * from './assets/public.js';

// A sprite may run an action in its constructor, before any stage exists.
registerFeatures();
// Only users' code starts runs in the worker, so the default worker is spared their checks.
registerSpriteRuns();
