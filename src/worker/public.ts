export type { Access } from '../shared/access.js';
export * from '../shared/actions/public.js';
export type { BatchProps } from '../shared/batch.js';
export type * from '../shared/bodies.js';
export type { Color } from '../shared/color.js';
export type { EVENTS } from '../shared/declared-events.js';
export type * from '../shared/drawing/public.js';
export type { Emitter } from '../shared/emitter.js';
export { type ErrorCode, SpriteThreadError } from '../shared/errors.js';
export type { Point, SpriteEvent } from '../shared/events.js';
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
export type * from '../shared/viewport.js';
export { bodyOf } from './api/body-verbs.js';
export type { Collection, CollectionOptions } from './api/collection-maker.js';
export type { GamepadInput } from './api/gamepad.js';
export { createScene, type HeadlessStage, type SceneOptions } from './api/headless.js';
export type { MapObject, Tilemap } from './api/map-maker.js';
export { type SubscribeOptions, signalOf } from './api/ownership.js';
export type { ServeOptions } from './api/serve.js';
export { type Batch, type PaintContext, Sprite, type Transform } from './api/sprite.js';
export type { Stage } from './api/stage.js';
export type * from './features/images/public.js';
