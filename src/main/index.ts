export type { Access } from '../shared/access.js';
export * from '../shared/actions/public.js';
export type { BatchProps } from '../shared/batch.js';
export type * from '../shared/bodies.js';
export type { Color } from '../shared/color.js';
export type * from '../shared/drawing/public.js';
export type { Emitter } from '../shared/emitter.js';
export { type ErrorCode, SpriteThreadError } from '../shared/errors.js';
export type { Point, SpriteEvent } from '../shared/events.js';
export type { FeatureName } from '../shared/features.js';
export type {
  EventMap,
  GamepadButtonName,
  SpriteGamepadButtonEvent,
  SpriteGamepadEvent,
  SpriteKeyEvent,
  SpritePointerEvent,
  SpriteWheelEvent,
} from '../shared/input.js';
export type * from '../shared/maps/public.js';
export type { Props, SpriteState } from '../shared/props.js';
export type { Stats } from '../shared/protocol.js';
export type { StageSettings } from '../shared/stage-settings.js';
export type * from '../shared/viewport.js';
export type * from './assets/public.js';
export type { Collection, CollectionOptions } from './collections/add-collection.js';
export type { BatchHandle } from './handles/batch-handle.js';
export type { SpriteHandle } from './handles/sprite-handle.js';
export type { MapObject, Tilemap } from './maps/tilemap.js';
export type { ConnectOptions } from './stage/connect-thread.js';
export { createStage } from './stage/create-stage.js';
export type { StageOptions } from './stage/options.js';
export type { Stage } from './stage/stage.js';
